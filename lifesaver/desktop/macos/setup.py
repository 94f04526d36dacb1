"""`install`, `uninstall` and `doctor` on macOS."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from lifesaver import __version__
from lifesaver.desktop.findings import Finding, tk_finding
from lifesaver.desktop.macos import bundles, launch_agent, selection, tools
from lifesaver.desktop.record import InstallOptions, InstallRecord
from lifesaver.errors import LifesaverError
from lifesaver.system import places
from lifesaver.system.processes import own_command

PROTECTED_FOLDERS = ("Desktop", "Documents", "Downloads", "Library/Mobile Documents", "/Volumes")
SAVER_LOG = "Library/Containers/com.apple.ScreenSaver.Engine.legacyScreenSaver/Data/Library/Logs/lifesaver"
INSTALL_AGAIN = "run `lifesaver install` again"


def saver_bundle() -> Path:
    return Path.home() / "Library/Screen Savers" / bundles.SAVER


def _settings_app() -> Path:
    return Path.home() / "Applications" / bundles.SETTINGS_APP


def _runs_from_saver() -> bool:
    """As after the zip's install script, which has put the saver in place with this Python inside it."""
    return Path(sys.executable).resolve().is_relative_to(saver_bundle().resolve())


def install(record: InstallRecord, options: InstallOptions) -> list[str]:
    steps = []
    record.note_folders(places.kernel_cache())  # Painting the thumbnails fills it.
    if _runs_from_saver():
        _note_bundle(record, saver_bundle(), "zip")
    elif options.watcher and not tools.has_compiler():
        steps.append(f"Only the watcher is set up. For the saver in System Settings, {tools.GET_TOOLS}.")
    elif not _is_current(record, saver_bundle()):
        tools.require_compiler()
        _put_bundle(record, saver_bundle(), _make_saver)
    if not steps:
        if not _is_current(record, _settings_app()):
            _put_bundle(record, _settings_app(), _make_settings_app)
        steps += [
            "Choose Lifesaver in System Settings, under Screen Saver (on macOS 26: Wallpaper, Screen Saver).",
            f"For its settings, click Options there or open {_settings_app()}.",
            "If an older Lifesaver was running, log out and in: macOS keeps a saver loaded.",
        ]
    if options.watcher or str(launch_agent.path()) in record.files:
        command = ["/bin/sh", str(bundles.script(saver_bundle()))] if _runs_from_saver() else own_command()
        launch_agent.install(record, command)
        steps += [
            "The watcher starts the saver, so set macOS's own screen saver to Never.",
            "Lifesaver does not lock the screen. Keep the lock in System Settings turned on.",
        ]
    checks = (*_protected_folder_findings(), tk_finding())
    return steps + [f"Note that {each.fact}: {each.remedy}." for each in checks if each.remedy]


def _make_saver(saver: Path) -> None:
    bundles.make_saver(saver, tools.compile_view, sys.executable)
    tools.sign(bundles.resources(saver) / bundles.SETTINGS_APP, saver)


def _make_settings_app(app: Path) -> None:
    bundles.make_settings_app(app)
    tools.sign(app)


def _sources_digest() -> str:
    """A digest of all that the bundles are made from."""
    digest = hashlib.sha256(os.fsencode(f"{__version__} {sys.executable} {bundles.moved_folders()}"))
    for source in sorted(bundles.source_folder().glob("*.*")):
        digest.update(source.read_bytes())
    return digest.hexdigest()


def _is_intact(bundle: Path) -> bool:
    return bundles.executable(bundle).is_file() and tools.succeeds("codesign", "--verify", bundle)


def _is_current(record: InstallRecord, bundle: Path) -> bool:
    recorded_digest = record.facts.get("bundles", {}).get(str(bundle))
    return recorded_digest == _sources_digest() and _is_intact(bundle)


def _note_bundle(record: InstallRecord, bundle: Path, digest: str) -> None:
    record.remember(bundles=record.facts.get("bundles", {}) | {str(bundle): digest})


def _put_bundle(record: InstallRecord, bundle: Path, make: Callable[[Path], None]) -> None:
    """The bundle is made aside, so that a failure leaves the installed one as it was."""

    def replace() -> None:
        bundle.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".lifesaver.", dir=bundle.parent) as scratch:
            draft = Path(scratch, bundle.name)
            make(draft)
            if os.path.lexists(bundle):
                bundle.rename(Path(scratch, "old"))
            draft.rename(bundle)

    is_recorded = str(bundle) in record.facts.get("bundles", {})
    if bundle.exists() and not (is_recorded or bundles.is_ours(bundle)):
        raise LifesaverError(f"{bundle} is another program's; move it away and install again")
    record.note_folders(bundle.parent)
    _note_bundle(record, bundle, "unfinished")
    record.do(f"build {bundle}", replace)
    _note_bundle(record, bundle, _sources_digest())


def uninstall(record: InstallRecord) -> None:
    if str(launch_agent.path()) in record.files:
        launch_agent.stop(record)
    for bundle in map(Path, record.facts.get("bundles", {})):
        if bundles.is_ours(bundle):
            remove = bundle.unlink if bundle.is_symlink() else partial(shutil.rmtree, bundle)
            record.do(f"remove {bundle}", remove)


def findings(record: InstallRecord) -> Iterator[Finding]:
    recorded = record.facts.get("bundles", {})
    for topic, bundle in ("Saver", saver_bundle()), ("Settings app", _settings_app()):
        if str(bundle) not in recorded:
            continue
        if not bundle.exists():
            yield Finding(topic, f"{bundle} is gone", INSTALL_AGAIN)
        elif not _is_intact(bundle):
            remedy = "run the zip's install.sh again" if _runs_from_saver() else INSTALL_AGAIN
            yield Finding(topic, f"{bundle} is damaged or has lost its signature", remedy)
        elif recorded[str(bundle)] not in ("zip", _sources_digest()):
            yield Finding(topic, f"{bundle} was made by another version or for another environment", INSTALL_AGAIN)
        else:
            yield Finding(topic, str(bundle))
    if str(launch_agent.path()) in record.files:
        if launch_agent.is_running():
            yield Finding("Watcher", f"launchd runs {launch_agent.path()}")
        elif launch_agent.is_loaded():
            yield Finding("Watcher", f"it has ended, and {places.log_file()} may say why", "log in again")
        else:
            yield Finding("Watcher", "launchd has not loaded it", f"allow it in Login Items, and {INSTALL_AGAIN}")
    elif str(saver_bundle()) in recorded:
        yield selection.finding()
    elif not recorded and not tools.has_compiler():
        yield Finding("Saver", "Apple's command-line tools, which compile it, are missing", tools.GET_TOOLS)
    yield from _protected_folder_findings()
    if str(saver_bundle()) in recorded:  # Only named: looking into a container makes macOS ask the user.
        yield Finding("The saver's log", str(Path.home() / SAVER_LOG))


def _protected_folder_findings() -> Iterator[Finding]:
    """macOS asks the user before a program reads some folders, and cannot ask on a saver's behalf."""
    for folder in (Path.home() / name for name in PROTECTED_FOLDERS):
        if any(path.is_relative_to(folder) for path in (Path(sys.executable), places.PACKAGE)):
            remedy = "install Lifesaver elsewhere, as pipx does"
            yield Finding("Saver", f"Lifesaver is in {folder}, which macOS may keep a saver from reading", remedy)
