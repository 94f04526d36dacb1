"""The list of rule families, and reading a rule of any of them."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from lifesaver.engine.topology import Topology, parse_topology
from lifesaver.errors import LifesaverError
from lifesaver.rules.aliases import ALIASES
from lifesaver.rules.families import generations, isotropic, larger_than_life, life_like, map_rule, wolfram
from lifesaver.rules.rule import Rule, RuleError

LONGEST_SPELLING = 2000


class Family(NamedTuple):
    parse: Callable[[str], Rule | None]  # Gives None for another family's spelling, and raises for a fault in its own.
    named: Mapping[str, str] = {}


# Each is asked in turn.
FAMILIES = (
    Family(generations.parse, generations.NAMED),
    Family(life_like.parse, life_like.NAMED),
    Family(isotropic.parse, isotropic.NAMED),
    Family(map_rule.parse),
    Family(larger_than_life.parse, larger_than_life.NAMED),
    Family(wolfram.parse),
)

# What Golly or LifeViewer spells much like one of the families. None of them has such a spelling.
_NOT_RUN = {
    r"(?!map).*investigator": "Golly's Investigator states are not supported",
    r"b?[0-9xyz]*[/_s][0-9xyzbscg/_]*l[eviobr]?|r[0-9].*,nl": "rules on triangles are not supported",
    r"jvn29|nobili32|hutton32": "Golly runs von Neumann's rules by an algorithm of their own, which is not supported",
}

NAMED_RULES = life_like.NAMED | {name: spelling for family in FAMILIES for name, spelling in family.named.items()}
TABLE_NAMES = "WireWorld", "Langtons-Ant", "Langtons-Loops", "LifeHistory"  # They suit patterns, and not soups.


def _name_key(name: str) -> str:
    return re.sub(r"[-\s_'\u2019]", "", name).lower().replace("&", "and").replace("×", "x")


_BY_NAME = {_name_key(name): spelling for name, spelling in (ALIASES | NAMED_RULES).items()}


def parse_rule(text: str) -> Rule:
    """The rule that has this name, such as Life, or any family's spelling, or else the name of a rule table."""
    if len(text.strip()) > LONGEST_SPELLING:
        raise RuleError(text, f"it is past the limit of {LONGEST_SPELLING:,} letters")
    name, key = "".join(text.split()), _name_key(text)
    # Golly knows none of these names but Life, so there a file may well have one.
    if key in _BY_NAME and key != "life" and (table := _table_with_pattern(name)):
        return table
    spelled, fault = _BY_NAME.get(key, name), ""
    try:
        if rule := _of_a_family(spelled):
            return rule
    except RuleError as error:
        fault = error.cause
    from lifesaver.rules.tables import lookup  # The usual start does without the tables' many modules.

    if table := lookup.came_with_pattern(name) or lookup.installed(name):
        return table
    if fault and (place := lookup.where_to_put(name)):
        fault += f"; if it is a rule table, {place}"
    raise RuleError(text, fault or _why_unknown(spelled))  # In the user's own spelling.


def _table_with_pattern(name: str) -> Rule | None:
    from lifesaver.rules.tables import lookup

    return lookup.came_with_pattern(name)


def _of_a_family(spelled: str) -> Rule | None:
    for spelling, cause in _NOT_RUN.items():
        if re.fullmatch(spelling, spelled, re.IGNORECASE):
            raise RuleError(spelled, cause)
    if rule := _history(spelled):
        return rule
    return next(filter(None, (family.parse(spelled) for family in FAMILIES)), None)


def _history(spelled: str) -> Rule | None:
    found = re.fullmatch("(.+?)(?:history)+", spelled, re.IGNORECASE)
    base = _of_a_family(_BY_NAME.get(_name_key(found[1]), found[1])) if found else None
    if not base:
        return None
    from lifesaver.rules.tables.history import history_of

    return history_of(base)


def _why_unknown(spelled: str) -> str:
    """Point at the first letter that no rule could have there, if it starts like one."""
    from lifesaver.rules.tables import lookup

    advice = "spell it like B3/S23, B2-a/S12, B2/S34H, 345/2/4 or R5,C0,M1,S34..58,B34..45,NM"
    if ":" in spelled:
        return "a board's size and edges cannot be given here; leave out the colon and what follows it"
    if place := lookup.where_to_put(spelled):
        advice = f"{place}, or {advice}"
    for length in range(min(len(spelled), 200) - 1, 1, -1):
        if _is_rule(spelled[:length]):
            return f"{spelled[length:][:20]!r} cannot follow {spelled[:length]!r}; {advice}"
    if spelled[:1].isalpha() and "/" not in spelled:
        return f"no rule has that name; {advice}"
    return advice


def _is_rule(spelled: str) -> bool:
    try:
        return any(family.parse(spelled) for family in FAMILIES)
    except RuleError:
        return False


def parse_bounded_rule(text: str) -> tuple[Rule, Topology | None]:
    """A rule that may end in a topology, such as `:T30,20` for a torus."""
    name, colon, suffix = text.partition(":")
    rule = parse_rule(name)
    if not colon:
        return rule, None
    try:
        return rule, rule.fitted(parse_topology(suffix))
    except LifesaverError as error:
        raise RuleError(text, str(error)) from None
