"""Put Lifesaver in the list of hacks that xscreensaver offers every user, or take it out again.

xscreensaver reads one list, through a link that Debian points at the list with or without OpenGL hacks. Those lists
belong to other packages, so the link is pointed at a copy with one more entry. A link or a file that the administrator
has put there is left alone.
"""

import shutil
import sys
from pathlib import Path

LINK = Path("/etc/X11/app-defaults/XScreenSaver")
WITH_OPENGL = "XScreenSaver-gl"
STOCK_NAMES = WITH_OPENGL, "XScreenSaver-nogl"
STATE = Path("/var/lib/lifesaver")


def stock_lists() -> list[Path]:
    """Those that are installed, with the one that Debian prefers first."""
    return [path for path in map(LINK.with_name, STOCK_NAMES) if path.is_file()]


def stock_name() -> str | None:
    """The list that the link would lead to without Lifesaver, if it is one of Debian's. A copy has its name."""
    if LINK.is_symlink():
        target = LINK.readlink()
        if target.parent not in (Path(), LINK.parent, STATE) or target.name not in STOCK_NAMES:
            return None
        # A list that has no copy yet came while the link was ours, so its package could not point the link at it.
        if target.parent == STATE and LINK.with_name(WITH_OPENGL).is_file() and not (STATE / WITH_OPENGL).exists():
            return WITH_OPENGL
        if LINK.with_name(target.name).is_file():
            return target.name
    elif LINK.exists():
        return None
    return next((path.name for path in stock_lists()), None)


def point_link_at(target: Path) -> None:
    draft = LINK.with_name(f"{LINK.name}.dpkg-tmp")
    draft.unlink(missing_ok=True)
    draft.symlink_to(target)
    draft.replace(LINK)


def add() -> None:
    from lifesaver.desktop.linux.starters.xscreensaver_file import with_entry

    name = stock_name()
    if not name:
        remove()
        return
    STATE.mkdir(exist_ok=True)
    for path in stock_lists():
        longer = with_entry(path.read_text("utf-8", "surrogateescape"), Path("lifesaver"))
        (STATE / path.name).write_text(longer, "utf-8", "surrogateescape")
    point_link_at(STATE / name)


def remove() -> None:
    if LINK.is_symlink() and LINK.readlink().parent == STATE:
        name = stock_name()
        if name and shutil.which("xscreensaver"):
            point_link_at(Path(name))
        else:
            LINK.unlink()
    shutil.rmtree(STATE, ignore_errors=True)


if __name__ == "__main__":
    {"add": add, "remove": remove}[sys.argv[1]]()
