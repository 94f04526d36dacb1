"""Apple's command-line tools: compiling the view and signing bundles."""

import shutil
import subprocess
from pathlib import Path

from lifesaver.desktop.macos.bundles import OLDEST_MACOS, source_folder
from lifesaver.errors import LifesaverError, reason
from lifesaver.system import processes
from lifesaver.system.log import log

ARCHITECTURES = ("arm64", "x86_64")
COMPILER_FLAGS = ("-O2", "-Wall", "-fno-objc-arc")
SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin"
GET_TOOLS = "run `xcode-select --install`, or use Lifesaver's macOS zip, which needs no compiler"


def _with_apples_tool(command: tuple[str | Path, ...]) -> list[str | Path]:
    """A tool of the same name may come first on the user's path, as conda's codesign does."""
    tool, *arguments = command
    return [shutil.which(tool, path=SYSTEM_PATH) or tool, *arguments]


def run_tool(*command: str | Path, remedy: str = "") -> str:
    """Its standard output. The error holds one line of its complaint, and the log all of it."""
    name = Path(command[0]).name
    advice = f"; {remedy}" if remedy else ""
    try:
        done = subprocess.run(
            _with_apples_tool(command), stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise LifesaverError(f"cannot run {name}: {reason(error)}{advice}") from error
    if done.returncode:
        log.info("%s failed:\n%s", name, done.stderr)
        lines = done.stderr.strip().splitlines() or [f"status {done.returncode}"]
        complaint = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise LifesaverError(f"{name} failed: {complaint.strip()}{advice}")
    return done.stdout


def output_of(*command: str) -> str:
    """Nothing if it fails."""
    return processes.output_of(*_with_apples_tool(command), seconds=None) or ""


def succeeds(*command: str | Path) -> bool:
    return processes.output_of(*_with_apples_tool(command), seconds=None) is not None


def has_compiler() -> bool:
    """Asking clang itself would open Apple's download dialog."""
    return succeeds("xcode-select", "--print-path")


def require_compiler() -> None:
    if not has_compiler():
        raise LifesaverError(f"Apple's command-line tools, which compile the saver, are missing; {GET_TOOLS}")


def view_sources() -> list[Path]:
    return sorted(source_folder().glob("*.m"))


def compile_view(binary: Path) -> None:
    require_compiler()
    run_tool(
        "xcrun", "--sdk", "macosx", "clang", "-bundle", *COMPILER_FLAGS, f"-mmacosx-version-min={OLDEST_MACOS}",
        *(word for architecture in ARCHITECTURES for word in ("-arch", architecture)),
        "-framework", "Cocoa", "-framework", "ScreenSaver", *view_sources(), "-o", binary, remedy=GET_TOOLS,
    )  # fmt: skip


def sign(*bundles: Path) -> None:
    """Ad hoc, which serves for what was never downloaded. An inner bundle must come before its outer one."""
    for bundle in bundles:
        run_tool("codesign", "--force", "--sign", "-", bundle, remedy="check that you may write there, and try again")
