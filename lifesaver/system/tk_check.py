"""Tk is part of Python, but many systems package it apart."""

import importlib
import sys

from lifesaver.errors import LifesaverError


def require_tk() -> None:
    try:
        importlib.import_module("tkinter")
    except ImportError as error:
        remedy = {
            "win32": "run Python's installer again and tick tcl/tk",
            "darwin": f"run `brew install python-tk@{sys.version_info.major}.{sys.version_info.minor}`",
        }.get(sys.platform, "install python3-tk (Debian, Ubuntu), python3-tkinter (Fedora) or tk (Arch)")
        raise LifesaverError(f"this Python has no tkinter, which the windows need; {remedy}") from error
