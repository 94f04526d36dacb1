"""Compiling the view for macOS on another system, with LLVM and the declarations in cross/."""

import shutil
import tempfile
from pathlib import Path

from lifesaver.desktop.macos.bundles import OLDEST_MACOS
from lifesaver.desktop.macos.tools import ARCHITECTURES, COMPILER_FLAGS, run_tool, view_sources
from lifesaver.errors import LifesaverError

DECLARATIONS = Path(__file__).resolve().parent / "cross"


def llvm_tool(name: str) -> Path:
    """Debian keeps the plain names of some tools only in the folder that clang really lives in."""
    clang = shutil.which("clang")
    found = (clang and shutil.which(name, path=Path(clang).resolve().parent)) or shutil.which(name)
    if not found:
        raise LifesaverError(f"{name} is missing; install the packages clang, lld and llvm")
    return Path(found)


def cross_compile(binary: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        slices = [_slice(architecture, Path(scratch, architecture, binary.name)) for architecture in ARCHITECTURES]
        run_tool(llvm_tool("llvm-lipo"), "-create", *slices, "-output", binary)


def _slice(architecture: str, binary: Path) -> Path:
    binary.parent.mkdir()
    objects = {source: binary.with_name(f"{source.stem}.o") for source in view_sources()}
    for source, output in objects.items():
        run_tool(
            llvm_tool("clang"), "-target", f"{architecture}-apple-macos{OLDEST_MACOS}", *COMPILER_FLAGS, "-Werror",
            "-nostdlibinc", "-fno-stack-protector", "-I", DECLARATIONS, "-c", source, "-o", output,
        )  # fmt: skip
    run_tool(
        llvm_tool("ld64.lld"), "-bundle", "-arch", architecture,
        "-platform_version", "macos", OLDEST_MACOS, OLDEST_MACOS,
        "-no_data_const",  # lld 14 would leave SG_READ_ONLY off that segment, and newer macOS rejects that.
        "-adhoc_codesign", *objects.values(), *sorted(DECLARATIONS.glob("*.tbd")), "-o", binary,
    )  # fmt: skip
    return binary
