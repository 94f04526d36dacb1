"""`install`, `uninstall` and `doctor` on Linux."""

import shlex
import shutil
import stat
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import platformdirs

from lifesaver.desktop.findings import Finding
from lifesaver.desktop.linux import host_files, login
from lifesaver.desktop.linux.host_files import HostFile
from lifesaver.desktop.linux.idle import blanking, watching
from lifesaver.desktop.linux.session import DesktopSession, Starter
from lifesaver.desktop.linux.starters import desktop_hosts, hypridle, xscreensaver
from lifesaver.desktop.record import InstallOptions, InstallRecord, user_record_path
from lifesaver.errors import LifesaverError
from lifesaver.settings.layers import load_settings
from lifesaver.system import places
from lifesaver.system.log import log
from lifesaver.system.processes import own_command

assert sys.platform != "win32"

AS_ROOT = f"sudo {shlex.quote(sys.executable)} -m lifesaver install --system"
NO_LOCK = "Lifesaver does not lock the screen. Keep your desktop's lock turned on."


def user_wrapper() -> Path:
    return places.user_data() / "bin" / "lifesaver"


def _watch_command() -> str:
    wrapper = user_wrapper()
    return shlex.join([str(wrapper), "watch"] if wrapper.exists() else ["lifesaver", "watch"])


def _name_of(starter: Starter) -> str:
    return "`lifesaver watch`" if starter == "watcher" else starter


def _put_all(record: InstallRecord, files: Mapping[Path, HostFile]) -> None:
    for path, file in files.items():
        record.put(path, file.content, executable=file.is_executable)


def install(record: InstallRecord, options: InstallOptions) -> list[str]:
    if options.prefix:
        return _install_for_all(record, options.prefix)
    session = DesktopSession.current()
    starter = "watcher" if options.watcher else session.starter
    print(f"This is {session}; {_name_of(starter)} will start the saver.")
    wrapper = user_wrapper()
    icon = places.user_data() / "lifesaver.png"
    _put_all(record, host_files.launchers(own_command(), platformdirs.user_data_path(), wrapper, icon))
    if starter == "xscreensaver" or options.select:
        xscreensaver.install(record, wrapper, options.select)
    elif shutil.which("xscreensaver") or xscreensaver.dot_file().exists():
        try:
            xscreensaver.install(record, wrapper, select=False)
        except LifesaverError as error:  # This desktop does without it.
            log.warning("xscreensaver will not list Lifesaver: %s", error)
    if starter == "watcher":
        record.put(login.autostart_file(), host_files.desktop_entry(login.autostart_file().name, wrapper, icon))
        return list(_steps_for_watcher(session, wrapper))
    if starter == "hypridle":
        return [*hypridle.steps(wrapper, load_settings()[0].idle_seconds), NO_LOCK]
    return list(_steps_for_host(starter, wrapper))


def _steps_for_host(host: Starter, wrapper: Path) -> Iterator[str]:
    has_system_files = xscreensaver.SYSTEM_HACK.exists()
    if host != "xscreensaver":
        if not has_system_files:
            yield f"{host} runs only savers in system folders: run `{AS_ROOT}`."
        yield "Choose Lifesaver in Screensaver."
        return
    yield "Open xscreensaver-settings to see Lifesaver and set the idle time; `xscreensaver` must run at login."
    if not xscreensaver.is_only_saver(wrapper):
        yield "To make it the only saver there, run `lifesaver install --select`."
    if not has_system_files:
        yield f"To give the Settings button there its controls, run `{AS_ROOT}`."


def _steps_for_watcher(session: DesktopSession, wrapper: Path) -> Iterator[str]:
    if session.has_display and (source := watching.source_finding()).remedy:
        yield f"Note that {source.fact}: {source.remedy}."
    watch = f"{shlex.quote(str(wrapper))} watch"
    if not login.runs_autostart_files(session) and not login.file_that_starts_watcher(session):
        yield f"This desktop may not run autostart files, so {login.advice(session, watch)}."
    yield f"Log in again, or start it now with `{watch} &`."
    yield "In Lifesaver Settings, set the wait to less than the time at which the desktop blanks the screen."
    yield NO_LOCK


def _install_for_all(record: InstallRecord, prefix: Path) -> list[str]:
    _put_all(record, host_files.system_files(own_command(), prefix))
    steps = [
        "MATE, Xfce: choose Lifesaver in Screensaver.",
        "xscreensaver: each user runs `lifesaver install`.",
        "xsecurelock: set XSECURELOCK_SAVER=saver_lifesaver.",
    ]
    folders = {*Path(sys.executable).resolve().parents, *places.PACKAGE.parents}
    private = [folder for folder in folders if not folder.stat().st_mode & stat.S_IXOTH]
    if private:
        top = min(private)
        steps.append(f"The saver runs from below {top}, which only its owner may enter; others need a copy in /opt.")
    return steps


def uninstall(record: InstallRecord) -> None:
    if record.path != user_record_path():
        return  # The files for all users are all that `install --system` made.
    watching.stop_watchers(record)
    xscreensaver.uninstall(record, user_wrapper())
    for path in filter(None, (hypridle.file_with_listener(), login.file_that_starts_watcher(DesktopSession.current()))):
        print(f"Take the lines for Lifesaver out of {path}.")


def watcher_findings(session: DesktopSession) -> Iterator[Finding]:
    yield login.finding(session, _watch_command())
    if session.has_display:
        yield watching.source_finding()
        yield watching.process_finding(_watch_command())
        yield from blanking.findings(session, load_settings()[0].idle_seconds)


def findings(record: InstallRecord) -> Iterator[Finding]:
    session = DesktopSession.current()
    starter = session.starter
    has_watcher = str(login.autostart_file()) in record.files or login.file_that_starts_watcher(session)
    if has_watcher and not (starter == "hypridle" and hypridle.file_with_listener()):
        starter = "watcher"
    yield Finding("Desktop", f"{session}, where {_name_of(starter)} starts savers")
    if starter == "watcher":
        yield from watcher_findings(session)
    elif starter == "hypridle":
        yield from hypridle.findings(user_wrapper(), load_settings()[0].idle_seconds)
    elif starter == "xscreensaver":
        yield from xscreensaver.findings(user_wrapper())
        if session.has_display:
            yield xscreensaver.daemon_finding()
    elif not xscreensaver.SYSTEM_HACK.exists():
        yield Finding("Desktop", f"{starter} does not list Lifesaver", f"run `{AS_ROOT}`")
    else:
        yield from desktop_hosts.findings(starter)
