"""The script of all three frozen programs, which share one analysis and so one set of libraries."""

import sys

from lifesaver import cli
from lifesaver.cli import scr

# The file's own name tells nothing, since Windows may start it as LIFESA~1.SCR.
sys.exit(scr.main() if "windowless" in sys._xoptions else cli.main())
