"""Build dist/windows/Lifesaver/Lifesaver.scr and dist/windows/Lifesaver-Setup.exe, on Windows or through Wine."""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import inputs
import installer
import licenses
from layout import DIST, HERE, INSTALLER, PROGRAM, PYTHON, WORK
from wine import running_wine, windows_path

LARGEST_INSTALLER_MIB = 60


def missing_packages() -> list[str]:
    on_windows = os.name == "nt"
    found = {
        "micromamba": shutil.which("micromamba"),
        "nsis": installer.makensis(),
        "pip" if on_windows else "python3-pip": importlib.util.find_spec("pip"),
        "wine, wine64": on_windows or (shutil.which("wine") and shutil.which("wineserver")),
    }
    return [package for package, is_there in found.items() if not is_there]


def freeze() -> None:
    # -E and -s keep the builder's own packages out of the program.
    pyinstaller = [str(PYTHON / "python.exe"), "-E", "-s", "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"]
    paths = {"--distpath=": DIST, "--workpath=": WORK / "pyinstaller", "": HERE / "lifesaver.spec"}
    libraries = PYTHON / "Library" / "bin"
    if os.name == "nt":
        # Nothing else is on the path, or another program's DLLs could be bundled.
        search = os.pathsep.join(map(str, (PYTHON, libraries, Path(os.environ["SYSTEMROOT"], "System32"))))
        command = [*pyinstaller, *(f"{flag}{path}" for flag, path in paths.items())]
        subprocess.run(command, env=os.environ | {"PATH": search}, cwd=WORK, check=True)
    else:
        command = ["wine", *pyinstaller, *(flag + windows_path(path) for flag, path in paths.items())]
        with tempfile.TemporaryDirectory(prefix="lifesaver-wine-") as folder, running_wine(Path(folder)) as wine:
            # Windows Python cannot start on every kind of Unix handle, but it can on pipes.
            done = subprocess.run(
                command, env=wine | {"WINEPATH": windows_path(libraries)}, cwd=WORK, input=b"", capture_output=True
            )
        sys.stderr.buffer.write(done.stdout + done.stderr)
        done.check_returncode()
    (PROGRAM / "saver.exe").rename(PROGRAM / "Lifesaver.scr")  # PyInstaller insists on .exe.


def build(*, quick: bool) -> None:
    print("Fetching Python and the wheels", flush=True)
    inputs.fetch()
    print(f"Freezing {PROGRAM}", flush=True)
    if DIST.exists():
        shutil.rmtree(DIST)
    freeze()
    licenses.collect(PROGRAM / "licenses")
    print(f"Packing {INSTALLER}", flush=True)
    installer.pack(quick=quick)
    size = INSTALLER.stat().st_size / 2**20
    print(f"The installer is {size:.1f} MiB.")
    if size >= LARGEST_INSTALLER_MIB and not quick:
        sys.exit(f"It must stay under {LARGEST_INSTALLER_MIB} MiB; leave more out in lifesaver.spec.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="compress lightly: a larger installer, minutes sooner")
    arguments = parser.parse_args()
    if missing := missing_packages():
        sys.exit(f"The build lacks system packages; install {', '.join(missing)}.")
    try:
        build(quick=arguments.quick)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        sys.exit(f"The build failed in `{' '.join(map(str, error.cmd[:6]))} ...`; mend what it says above and retry.")
    except OSError as error:
        sys.exit(f"The build failed: {error}; close any Lifesaver that runs from {DIST}, and check the free space.")


if __name__ == "__main__":
    main()
