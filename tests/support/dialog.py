"""Opening the real settings dialog, and finding things in it."""

from lifesaver.settings.layers import load_settings
from lifesaver.system import places
from tests.support.tk import settle


def write_ini(text):
    places.settings_file().parent.mkdir(parents=True, exist_ok=True)
    places.settings_file().write_text(text, "utf-8")


def open_dialog(app, ini=None, flags=None, *, thumbnails=False):
    from lifesaver.ui.dialog.window import SettingsDialog

    if ini is not None:
        write_ini(ini)
    dialog = SettingsDialog(app, places.settings_file(), *load_settings(None, flags or {}))
    if not thumbnails:  # They cost a second.
        dialog.pages["Home"].fields["presets"].thumbnails.waiting.clear()
    dialog.present()
    app.update()
    return dialog


def page(dialog, title):
    dialog.tabs.buttons[title].invoke()
    dialog.update()
    return dialog.pages[title]


def field(dialog, name, title="Home"):
    return page(dialog, title).fields[name]


def browser(dialog, title):
    page(dialog, "Library").shelves[title].invoke()
    found = dialog.pages["Library"].browser
    settle(dialog, lambda: "take part" in found.help(), "the list")
    return found


def said(dialog):
    return dialog.side.messages.text.get("1.0", "end")


def wait_for_scene(dialog, title):
    def is_shown():
        director = dialog.side.preview.director
        return director and director.scene and director.scene.title == title

    settle(dialog, is_shown, f"the scene {title}")


def saved():
    settings, warnings = load_settings()
    assert warnings == []
    return settings
