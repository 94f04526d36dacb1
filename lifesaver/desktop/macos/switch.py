"""The dialog's switch on macOS, where only the user may choose the saver in System Settings."""

from lifesaver.desktop.macos import launch_agent, selection, setup, tools
from lifesaver.desktop.record import InstallOptions, InstallRecord
from lifesaver.desktop.standing import Standing, first_problem


def standing(record: InstallRecord) -> Standing:
    if launch_agent.is_running():
        return Standing(True)
    if not setup.saver_bundle().exists():
        return Standing(False, selection.idle_seconds() if tools.has_compiler() else None)
    if selection.is_chosen():
        return Standing(True, selection.idle_seconds(), first_problem([selection.finding()]))
    return Standing(False, selection.idle_seconds(), "choose Lifesaver in System Settings, which the button opens")


def turn_on(record: InstallRecord) -> None:
    needs_watcher = not (setup.saver_bundle().exists() or tools.has_compiler())
    if not setup.saver_bundle().exists() or tools.has_compiler():
        setup.install(record, InstallOptions(watcher=needs_watcher))
    if not needs_watcher:
        selection.open_system_settings()


def turn_off(record: InstallRecord) -> None:
    launch_agent.stop(record)
    record.take_back(launch_agent.path())
    if selection.is_chosen():
        selection.open_system_settings()


def set_wait(seconds: int) -> None:
    selection.set_idle_seconds(seconds)
