"""Rule files within a pattern's file: as they are, as LifeViewer has them, or in macrocell as comments."""

import re

from lifesaver.errors import LifesaverError
from lifesaver.rules.rule import Rule
from lifesaver.rules.tables.shelves import RuleText
from lifesaver.rules.tables.table_rule import TableRule

COMMENT = "#@"
MOST_RULES = 100
_START = re.compile(rf"^({COMMENT} )?[^\S\n]*+@RULE[^\S\n]++(\S+)", re.MULTILINE)
_NEXT_RULE = re.compile(r"^[^\S\n]*+@RULE\s", re.MULTILINE)
_END = re.compile(r"^[^\S\n]*+(?:@RULE\s|x *= *[0-9]++ *, *y *= *[0-9]++ *, *rule *=)", re.MULTILINE)
_END_OF_COMMENTS = re.compile(rf"^(?!{COMMENT})|^{COMMENT} @RULE\s", re.MULTILINE)
_END_OF_RLE = re.compile(r"^[^#\n!]*+!", re.MULTILINE)


def split_off(text: str) -> tuple[str, dict[str, RuleText]]:
    """The text with empty lines in place of its rules, and those by their names in lower case."""
    rules: dict[str, RuleText] = {}
    parts, start, line, has_pattern = list[str](), 0, 1, False
    while text.find("@RULE", start) >= 0 and (found := _START.search(text, start)):
        if len(parts) > 2 * MOST_RULES:
            raise LifesaverError(f"its rules are past the limit of {MOST_RULES} in one file")
        has_pattern = has_pattern or bool(_END_OF_RLE.search(text, start, found.start()))  # Notes may quote another.
        end = (_END_OF_COMMENTS if found[1] else _NEXT_RULE if has_pattern else _END).search(text, found.end())
        before, rule = text[start : found.start()], text[found.start() : end.start() if end else len(text)]
        line += before.count("\n")
        plain = re.sub(rf"(?m)^{COMMENT} ?", "", rule) if found[1] else rule
        rules.setdefault(found[2].lower(), RuleText("its @RULE", plain, line, is_embedded=True))
        parts += before, "\n" * rule.count("\n")
        start, line = found.start() + len(rule), line + rule.count("\n")
    return "".join([*parts, text[start:]]) if parts else text, rules


def carried_lines(rule: Rule) -> list[str]:
    """The lines of a rule that must be saved with its pattern."""
    return rule.carried.split("\n") if isinstance(rule, TableRule) and rule.carried else []
