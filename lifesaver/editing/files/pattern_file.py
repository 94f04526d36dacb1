"""The file that the editor's pattern lives in, and what saving there would cost."""

from dataclasses import dataclass
from pathlib import Path

from lifesaver.editing.files import library
from lifesaver.editing.files.disk import KnownFiles
from lifesaver.patterns.formats.registry import WRITERS, format_for, parse_pattern, save_pattern
from lifesaver.patterns.pattern import Pattern
from lifesaver.rules.tables.shelves import folder_shelf, looking_first_on

# Other endings stand for several formats, or for one that is only read. Save then asks for a name.
WRITTEN_BACK = ".rle", ".mc", ".cells"


@dataclass(frozen=True)
class PatternTarget:
    """Where Save writes. `generation` is the board's when the file was last read or written."""

    path: Path
    format_name: str
    generation: int
    known: KnownFiles
    is_new: bool = False  # Whether the pattern was neither read from it nor written to it yet.

    @classmethod
    def of_opened(cls, path: Path, generation: int, known: KnownFiles) -> "PatternTarget | None":
        name = path.name.lower().removesuffix(".gz")
        if not name.endswith(WRITTEN_BACK) or not path.is_file() or path == library.user_defined_slot():
            return None
        return cls(path, format_for(path), generation, known)

    def losses(self, pattern: Pattern, generation: int) -> list[str]:
        """A sentence for each kind of thing that writing would destroy or leave out."""
        losses = []
        if self.known.would_lose(self.path):
            losses.append(f"{self.path.name} changed on disk since it was opened or saved here.")
        if generation != self.generation and self.path.exists():
            losses.append(f"{self.path.name} holds generation {self.generation:,}, and the board is at {generation:,}.")
        with looking_first_on(folder_shelf(self.path.parent)):
            left_out = _left_out(pattern, self.format_name)
        if "position" in left_out and not (self.is_new or pattern.topology):  # Its file never had one to lose.
            left_out.remove("position")
        if left_out:
            losses.append(f"This format cannot hold the pattern's {', '.join(left_out)}. RLE can.")
        return losses

    def write(self, pattern: Pattern, generation: int) -> "PatternTarget":
        save_pattern(pattern, self.path, self.format_name)
        return PatternTarget(self.path, self.format_name, generation, KnownFiles([self.path]))


def _left_out(pattern: Pattern, format_name: str) -> list[str]:
    if format_name == "rle":
        return []
    read_back = _facts(parse_pattern(WRITERS[format_name](pattern)))
    return [name for name, fact in _facts(pattern).items() if fact != read_back[name]]


def _facts(pattern: Pattern) -> dict[str, object]:
    kept_words = " ".join([pattern.notes, pattern.postscript]).split()
    return {
        "name": pattern.name.split(),
        "author": pattern.author.split(),
        "notes": kept_words,
        "rule": pattern.without_marks().full_rule,
        "position": pattern.placed_cells().bounds,
        "generation": pattern.generation,
        "marks": pattern.without_marks().history is not None,
    }
