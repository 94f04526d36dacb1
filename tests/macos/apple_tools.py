"""Stand-ins for Apple's command-line tools, which note how they were called."""

import os
import sys

_BEHAVIOR = {
    "xcode-select": "",
    "xcrun": 'for last; do :; done; echo binary >"$last"',
    "codesign": "",
    "xattr": "",
    "osascript": "",
    "sysctl": "echo 1",
    "pmset": "",
    "launchctl": 'case $1 in print) test -e "$0.on" ;; bootstrap) touch "$0.on" ;; bootout) rm "$0.on" ;; esac',
}

# Only this package's own choice of platform is changed: numpy and platformdirs must know where they really are.
AS_ON_MACOS = [
    sys.executable,
    "-c",
    "import sys, lifesaver.desktop as d, lifesaver.desktop.macos as m; d.this_platform = lambda: m\n"
    "from lifesaver.cli import main; sys.exit(main())",
]


class AppleTools:
    def __init__(self, folder, monkeypatch):
        self._folder = folder
        folder.mkdir()
        for name, behavior in _BEHAVIOR.items():
            self.replace(name, behavior)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def replace(self, name, behavior):
        (self._folder / name).write_text(f'#!/bin/sh\n{{ printf "%s\\0" "$@"; echo; }} >>"$0.calls"\n{behavior}\n')
        (self._folder / name).chmod(0o755)

    def calls(self, name):
        notes = self._folder / f"{name}.calls"
        return [call.split("\0") for call in notes.read_text().split("\0\n")[:-1]] if notes.exists() else []
