"""The files that tell Linux hosts and menus of Lifesaver, from the templates in packaging/linux and the schema."""

import re
import shlex
from pathlib import Path
from string import Template
from xml.etree import ElementTree

from PIL import Image

from lifesaver import __version__
from lifesaver.engine.rule import NAMED_RULES
from lifesaver.paint.emblem import emblem
from lifesaver.paint.png import png_bytes
from lifesaver.settings.kinds import Choice, Choices, Names, Number, RuleString, Switch
from lifesaver.settings.layers import load_preset, preset_names
from lifesaver.settings.schema import RULE_NUMBERS, SCHEMA, Setting
from lifesaver.system import places
from lifesaver.system.processes import own_command

LADDER = (0, 0.5, 1, 2, 3, 5, 8, 10, 15, 20, 30, 50, 60, 100, 200, 500, 1000, 10_000)
UNTOUCHED = "as in Lifesaver Settings"


def _filled(name: str, **values: object) -> str:
    template = (places.shipped("packaging") / "linux" / name).read_text("utf-8")
    return Template(template).safe_substitute(values)


def wrapper() -> str:
    return _filled("lifesaver.sh", command=shlex.join(own_command()))


def desktop_entry(name: str, program: Path, icon: Path) -> str:
    """The Desktop Entry format escapes twice: once for the command line, and once for the file."""
    quoted = str(program)
    if not re.fullmatch(r"[\w/.+-]+", quoted):
        quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", quoted).replace("%", "%%") + '"'
    program_text, icon_text = (text.replace("\\", "\\\\") for text in (quoted, str(icon)))
    return _filled(name, program=program_text, icon=icon_text)


def icon() -> bytes:
    return png_bytes(Image.fromarray(emblem(128)))


def man_page() -> str:
    def roff(text: str) -> str:
        return text.replace("\\", "\\e").replace("-", "\\-").replace("`", "")

    def entry(setting: Setting) -> str:
        flag = f"{setting.flag}, --no{setting.flag[1:]}" if isinstance(setting.kind, Switch) else f"{setting.flag} X"
        return f".TP\n.B {roff(flag)}\n{roff(setting.help)}\nIt is {roff(setting.kind.allowed)}."

    return _filled("lifesaver.6", version=__version__, settings="\n".join(map(entry, SCHEMA.values())))


def _options(setting: Setting) -> dict[str, str]:
    """A menu's labels and their flags, or nothing for a setting that is typed."""
    kind, flag = setting.kind, setting.flag
    if isinstance(kind, Switch):
        return {"yes": flag, "no": f"--no{flag[1:]}"}
    if isinstance(kind, RuleString):
        return {name: f"{flag} {rule}" for name, rule in NAMED_RULES.items()}
    if isinstance(kind, Choice | Choices):
        return {option: f"{flag} {option}" for option in kind.options}
    if isinstance(kind, Number):
        fitting = {n for n in (*LADDER, setting.default) if n is not None and kind.low <= n <= kind.high}
        texts = [kind.format(n) for n in sorted(fitting) if n == int(n) or not kind.whole]
        return {text: f"{flag} {text}" for text in ([kind.word] if kind.word else []) + texts}
    return {}


def controls_xml() -> str:
    """Menus and not sliders, because a slider always has a value and so could not leave the INI in force."""
    root = ElementTree.Element("screensaver", name="lifesaver", _label="Lifesaver")
    ElementTree.SubElement(root, "command", arg="--root")
    columns = ElementTree.SubElement(root, "hgroup")
    left, right = ElementTree.SubElement(columns, "vgroup"), ElementTree.SubElement(columns, "vgroup")

    def menu(column: ElementTree.Element, name: str, options: dict[str, str]) -> None:
        title = name.replace("_", " ").capitalize()
        select = ElementTree.SubElement(column, "select", id=name)
        ElementTree.SubElement(select, "option", id=f"{name}-ini", _label=f"{title}: {UNTOUCHED}")
        for index, (label, flags) in enumerate(options.items()):
            ElementTree.SubElement(
                select, "option", {"arg-set": flags}, id=f"{name}-{index}", _label=f"{title}: {label}"
            )

    menu(left, "preset", {load_preset(name).title: f"--preset {name}" for name in preset_names()})
    # The host decides about monitors and idle time, and a rule is chosen whole.
    hidden = (*RULE_NUMBERS, "monitors", "idle_seconds")
    settings = [s for s in SCHEMA.values() if s.name not in hidden and not isinstance(s.kind, Names)]
    for index, setting in enumerate(settings):
        column = left if index < len(settings) // 2 else right
        if options := _options(setting):
            menu(column, setting.name, options)
        else:
            label = setting.name.replace("_", " ").capitalize()
            ElementTree.SubElement(column, "string", id=setting.name, _label=label, arg=f"{setting.flag} %")
    ElementTree.SubElement(root, "_description").text = (
        "\nConway's Game of Life: soups, famous patterns, words and ecosystems in living color.\n\n"
        "A control that you leave alone follows Lifesaver Settings, in your applications menu.\n"
    )
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=True) + "\n"
