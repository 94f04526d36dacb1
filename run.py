"""Set up a private environment in .venv, and run Lifesaver or its checks in it.

python run.py [ARGUMENTS]         runs `lifesaver ARGUMENTS`
python run.py test [ARGUMENTS]    runs pytest
python run.py lint                runs ruff, mypy and import-linter
python run.py benchmark [NAMES]   measures Lifesaver beside its peers
python run.py soak [HOURS]        runs a simulated day, then the starts that must not fail
"""

import hashlib
import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
WORKERS = min((os.cpu_count() or 1) + 1, 4)  # Many tests wait for a program, so there is work for one more.
IN_PARALLEL = ["--quiet", "--numprocesses", str(WORKERS), "--dist", "worksteal"]


def _pins() -> Path:
    is_intel_mac = (sys.platform, platform.machine()) == ("darwin", "x86_64")
    return ROOT / ("packaging/macos/constraints-x86_64.txt" if is_intel_mac else "constraints.txt")


def _stamp(extras: str) -> Path:
    inputs = (ROOT / "pyproject.toml").read_bytes() + _pins().read_bytes() + bytes(ROOT) + extras.encode()
    return ENVIRONMENT / f"installed-{hashlib.sha256(inputs).hexdigest()[:16]}"


def is_set_up(extras: str) -> bool:
    return _stamp(extras).exists()


def set_up(extras: str) -> None:
    if is_set_up(extras):
        return
    pythons = runpy.run_path(str(ROOT / "packaging/common/pythons.py"))
    refusal = pythons["refusal"](pythons["this_python"]())
    if refusal:
        sys.exit(refusal)
    print(f"Setting up {ENVIRONMENT}; this takes a minute the first time.", file=sys.stderr)
    make_environment = [sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT)]
    # One in which nothing was ever installed may have been made by a Python that cannot.
    is_usable = shutil.which("pip", path=TOOLS) and any(ENVIRONMENT.glob("installed-*"))
    if not is_usable and subprocess.call(make_environment):
        sys.exit("Cannot make an environment. On Debian and Ubuntu, install python3-venv.")
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--constraint", str(_pins()), "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Cannot install the dependencies; pip's message above says why.")
    _stamp(extras).touch()


def main(arguments: "list[str]") -> int:
    task, rest = (arguments or [""])[0], arguments[1:]
    tasks = {
        "test": [[PYTHON, "-m", "pytest", *(rest or IN_PARALLEL)]],
        "benchmark": [[PYTHON, "-m", "benchmarks", *rest]],
        "soak": [[PYTHON, "-m", "benchmarks.soak", *rest]],
        "lint": [
            [PYTHON, "-m", "ruff", "check", "."],
            [PYTHON, "-m", "ruff", "format", "--check", "."],
            *([PYTHON, "-m", "mypy", "--platform", name] for name in ("linux", "win32", "darwin")),
            *([PYTHON, "-m", "mypy", str(script.parent)] for script in ROOT.glob("packaging/*/build.py")),
            [str(TOOLS / "lint-imports")],
        ],
    }
    set_up("[dev]" if task in tasks else "")
    if task in tasks:
        return max(abs(subprocess.call(command, cwd=ROOT)) for command in tasks[task])
    command = [PYTHON, "-m", "lifesaver", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)  # So that a signal to this process reaches the saver.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
