"""The hidden command by which `doctor` tries the graphics driver, in a process that may crash."""

import json
from argparse import Namespace

from lifesaver.errors import reason


def _trial(*, strict: bool) -> tuple[str, str]:
    """Why the driver is unfit, or "", and its name. It is tried on a hidden window."""
    name = ""
    try:
        from lifesaver.hosts.gpu.window_context import hidden_context

        with hidden_context() as context:
            name = context.name
            context.check(strict=strict)
    except Exception as error:  # Drivers and their bindings fail in every way.
        return reason(error), name
    return "", name


def run(arguments: Namespace) -> int:
    objection, driver = _trial(strict=True)
    refusal = _trial(strict=False)[0] if objection else ""
    print(json.dumps({"driver": driver, "auto": objection, "gpu": refusal}))
    return 0
