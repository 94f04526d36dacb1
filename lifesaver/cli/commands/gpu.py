"""The hidden command by which `doctor` tries the graphics driver, in a process that may crash."""

import json
from argparse import Namespace

from lifesaver.hosts.gpu.renderer import trial_objection


def run(arguments: Namespace) -> int:
    objection, driver = trial_objection(strict=True)
    refusal = trial_objection(strict=False)[0] if objection else ""
    print(json.dumps({"driver": driver, "auto": objection, "gpu": refusal}))
    return 0
