import re
from pathlib import Path

import pytest

from lifesaver.cli.arguments import build_parser
from lifesaver.settings.schema import SCHEMA

PAGE = (Path(__file__).parents[2] / "docs/commands.md").read_text("utf-8")


def help_of(capsys, *words):
    with pytest.raises(SystemExit):
        build_parser().parse_args([*words, "--help"])
    return capsys.readouterr().out


def test_the_page_has_every_command_and_flag_and_no_others(capsys):
    commands = re.findall(r"^    ([a-z]+)\b", help_of(capsys), re.M)
    assert "evolve" in commands
    assert [name for name in commands if f"`lifesaver {name}" not in PAGE] == []

    helps = help_of(capsys) + "".join(help_of(capsys, name) for name in commands)
    flags = {flag for line in re.findall(r"^  (-.*?)(?:  |$)", helps, re.M) for flag in re.findall(r"--[\w-]+", line)}
    of_settings = {setting.flag.replace("--", prefix) for setting in SCHEMA.values() for prefix in ("--", "--no-")}
    assert set(re.findall(r"--[a-z][\w-]+", PAGE)) - of_settings == flags - of_settings
