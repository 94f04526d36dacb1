import re
from pathlib import Path

import pytest

from lifesaver import __version__
from lifesaver.settings.kinds import Text
from lifesaver.settings.layers import preset_names
from lifesaver.settings.schema import SCHEMA

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def settings_table():
    def row(setting):
        default = setting.kind.format(setting.default)
        values = "" if isinstance(setting.kind, Text) else setting.kind.allowed
        cells = setting.section, f"`{setting.name}`", default and f"`{default}`", values, setting.help
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return "\n".join(["| Section | Name | Default | Values | Meaning |", "|---" * 5 + "|", *map(row, SCHEMA.values())])


def test_the_settings_page_follows_the_schema():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    assert settings_table() in page
    assert [name for name in preset_names() if f"`{name}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_name_headings_that_exist(page):
    def anchors(target):
        headings = re.findall(r"^#+ (.+)", (page.parent / target).read_text("utf-8"), re.M)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text("utf-8"))
    assert [(target, anchor) for target, anchor in links if anchor not in anchors(target or page.name)] == []


def test_the_changelog_opens_with_this_version():
    assert re.findall(r"^## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)[0] == __version__
