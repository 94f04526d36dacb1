"""Asking before a change drops cells that the user did not mean to delete."""

import tkinter as tk
from collections.abc import Mapping

from lifesaver.ui.prompts import Action, Question


def drop_or_ask(
    owner: tk.Misc, lost: int, why: str, change: Action, ways_out: Mapping[str, Action] | None = None
) -> None:
    """`ways_out` are answers that keep the cells."""
    if not lost:
        change()
        return
    question = f"{lost:,} cell{'s' * (lost > 1)} would be lost, since {why}."
    answers = {**(ways_out or {}), "Drop them" if lost > 1 else "Drop it": change}
    owner.after_idle(Question, owner, question, answers)  # Once any form that led here has gone.
