"""What the user asks of a running show, on its way from a host's keys to the loop."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING

from lifesaver.errors import LifesaverError, reason
from lifesaver.system.log import log

if TYPE_CHECKING:  # A host opens its windows while the show is still loading.
    from lifesaver.show.director import Director
    from lifesaver.show.scene import SkipEntry


class Command(Enum):
    NEXT = auto()
    PAUSE = auto()
    LEAVE_OUT = auto()
    HELP = auto()
    NOTHING = auto()  # For a key that is meant for another program, such as the volume's.


class Remote:
    def __init__(self, save: Callable[["SkipEntry"], object], keys: str) -> None:
        """`save` adds to the user's skip lists. `keys` says what does what."""
        self.commands: deque[Command] = deque()  # Any thread may add to it.
        self.left_out: list[SkipEntry] = []
        self._save, self._keys = save, keys

    def steer(self, directors: Sequence["Director"]) -> None:
        """Carry out the commands that have come."""
        while self.commands:
            match self.commands.popleft():
                case Command.NEXT:
                    for director in directors:
                        director.skip()
                        director.announce("")
                case Command.PAUSE:
                    paused = not directors[0].paused
                    for director in directors:
                        director.paused = paused
                        director.announce("Paused" if paused else "")
                case Command.LEAVE_OUT:
                    self._leave_out(directors)
                case Command.HELP:
                    directors[0].announce(self._keys)

    def _leave_out(self, directors: Sequence["Director"]) -> None:
        """Of several monitors, it means the first that shows something with a name."""
        for director in directors:
            if director.scene and (entry := director.scene.skip_entry):
                break
        else:
            directors[0].announce("Only a pattern, a rule or an ecosystem can be left out")
            return
        self.left_out.append(entry)
        for each in directors:
            each.leave_out(entry)
        try:
            self._save(entry)
            director.announce(f"{entry.name} will not come again. The settings can bring it back.")
        except (LifesaverError, OSError) as error:
            log.warning("could not save %s: %s", entry.setting, reason(error))
            director.announce(f"{entry.name} is left out for now, but the settings could not be saved")
