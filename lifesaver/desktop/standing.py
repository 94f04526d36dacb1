"""Whether Lifesaver is this computer's screensaver, as the dialog tells it."""

from collections.abc import Iterable
from dataclasses import dataclass

from lifesaver.desktop.findings import Finding


@dataclass(frozen=True)
class Standing:
    is_on: bool
    wait: int | None = None  # In seconds, where the system has a timer of its own. Else `idle_seconds` counts.
    note: str = ""
    is_ours_to_change: bool = True  # Or else the user set it up in another program, which the note names.


def first_problem(findings: Iterable[Finding]) -> str:
    return next((f"{finding.fact}: {finding.remedy}" for finding in findings if finding.remedy), "")
