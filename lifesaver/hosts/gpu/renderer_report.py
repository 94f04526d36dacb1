"""Which canvas the saver will use, and why."""

import json
import subprocess

from lifesaver.hosts.gpu.driver_record import CrashMarker, remember_verdict
from lifesaver.system.processes import NO_CONSOLE, own_command

TRIAL_SECONDS = 30


def canvas_report(setting: str) -> str:
    """It tries the driver afresh, and forgets earlier crashes unless it crashes again."""
    if setting == "software":
        return "software, since the renderer setting says so"
    try:
        done = subprocess.run(
            [*own_command(), "_gpu"], capture_output=True, check=True, timeout=TRIAL_SECONDS, creationflags=NO_CONSOLE
        )
        trial = json.loads(done.stdout.splitlines()[-1])
    except (subprocess.SubprocessError, OSError, ValueError, IndexError):
        objection = "the graphics driver crashed or hung when it was tried"
        remember_verdict(objection)
        return f"software, since {objection}"
    CrashMarker().forget_crashes()
    remember_verdict(trial["auto"])
    return f"software, since {trial[setting]}" if trial[setting] else f"GPU, through {trial['driver']}"
