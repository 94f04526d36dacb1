"""Changing the lab's conditions, but asking first if that would drop any of the user's work."""

import tkinter as tk

from lifesaver.ecosystem.conditions import Conditions
from lifesaver.editing.lab_session import LabSession, Moves
from lifesaver.ui.document import Action
from lifesaver.ui.prompts import Question


def change_or_ask(
    owner: tk.Misc, session: LabSession, conditions: Conditions, moves: Moves | None, then: Action
) -> bool:
    """False if it asks. `then` is called once the change is made."""

    def change() -> None:
        session.change(conditions, moves)
        then()

    if losses := session.losses(conditions, moves):
        session.set_running(False)
        Question(owner, f"This change would drop {' and '.join(losses)}.", {"Change anyway": change})
    else:
        change()
    return not losses
