"""What every window does alike."""

import pytest

from tests.support.tk import press, settle


@pytest.mark.parametrize("kind", ["TEntry", "TCombobox", "TSpinbox", "Text"])
@pytest.mark.parametrize("key", ["Control-a", "Control-Lock-A"])
def test_ctrl_a_selects_all(app, kind, key):
    import tkinter as tk
    from tkinter import ttk

    field = {"TEntry": ttk.Entry, "TCombobox": ttk.Combobox, "TSpinbox": ttk.Spinbox, "Text": tk.Text}[kind](app)
    field.insert("end", "all of it")
    field.pack()
    app.deiconify()
    settle(app, field.winfo_viewable, "the field")
    press(field, key)
    assert field.selection_get().strip() == "all of it"


@pytest.mark.parametrize("kind", ["TButton", "TEntry", "TCombobox", "TSpinbox", "Toolbutton"])
def test_the_themes_stretched_bitmaps_leave_widgets_their_size(app, kind):
    from tkinter import ttk

    from lifesaver.ui.sprites import PLATE_SIZE

    makers = {"TEntry": ttk.Entry, "TCombobox": ttk.Combobox, "TSpinbox": ttk.Spinbox}
    widget = makers.get(kind, ttk.Button)(app, style=kind, width=1)
    assert widget.winfo_reqwidth() < PLATE_SIZE[0]
    assert widget.winfo_reqheight() < PLATE_SIZE[1] / 2
