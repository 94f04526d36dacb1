"""Which canvas the saver will use, and why."""

import json
import subprocess

from lifesaver.hosts.gpu.driver_record import CrashMarker, remember_verdict
from lifesaver.hosts.gpu.renderer import DRIVER_FAILED
from lifesaver.system.processes import NO_CONSOLE, own_command

TRIAL_SECONDS = 30


def _software(cause: str) -> str:
    return f"software, since {cause}. The show is flat, without relief or towers"


def canvas_report(setting: str) -> str:
    """It tries the driver afresh, and forgets earlier crashes unless it crashes again."""
    if setting == "software":
        return _software("the renderer setting says so")
    try:
        done = subprocess.run(
            [*own_command(), "_gpu"], capture_output=True, check=True, timeout=TRIAL_SECONDS, creationflags=NO_CONSOLE
        )
        trial = json.loads(done.stdout.splitlines()[-1])
    except (subprocess.SubprocessError, OSError, ValueError, IndexError):
        remember_verdict(DRIVER_FAILED)
        return _software(DRIVER_FAILED)
    CrashMarker().forget_crashes()
    remember_verdict(trial["auto"])
    return _software(trial[setting]) if trial[setting] else f"GPU, through {trial['driver']}"
