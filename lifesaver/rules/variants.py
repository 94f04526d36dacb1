"""Rules that the settings make from another, by changing its counts or its decay.

They go by the rule's spelling, so a family that has neither needs to know nothing of them. The other families
are imported only when needed, since most starts have no variant.
"""

from dataclasses import replace

from lifesaver.rules.families.life_like import LifeLike
from lifesaver.rules.families.life_like import parse as parse_life_like
from lifesaver.rules.families.nine_cells import Counts, NineCellRule
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.rule import Rule


def without_decay(rule: Rule) -> NineCellRule | None:
    """The births and survivals of a rule that Generations can build on, or has built on."""
    from lifesaver.rules.families import generations

    return generations.base_in(str(rule))


def with_states(rule: Rule, states: int) -> Rule:
    """The same births and survivals with so many states. Under a rule of two, no cell decays."""
    from lifesaver.rules.families import generations, larger_than_life

    if base := without_decay(rule):
        return generations.decaying(base, states)
    wide = larger_than_life.parse(str(rule))
    return replace(wide, states=states) if wide else rule


def counts_in(rule: Rule) -> tuple[Counts, Counts] | None:
    """The numbers of nearest neighbors for birth and for survival, if the rule goes by those alone."""
    counted = parse_life_like(str(without_decay(rule) or ""))
    return (counted.birth, counted.survival) if counted else None


def with_counts(rule: Rule, birth: Counts, survival: Counts, neighborhood: Neighborhood) -> Rule:
    """The rule of these counts under which cells take as long to decay."""
    from lifesaver.rules.families import generations

    states = rule.states if rule.colors.decays else 2
    return generations.decaying(LifeLike(birth, survival, neighborhood), states)


def numbers_in(rule: Rule) -> tuple[int, int, int] | None:
    """The rule as (lonely, birth, crowd), if three numbers can say it."""
    birth, survival = counts_in(rule) or (frozenset(), frozenset())
    if len(birth) != 1 or 0 in birth or not survival:
        return None
    lonely, crowd = min(survival), max(survival)
    return (lonely, min(birth), crowd) if len(survival) == crowd - lonely + 1 else None


def with_numbers(rule: Rule, lonely: int | None = None, birth: int | None = None, crowd: int | None = None) -> Rule:
    """The rule with those of the three classic numbers that are given, if it goes by counts at all."""
    if (lonely, birth, crowd) == (None, None, None) or not (counts := counts_in(rule)):
        return rule
    births, survival = counts
    if birth is not None:
        births = frozenset({birth})
    if lonely is not None or crowd is not None:
        survival = _with_ends(survival, lonely, crowd, len(rule.neighborhood.offsets))
    return with_counts(rule, births, survival, rule.neighborhood)


def _with_ends(survival: Counts, lonely: int | None, crowd: int | None, most: int) -> Counts:
    """One number alone moves one end, and leaves the gaps that the counts have between their ends."""
    lowest, highest = min(survival, default=0), max(survival, default=most)
    gaps = set(range(lowest, highest)) - survival if survival and None in (lonely, crowd) else set()
    lowest = lowest if lonely is None else lonely
    highest = highest if crowd is None else min(crowd, most)
    return frozenset(range(lowest, highest + 1)) - gaps
