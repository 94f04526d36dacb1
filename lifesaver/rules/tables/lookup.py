"""From a name to a rule table: one that came with the pattern, the user's, a built-in one, or Golly's."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from lifesaver.errors import LifesaverError
from lifesaver.rules.rule import Rule, RuleError
from lifesaver.rules.tables import turmites
from lifesaver.rules.tables.loops import langtons_loops
from lifesaver.rules.tables.rule_file import HEADING, read_rule_file
from lifesaver.rules.tables.shelves import RuleText, Shelf, golly_shelves, nearby_shelves, own_folder, user_shelves
from lifesaver.rules.tables.table_rule import TableRule
from lifesaver.rules.tables.wireworld import wireworld

_FILE_NAME = re.compile(r"\w[\w.+'()&!-]{0,199}")
_BUILT_IN: dict[str, Callable[[], TableRule]] = {
    "wireworld": wireworld,
    "langtonsant": partial(turmites.ant, "RL"),
    "langtonsloop": langtons_loops,
    "langtonsloops": langtons_loops,
}


def came_with_pattern(name: str) -> TableRule | None:
    source = _first_on(nearby_shelves(), name)
    if not source:
        return None
    stated = HEADING.findall(source.text)
    rule = _read(name, source)
    text = source.text if stated == [rule.name] else f"@RULE {rule}\n{HEADING.sub('', source.text)}"
    return replace(rule, carried=text[text.index("@RULE") :].strip(), is_embedded=source.is_embedded)


def shelf_of(rule: Rule) -> Shelf:
    """One that holds just this rule, if it came with a pattern."""
    if not isinstance(rule, TableRule) or not rule.carried:
        return lambda _: None
    return {rule.name: RuleText(rule.name, rule.carried, is_embedded=rule.is_embedded)}.get


def installed(name: str) -> TableRule | None:
    if source := _first_on(user_shelves(), name):
        return _read(name, source)
    if make := _BUILT_IN.get(re.sub(r"[-_'\u2019]", "", name).lower()):
        return make()
    if turmite := turmites.parse(name):
        return turmite
    source = _first_on(golly_shelves(), name)
    return source and _read(name, source)


def where_to_put(name: str) -> str:
    if not _FILE_NAME.fullmatch(name):
        return ""
    return f"put {name}.rule beside the pattern, in {own_folder()} or in rule_folder"


def _first_on(shelves: Iterable[Shelf], name: str) -> RuleText | None:
    if not _FILE_NAME.fullmatch(name):
        return None
    try:
        return next(filter(None, (shelf(name) for shelf in shelves)), None)
    except LifesaverError as error:
        raise RuleError(name, str(error)) from error


def _read(name: str, source: RuleText) -> TableRule:
    try:
        return read_rule_file(name, source)
    except LifesaverError as error:
        raise RuleError(name, str(error)) from error
