"""What the dialog's switch does on Linux under xscreensaver. The dialog's tests have the watcher."""

import sys

import pytest

from lifesaver.desktop import linux
from lifesaver.desktop.record import InstallRecord, user_record_path
from lifesaver.desktop.standing import Standing
from tests.support.needs import need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


def record():
    return InstallRecord(user_record_path())


def test_xscreensaver_is_given_the_saver_and_the_wait_and_gets_its_own_choice_back(home, monkeypatch):
    from lifesaver.desktop.linux.starters import xscreensaver

    need("xscreensaver", "xscreensaver")
    monkeypatch.setattr(xscreensaver, "output_of", lambda *_: "XScreenSaver 6")  # The daemon refuses to run as root.
    dot_file = home / ".xscreensaver"
    dot_file.write_text("timeout: 7\nmode: random\nprograms: maze --root \\n\n")
    assert linux.standing(record()) == Standing(False, 420)
    linux.turn_on(record())
    linux.set_wait(3690)
    assert linux.standing(record()) == Standing(True, 3690)
    linux.turn_off(record())
    assert linux.standing(record()) == Standing(False, 3690)
    assert dot_file.read_text().startswith("timeout: 1:01:30\nmode: random\n")
    assert (home / ".local/share/applications/lifesaver-settings.desktop").exists()
