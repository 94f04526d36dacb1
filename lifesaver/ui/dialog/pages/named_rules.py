"""The rules that can be picked by name, and the settings that each brings along."""

from functools import cache

from lifesaver.rules.parsing import NAMED_RULES, parse_rule
from lifesaver.rules.rule import Rule
from lifesaver.settings.schema import SCHEMA
from lifesaver.show.scenes.rule_starts import RULE_STARTS
from lifesaver.ui.dialog.draft import Draft

START_SETTINGS = ("density", "speed", "soups", "max_age", "form")


@cache
def rules_by_name() -> dict[str, Rule]:
    rules = {name: parse_rule(spelling) for name, spelling in NAMED_RULES.items()}
    return rules | {name: start.rule for name, start in RULE_STARTS.items()}


def choose_rule(draft: Draft, name: str) -> None:
    """A rule brings the start that suits it, and does not keep that of the rule before."""
    usual = {setting: SCHEMA[setting].default for setting in START_SETTINGS}
    own = RULE_STARTS[name].settings() if name in RULE_STARTS else {}
    values = {**usual, **own, "rule": rules_by_name()[name]}
    values["soups"] = SCHEMA["soups"].kind.parse(" ".join(values["soups"]))  # In the order in which they are read.
    own_form = draft.settings.form if _form_is_the_users(draft) else None
    draft.update(values)
    if own_form:
        draft.enter("form", own_form)  # As if chosen again, since this rule may bring the same.


def _form_is_the_users(draft: Draft) -> bool:
    """Or else the form is the default, or came with the present rule."""
    brought = [start.form for start in RULE_STARTS.values() if start.rule == draft.settings.rule]
    return draft.settings.form not in (SCHEMA["form"].default, *([] if draft.was_entered("form") else brought))
