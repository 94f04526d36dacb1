"""Lifesaver beside its peers, each figure a ratio measured in one run."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
