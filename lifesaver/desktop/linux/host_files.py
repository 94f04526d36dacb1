"""The files that tell Linux hosts and menus of Lifesaver, from the templates in packaging/linux and the schema."""

import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import SubElement

from PIL import Image

from lifesaver import __version__
from lifesaver.paint.stills.emblem import emblem
from lifesaver.paint.stills.png import png_bytes
from lifesaver.rules.parsing import NAMED_RULES
from lifesaver.settings.kinds import Choice, Choices, Names, Number, Palette, RuleString, Switch, SwitchOrAuto
from lifesaver.settings.layers import load_preset, preset_names
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Setting
from lifesaver.system import places

MENU_NUMBERS = (0, 0.5, 1, 2, 3, 5, 8, 10, 15, 20, 30, 35, 50, 60, 100, 200, 500, 1000, 10_000)
UNTOUCHED = "as in Lifesaver Settings"


class HostFile(NamedTuple):
    content: bytes | str
    is_executable: bool = False


def launchers(command: Sequence[str], share: Path, wrapper: Path, icon: Path) -> dict[Path, HostFile]:
    """The entries in the applications menu, with the icon and the wrapper of `command` that they use."""
    files = {wrapper: wrapper_script(command), icon: HostFile(png_bytes(Image.fromarray(emblem(128))))}
    for name in "lifesaver-settings.desktop", "lifesaver-editor.desktop":
        files[share / "applications" / name] = HostFile(desktop_entry(name, wrapper, icon))
    return files


def system_files(command: Sequence[str], prefix: Path) -> dict[Path, HostFile]:
    wrapper = prefix / "libexec/xscreensaver/lifesaver"
    share = prefix / "share"
    icon = share / "icons/hicolor/128x128/apps/lifesaver.png"
    saver_entry = desktop_entry("lifesaver-saver.desktop", wrapper, icon)
    return launchers(command, share, wrapper, icon) | {
        prefix / "libexec/xsecurelock/saver_lifesaver": wrapper_script(command),
        share / "xscreensaver/config/lifesaver.xml": HostFile(controls_xml()),
        share / "applications/screensavers/lifesaver.desktop": HostFile(saver_entry),
        share / "man/man6/lifesaver.6": HostFile(man_page()),
    }


def _filled(name: str, **values: object) -> str:
    template = (places.shipped("packaging") / "linux" / name).read_text("utf-8")
    return Template(template).safe_substitute(values)


def wrapper_script(command: Sequence[str]) -> HostFile:
    return HostFile(_filled("lifesaver.sh", command=shlex.join(command)), is_executable=True)


def desktop_entry(name: str, program: Path, icon: Path) -> str:
    """The Desktop Entry format escapes twice: once for the command line, and once for the file."""
    quoted = str(program)
    if not re.fullmatch(r"[\w/.+-]+", quoted):
        quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", quoted).replace("%", "%%") + '"'
    program_text, icon_text = (text.replace("\\", "\\\\") for text in (quoted, str(icon)))
    return _filled(name, program=program_text, icon=icon_text)


def man_page() -> str:
    def roff(text: str) -> str:
        return text.replace("\\", "\\e").replace("-", "\\-").replace("`", "")

    def entry(setting: Setting) -> str:
        if isinstance(setting.kind, Switch):
            return roff(f".TP\n.B {setting.flag}, --no{setting.flag[1:]}\n{setting.help}")
        return roff(f".TP\n.B {setting.flag} X\n{setting.help}\nX is {setting.kind.allowed}.")

    return _filled("lifesaver.6", version=__version__, settings="\n".join(map(entry, SCHEMA.values())))


def _options(setting: Setting) -> dict[str, str]:
    """A menu's labels and their flags, or nothing for a setting that is typed."""
    kind, flag = setting.kind, setting.flag
    if isinstance(kind, Switch):
        return {"yes": flag, "no": f"--no{flag[1:]}"}
    if isinstance(kind, SwitchOrAuto):
        return {word: f"{flag} {word}" for word in ("auto", "yes", "no")}
    if isinstance(kind, RuleString):
        return {name: f"{flag} {rule}" for name, rule in NAMED_RULES.items()}
    if isinstance(kind, Choice | Choices | Palette):
        return {option: f"{flag} {option}" for option in kind.options}
    if isinstance(kind, Number):
        return {text: f"{flag} {text}" for text in _menu_numbers(kind, setting.default)}
    return {}


def _menu_numbers(kind: Number, default: float | None) -> list[str]:
    numbers = {*MENU_NUMBERS} if default is None else {*MENU_NUMBERS, default}
    allowed = [number for number in sorted(numbers) if kind.low <= number <= kind.high]
    texts = [kind.format(number) for number in allowed if number == int(number) or not kind.whole]
    return [kind.word, *texts] if kind.word else texts


def controls_xml() -> str:
    """Menus and not sliders, because a slider always has a value and so could not leave the INI in force."""
    root = ElementTree.Element("screensaver", name="lifesaver", _label="Lifesaver")
    SubElement(root, "command", arg="--root")
    columns = SubElement(root, "hgroup")
    left, right = SubElement(columns, "vgroup"), SubElement(columns, "vgroup")

    def menu(column: ElementTree.Element, name: str, title: str, options: dict[str, str]) -> None:
        select = SubElement(column, "select", id=name)
        SubElement(select, "option", id=f"{name}-ini", _label=f"{title}: {UNTOUCHED}")
        for index, (label, flags) in enumerate(options.items()):
            SubElement(select, "option", {"arg-set": flags}, id=f"{name}-{index}", _label=f"{title}: {label}")

    menu(left, "preset", "Preset", {load_preset(name).title: f"--preset {name}" for name in preset_names()})
    # The host decides about monitors and idle time, and a rule is chosen whole.
    hidden = (*RULE_NUMBERS, "monitors", "idle_seconds")
    settings = [s for s in SCHEMA.values() if s.name not in hidden and not isinstance(s.kind, Names)]
    for index, setting in enumerate(settings):
        column = left if index < len(settings) // 2 else right
        title = setting.name.replace("_", " ").capitalize()
        if options := _options(setting):
            menu(column, setting.name, title, options)
        else:
            SubElement(column, "string", id=setting.name, _label=title, arg=f"{setting.flag} %")
    SubElement(root, "_description").text = (
        "\nConway's Game of Life: soups, famous patterns, words and ecosystems in living color.\n\n"
        "A control that you leave alone follows Lifesaver Settings, in your applications menu.\n"
    )
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"
