"""The Debian package, installed by apt in a private copy of this system. `.ci/debian` builds it and runs these."""

import importlib
import json
import re
import subprocess
from pathlib import Path

import pytest

from lifesaver.desktop.linux.starters import xscreensaver_file
from tests.support.hosts import (
    OrdinaryUser,
    open_xscreensaver_controls,
    private_bus,
    sandbox,
    savers_on,
    set_navy_background,
    share_of_navy,
    start_mate_screensaver,
)
from tests.support.needs import need
from tests.support.programs import Programs, wait_for

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist/linux"
STOCK_LIST = "/etc/X11/app-defaults/XScreenSaver"
COPIED = "usr", "etc", "var"
PATIENCE = 300  # A new user's first start compiles the kernels.


class SystemCopy:
    """Mounts in which all changes to the system go to a folder, held by a process that does nothing."""

    def __init__(self, folder, programs):
        mounts = [f"mount -t tmpfs tmpfs {folder}"]  # A container's own overlay cannot hold an upper folder.
        for name in COPIED:
            upper, work = folder / "changes" / name, folder / "work" / name
            mounts.append(f"mkdir -p {upper} {work}")
            mounts.append(f"mount -t overlay overlay -o lowerdir=/{name},upperdir={upper},workdir={work} /{name}")
        holder = programs.start("unshare", "-m", "sh", "-c", " && ".join([*mounts, "echo ready", "sleep infinity"]))
        assert wait_for(holder.output, "the mounts") == "ready\n"
        self.changes = Path(f"/proc/{holder.pid}/root{folder}/changes")
        self.enter = "nsenter", f"--mount=/proc/{holder.pid}/ns/mnt"

    def run(self, *command):
        """As root, with no network."""
        environment = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "DEBIAN_FRONTEND": "noninteractive"}
        command = [*self.enter, "unshare", "--net", *map(str, command)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def install(self):
        [package] = DIST.glob("lifesaver_*.deb")
        self.run("apt-get", "install", "--yes", "--no-install-recommends", package)


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    need("xscreensaver", "xscreensaver")
    programs = Programs(tmp_path_factory.mktemp("output"))
    with sandbox(programs, SystemCopy) as copy:
        copy.install()
        yield copy


@pytest.fixture
def user(system, programs):
    class PackageUser(OrdinaryUser):
        def _enter(self):
            return *system.enter, f"--wdns={self.home}"

    with sandbox(programs, PackageUser) as made:
        system.run("sed", "-i", rf"/^nobody:/s|:[^:]*:[^:]*$|:{made.home}:/bin/sh|", "/etc/passwd")
        yield made


def listed_hacks(system):
    return [entry.program for entry in xscreensaver_file.entries(system.run("cat", STOCK_LIST))]


def test_a_new_user_finds_it_in_xscreensaver_with_its_controls(system, user, two_monitors, programs):
    display = two_monitors
    programs.start(need("openbox", "openbox"))
    set_navy_background(user)
    # The file has no list of its own, so the choice counts in the list that xscreensaver offers.
    (user.home / ".xscreensaver").write_text(f"mode: one\nselected: {listed_hacks(system).index('lifesaver')}\n")
    user.take(user.home)
    user.start("xscreensaver", "--no-splash")
    wait_for(lambda: user.run("xscreensaver-command", "-version"), "the daemon")
    user.start("xscreensaver-settings")
    wait_for(lambda: share_of_navy(display.grab()) > 0.03, "the preview", PATIENCE)
    display.wait_for_life(timeout=PATIENCE)
    open_xscreensaver_controls(display)


def test_a_new_user_can_run_its_commands(user, display):
    def output_of(command, status=0):
        process = user.start("lifesaver", *command.split())
        assert process.wait(PATIENCE) == status, process.output()
        return process.output()

    assert output_of("render --renderer gpu --scenes soup --size 320x180 --output show.png") == ""
    assert (user.home / "show.png").read_bytes().startswith(b"\x89PNG")
    assert json.loads(output_of("evolve xq4_153 --generations 8 --json"))["population"] == 5
    report = output_of("doctor", status=1)
    assert "run by /usr/lib/lifesaver/bin/python" in report
    assert report.count("PROBLEM") == report.count("PROBLEM Desktop: xscreensaver is not running") == 1
    user.start("lifesaver", "settings")
    display.window("Lifesaver Settings", PATIENCE)


def test_mate_shows_it(user, display, programs, tmp_path, monkeypatch):
    private_bus(programs, tmp_path, monkeypatch)
    set_navy_background(user)
    start_mate_screensaver(user)
    wait_for(lambda: share_of_navy(display.grab()) > 0.4, "the saver", PATIENCE)
    display.wait_for_life(timeout=PATIENCE)
    user.run("mate-screensaver-command", "--deactivate")
    wait_for(lambda: not savers_on(display), "the saver's end")


def test_it_has_its_launchers_its_man_page_and_every_license(system):
    files = system.run("dpkg", "--listfiles", "lifesaver").splitlines()
    launchers = [name for name in files if re.fullmatch(r"/usr/share/.*\.desktop", name)]
    assert len(launchers) == 3
    system.run(need("desktop-file-validate", "desktop-file-utils"), *launchers)
    assert "/usr/share/man/man6/lifesaver.6.gz" in files
    notices = system.run("cat", "/usr/share/doc/lifesaver/copyright").lower().replace("_", "-")
    wheels = [match[1] for name in files if (match := re.search(r"/([^/-]+)-[^/]+\.dist-info$", name))]
    assert len(wheels) > 10
    for part in *wheels, "libsdl2":
        assert f"\n{part.lower().replace('_', '-')} " in notices


def test_it_holds_the_gallery_and_the_presets(system):
    files = system.run("dpkg", "--listfiles", "lifesaver").splitlines()
    held = {name.partition("/site-packages/lifesaver/")[2] for name in files}
    wanted = {str(path.relative_to(ROOT)) for path in (ROOT / "config").rglob("*") if path.is_file()}
    assert wanted
    assert wanted - held == set()


def test_install_for_all_users_leaves_the_packages_files_to_apt(system):
    for command in "install", "uninstall":
        with pytest.raises(AssertionError, match="use apt"):
            system.run("lifesaver", command, "--system")


def test_the_list_follows_a_change_of_xscreensavers_own(system):
    system.run("sed", "-i", "s/maze --root/newer --root/", f"{STOCK_LIST}-nogl")
    system.run("ln", "-sf", "XScreenSaver-nogl", STOCK_LIST)
    system.run("dpkg-trigger", "--no-await", "/etc/X11/app-defaults")
    system.run("dpkg", "--triggers-only", "lifesaver")
    hacks = listed_hacks(system)
    assert (hacks[0], hacks[-1], hacks.count("lifesaver")) == ("newer", "lifesaver", 1)


@pytest.mark.parametrize(("opengl_hacks_come", "shown"), [("later", "gl"), ("first", "nogl")])
def test_the_list_gains_opengl_hacks_unless_they_were_turned_down(tmp_path, monkeypatch, opengl_hacks_come, shown):
    def install_list(kind):
        (tmp_path / f"XScreenSaver-{kind}").write_text(f"*programs: {kind} \\n\\\n\n")

    monkeypatch.syspath_prepend(ROOT / "packaging/linux/debian")
    stock_list = importlib.import_module("stock_list")
    link = tmp_path / "XScreenSaver"
    monkeypatch.setattr(stock_list, "LINK", link)
    monkeypatch.setattr(stock_list, "STATE", tmp_path / "state")
    install_list("nogl")
    link.symlink_to("XScreenSaver-nogl")
    if opengl_hacks_come == "first":
        install_list("gl")
    stock_list.add()
    install_list("gl")
    stock_list.add()
    assert [entry.program for entry in xscreensaver_file.entries(link.read_text())] == [shown, "lifesaver"]


def test_a_purge_leaves_nothing(system):
    """It comes last."""
    system.run("lifesaver", "--version")
    assert system.run("dpkg", "--verify", "lifesaver").count("??5") == 0
    system.run("apt-get", "purge", "--yes", "lifesaver")
    assert (system.changes / "var/lib/dpkg/status").exists()
    assert list(system.changes.rglob("*lifesaver*")) == []
    assert system.run("readlink", STOCK_LIST) == "XScreenSaver-nogl\n"
