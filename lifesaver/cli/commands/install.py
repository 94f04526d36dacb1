"""`lifesaver install`."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from lifesaver.cli.arguments import UsageError
from lifesaver.desktop import this_platform
from lifesaver.desktop.record import DEBIAN_HOME, InstallOptions, InstallRecord, user_record_path
from lifesaver.errors import LifesaverError, reason
from lifesaver.jit import cache_state, fill_cache
from lifesaver.system import places
from lifesaver.system.log import log


def prefix_from(arguments: Namespace) -> Path | None:
    if arguments.prefix and not arguments.system:
        raise UsageError("--prefix goes with --system")
    if arguments.system and sys.platform in ("win32", "darwin"):
        raise UsageError("--system is for Linux; here Lifesaver is installed for each user")
    return Path(arguments.prefix or "/usr").absolute() if arguments.system else None


def record_from(arguments: Namespace) -> InstallRecord:
    if not (prefix := prefix_from(arguments)):
        return InstallRecord(user_record_path(), dry_run=arguments.dry_run)
    staging = Path(os.environ["DESTDIR"]) if os.environ.get("DESTDIR") else None
    record = InstallRecord(prefix / "share/lifesaver/installed.json", dry_run=arguments.dry_run, staging=staging)
    if prefix in DEBIAN_HOME.parents and record.real(DEBIAN_HOME).exists():
        raise LifesaverError(f"the Debian package owns Lifesaver's files in {prefix}; use apt to install or remove it")
    nearest = next(folder for folder in (record.real(prefix), *record.real(prefix).parents) if folder.exists())
    if not (arguments.dry_run or os.access(nearest, os.W_OK)):
        raise LifesaverError(f"{nearest} is not yours to write; run this with sudo, or give another --prefix")
    return record


def run(arguments: Namespace) -> int:
    record = record_from(arguments)
    steps = this_platform().install(record, InstallOptions(prefix_from(arguments), arguments.watcher, arguments.select))
    if not arguments.system:
        _fill_cache(record)
    if record.facts.get("program") != sys.executable:
        record.remember(program=sys.executable)
    if not record.changes:
        print("Lifesaver is already installed; nothing was changed.")
    print("Next:", *steps, sep="\n  - ")
    return 0


def _fill_cache(record: InstallRecord) -> None:
    try:
        cached, total = cache_state()
        if cached < total:
            record.note_folders(places.kernel_cache())
            record.save()
            record.do(f"compile the kernels into {places.kernel_cache()}", fill_cache)
    except (LifesaverError, OSError) as error:
        log.warning("the saver will have to compile its kernels when it starts: %s", reason(error))
