"""Private X servers, and what is on their screens."""

import os
import re
import subprocess
from contextlib import contextmanager
from functools import reduce

import numpy as np
from PIL import ImageGrab

from tests.support.needs import need
from tests.support.programs import wait_for

LEFT_MONITOR, RIGHT_MONITOR = (0, 0, 1024, 768), (1024, 0, 1824, 600)
EVEN_SOUP = "--scenes", "soup", "--soups", "random"  # Other scenes may leave a part of the screen empty.

XORG_CONF = """
Section "ServerFlags"
  Option "AutoAddDevices" "off"
  Option "AutoAddGPU" "off"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 32768
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Virtual 2048 1024
  EndSubSection
EndSection
"""


def colored(picture):
    """How many pixels are clearly not black, white or gray."""
    channels = [*np.moveaxis(picture, -1, 0)]  # numpy is slow along a short axis.
    return np.count_nonzero(reduce(np.maximum, channels) - reduce(np.minimum, channels) > 60)


def wait_for_life(grab, what="moving Life", timeout=30):
    """Wait until `grab` has given three different colored pictures."""
    seen = set()

    def moving():
        picture = grab()
        if colored(picture) > 30:
            seen.add(hash(picture.tobytes()))
        return len(seen) >= 3

    wait_for(moving, what, timeout, pause=0.1)


class Display:
    def __init__(self, name, pid):
        self.name, self.pid = name, pid

    def run(self, *command, check=True):
        environment = {**os.environ, "DISPLAY": self.name}
        done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True, timeout=60)
        assert not (check and done.returncode), f"{command}: {done.stderr}"
        return done.stdout

    def xdotool(self, *arguments, check=True):
        return self.run(need("xdotool", "xdotool"), *arguments, check=check)

    def xrandr(self, arguments):
        return self.run(need("xrandr", "x11-xserver-utils"), *arguments.split())

    def window(self, title, timeout=30, other_than=None):
        def search():
            tree = self.run(need("xwininfo", "x11-utils"), "-root", "-tree", check=False)
            found = re.findall(rf'(0x\w+) "{title}":', tree)
            return [
                w
                for w in found
                if int(w, 16) != other_than and "IsViewable" in self.run("xwininfo", "-id", w, check=False)
            ]

        return int(wait_for(search, f"a window named {title}", timeout)[0], 16)

    def box_of(self, window):
        lines = self.run(need("xwininfo", "x11-utils"), "-id", window).splitlines()
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        left, top = int(facts["Absolute upper-left X"]), int(facts["Absolute upper-left Y"])
        return left, top, left + int(facts["Width"]), top + int(facts["Height"])

    def grab(self, box=None):
        return np.asarray(ImageGrab.grab(box, xdisplay=self.name).convert("RGB"))

    def wait_for_life(self, box=None, timeout=30):
        wait_for_life(lambda: self.grab(box), f"moving Life in {box or 'the screen'}", timeout)


def start_openbox(display, programs):
    programs.start(need("openbox", "openbox"))
    wait_for(lambda: "window id" in display.run("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")


@contextmanager
def _server(*command):
    reader, writer = os.pipe()
    arguments = [*map(str, command), "-displayfd", str(writer), "-noreset", "-nolisten", "tcp"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(arguments, pass_fds=[writer], **quiet) as server, os.fdopen(reader) as pipe:
        os.close(writer)
        try:
            number = pipe.readline().strip()
            assert number, f"{command[0]} did not start"
            yield Display(f":{number}", server.pid)
        finally:
            server.terminate()


def xvfb(size="1024x768", depth=24, without=None):
    extensions = ["-extension", without] if without else []
    return _server(need("Xvfb", "xvfb"), "-screen", 0, f"{size}x{depth}", *extensions)


@contextmanager
def two_monitor_xorg(folder):
    """Xvfb shows SDL only one monitor, so this is Xorg with its dummy driver."""
    need("/usr/lib/xorg/modules/drivers/dummy_drv.so", "xserver-xorg-video-dummy")
    (folder / "xorg.conf").write_text(XORG_CONF)
    xorg = need("/usr/lib/xorg/Xorg", "xserver-xorg-core")
    with _server(xorg, "-config", folder / "xorg.conf", "-logfile", folder / "xorg.log") as display:
        display.xrandr("--addmode DUMMY1 800x600")
        display.xrandr("--output DUMMY0 --primary --mode 1024x768 --output DUMMY1 --mode 800x600 --pos 1024x0")
        display.xrandr("--query")  # Only a fresh probe makes the second output count as connected.
        yield display
