"""Where the build's inputs and results lie."""

import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
WORK = ROOT / "build" / "windows"
PYTHON = WORK / "python"
SITE_PACKAGES = PYTHON / "Lib" / "site-packages"
ICON = WORK / "lifesaver.ico"
DIST = ROOT / "dist" / "windows"
PROGRAM = DIST / "Lifesaver"
INSTALLER = DIST / "Lifesaver-Setup.exe"

VERSION: str = re.findall(r'__version__ = "(.+)"', (ROOT / "lifesaver" / "__init__.py").read_text("utf-8"))[0]
# Windows wants exactly four numbers, and has no place for "rc1".
VERSION_NUMBERS = (*map(int, re.findall(r"\d+(?:\.\d+)*", VERSION)[0].split(".")), 0, 0, 0)[:4]
COPYRIGHT: str = re.findall("Copyright.*", (ROOT / "LICENSE").read_text("utf-8"))[0]
