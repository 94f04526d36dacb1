"""The view compiled against GNUstep, and a host that shows it."""

import os
import plistlib
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

from lifesaver.desktop.macos import bundles
from lifesaver.desktop.macos.tools import view_sources
from tests.support.programs import is_running, wait_for

STAND_INS = Path(__file__).with_name("stand_ins")
WILL_STOP = "com.apple.screensaver.willstop"


@cache
def _config(option):
    words = subprocess.check_output(["gnustep-config", option], text=True).split()
    return [word for word in words if word not in ("-MMD", "-MP")]


def _gcc(*arguments):
    flags = ["-std=gnu11", "-Werror", "-I", STAND_INS, *_config("--objc-flags")]
    subprocess.run(["gcc", *flags, *arguments, *_config("--gui-libs")], check=True, timeout=120)


def compile_view(binary):
    _gcc("-shared", *view_sources(), "-o", binary)


def compile_host(binary):
    _gcc(STAND_INS / "host.m", "-o", binary)


def private_environment(folder):
    """GNUstep finds the home in the password file, and its servers in the temporary folder."""
    config = folder / "GNUstep.conf"
    names = "DEFAULTS_DIR", "DIR_LIBRARY", "DIR_APPS", "DIR_TOOLS"
    config.write_text(
        Path("/etc/GNUstep/GNUstep.conf").read_text()
        + "".join(f"\nGNUSTEP_USER_{n}={folder / n}" for n in names)
        + "\n"
    )
    config.chmod(0o600)
    return {"GNUSTEP_CONFIG_FILE": str(config), "TEMP": str(folder)}


def children_of(process, word):
    found = []
    for child in psutil.Process(process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [child] * (is_running(child) and word in child.cmdline())
    return found


def _add_flat_layout(bundle):
    """GNUstep does not look in Contents, and has a key of its own for the program."""
    info = plistlib.loads((bundle / "Contents/Info.plist").read_bytes())
    info["NSExecutable"] = f"Contents/MacOS/{info['CFBundleExecutable']}"
    (bundle / "Resources").mkdir(exist_ok=True)
    (bundle / "Resources/Info-gnustep.plist").write_bytes(plistlib.dumps(info))


class Host:
    def __init__(self, programs, binary, saver, **environment):
        _add_flat_layout(saver)
        _add_flat_layout(bundles.resources(saver) / bundles.SETTINGS_APP)
        self._binary = binary
        environment = {**os.environ, "SAVER": str(saver), **environment}
        self.process = programs.start(binary, stdin=subprocess.PIPE, bufsize=0, env=environment)
        self._orders = 0

    def tell(self, *orders):
        def obeyed():
            assert self.process.poll() is None, self.process.output()
            return self.process.output().splitlines().count("done") == self._orders

        for order in orders:
            self.process.stdin.write(f"{order}\n".encode())
            self._orders += 1
            wait_for(obeyed, f"the host to {order}")

    def post(self, notification):
        subprocess.run([self._binary], env={**os.environ, "POST": notification}, check=True, timeout=30)

    def children(self, word="_frames"):
        return children_of(self.process, word)

    def only_child(self):
        (child,) = wait_for(self.children, "the view to start its child")
        return child
