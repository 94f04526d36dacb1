"""`lifesaver settings`."""

from argparse import Namespace

from lifesaver.cli.program import settings_from
from lifesaver.settings.ini import format_ini


def run(arguments: Namespace) -> int:
    print(format_ini(settings_from(arguments)), end="")
    return 0
