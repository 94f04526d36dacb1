"""The folder that the lab's ecosystem lives in, and what saving there would cost."""

from pathlib import Path

from lifesaver.ecosystem.conditions import Conditions
from lifesaver.ecosystem.files import writing
from lifesaver.ecosystem.files.columns import GENERATION
from lifesaver.ecosystem.files.reading import INPUT_NAMES, Ecosystem, load_ecosystem, says_the_same
from lifesaver.ecosystem.files.tables import MAX_BYTES
from lifesaver.ecosystem.files.writing import Files, path_in
from lifesaver.ecosystem.kernels import Words
from lifesaver.editing.files.disk import KnownFiles
from lifesaver.errors import LifesaverError


def setup_files(ecosystem: Ecosystem) -> Files:
    files = writing.condition_files(ecosystem.conditions, scattered=ecosystem.scattered)
    return files | writing.fill_files(ecosystem.fills, ecosystem.conditions)


def initial_file(ecosystem: Ecosystem) -> Files:
    return state_file("Initial", *ecosystem.start(), ecosystem.conditions)


def state_file(part: str, cells: Words, generation: int, conditions: Conditions) -> Files:
    """A state that could not be read back is refused."""
    if generation > GENERATION.high:
        raise LifesaverError(f"{part}.csv holds no generation past {GENERATION.high:,}; go back to an earlier one")
    files = writing.state_file(part, cells, generation, conditions)
    if any(len(data) > MAX_BYTES for data in files.values()):
        raise LifesaverError(f"{part}.csv would pass the limit of 256 MiB; use fewer cells, or save the conditions")
    return files


class EcosystemFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = KnownFiles()
        self._held: Ecosystem | None = None  # What the folder holds, as far as is known here.

    def load(self) -> Ecosystem:
        """Final.csv stays unknown, since it is some other run's result."""
        self._known = KnownFiles(path_in(self.path, name) for name in INPUT_NAMES)
        self._held = load_ecosystem(self.path)
        return self._held

    def needed(self, files: Files, ecosystem: Ecosystem) -> Files:
        """Without the tables that hold the user's notes and say the same already."""

        def can_stay(name: str) -> bool:
            path = path_in(self.path, name)
            is_noted = writing.would_drop_notes(path) and not self._known.would_lose(path)
            return is_noted and says_the_same(self.path, name.removesuffix(".csv"), ecosystem)

        return {name: data for name, data in files.items() if not can_stay(name)}

    def losses(self, files: Files, ecosystem: Ecosystem) -> list[str]:
        """A sentence for each kind of thing that writing these files would destroy."""
        paths = [path_in(self.path, name) for name in files]
        unknown = [path.name for path in paths if self._known.would_lose(path)]
        changed = [name for name in unknown if self._known.has_seen(self.path / name)]
        foreign = [name for name in unknown if name not in changed]
        noted = [path.name for path in paths if path.name not in unknown and writing.would_drop_notes(path)]
        losses = []
        if changed:
            losses.append(f"{', '.join(changed)} changed on disk since the lab read or saved this folder.")
        if foreign:
            losses.append(f"{self.path.name} already holds {', '.join(foreign)}.")
        if noted:
            losses.append(f"Your own notes, titles and columns in {', '.join(noted)} would be dropped.")
        if "Initial.csv" in files and self._held and self._held.state:
            old, new = self._held.state[1], ecosystem.start()[1]
            if old != new:
                losses.append(f"Initial.csv holds generation {old:,}, and this board starts at {new:,}.")
        return losses

    def write(self, files: Files, holds: Ecosystem | None) -> None:
        """`holds` is the ecosystem that the folder then holds, or None if only a part is written."""
        writing.write_files(self.path, files)
        self._known.remember(path_in(self.path, name) for name in files)
        self._held = holds
