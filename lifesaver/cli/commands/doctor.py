"""`lifesaver doctor`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from lifesaver import __version__
from lifesaver.desktop import findings, this_platform
from lifesaver.desktop.findings import Finding
from lifesaver.desktop.record import InstallRecord, user_record_path
from lifesaver.errors import LifesaverError
from lifesaver.hosts.gpu.renderer_report import canvas_report
from lifesaver.settings.layers import load_settings
from lifesaver.system import places


def _all_findings() -> Iterator[Finding]:
    yield Finding("Program", f"Lifesaver {__version__}, run by {sys.executable}")
    yield findings.display_finding()
    try:
        record = InstallRecord(user_record_path(), dry_run=True)
        yield from this_platform().findings(record)
        yield findings.install_finding(record)
    except LifesaverError as error:
        yield Finding.of_error("Install", error)
    yield from findings.settings_findings()
    yield Finding("Canvas", canvas_report(load_settings()[0].renderer))
    yield findings.tk_finding()
    yield findings.cache_finding()
    yield Finding("Log", str(places.log_file()))


def run(arguments: Namespace) -> int:
    problems = 0
    for finding in _all_findings():
        print(f"{'PROBLEM' if finding.remedy else 'ok':8}{finding.topic}: {finding.fact}", flush=True)
        if finding.remedy:
            problems += 1
            print(f"{'':8}Remedy: {finding.remedy}")
    return 1 if problems else 0
