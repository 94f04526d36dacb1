"""The laws of an ecosystem: its fate, its species and who eats whom."""

import unicodedata
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np

from lifesaver.ecosystem import kernels
from lifesaver.ecosystem.kernels import KINDS, STAGE_SLOTS, Ints
from lifesaver.errors import LifesaverError
from lifesaver.rules.neighborhood import Neighborhood
from lifesaver.rules.region import Region

STATES = ("empty", "inhabited", "poisoned", "deserted", "unlivable")
SEXES = ("none", "female", "male", "hermaphrodite")
STAGES = ("egg", "larva", "pupa", "adult", "old")
ACTIVE_STAGES = (kernels.LARVA, kernels.ADULT, kernels.OLD)
UNLIMITED = -1
LONGEST = 1_000_000
MOST_SPECIES = 16
MOST_CELLS = 2**24  # A cell takes eight bytes here, several times over.
SPECIES_COLORS = (
    "#3ee6a0", "#ff5d8f", "#45b3ff", "#ffc83d", "#ff8a3d", "#38e8e0", "#f06bff", "#b8f03d",
    "#ff5252", "#7d8cff", "#ffe9a8", "#2fbf71", "#d9538c", "#9be3ff", "#e0a070", "#d8b8ff",
)  # fmt: skip


@dataclass(frozen=True)
class Species:
    name: str = "Life"
    color: str = SPECIES_COLORS[0]
    two_sexes: bool = False
    lifetimes: tuple[int, ...] = (0, 0, 0, UNLIMITED, 0)
    intoxication: int = 0

    def __post_init__(self) -> None:
        has_controls = any(unicodedata.category(character) in ("Cc", "Cs") for character in self.name)
        if has_controls or not 1 <= len(self.name) <= 100:
            raise LifesaverError("a species' name should be one line of 1 to 100 characters")
        if not self.stages:
            raise LifesaverError(f"{self.name!r} skips every stage; give one of them a lifetime")

    @property
    def stages(self) -> list[int]:
        return [stage for stage, lifetime in enumerate(self.lifetimes) if lifetime]


@dataclass(frozen=True)
class Link:
    """Species by their index. A stage of None means any."""

    predator: int
    predator_stage: int | None
    prey: int
    prey_stage: int | None
    takes_cell: bool = False


@dataclass(frozen=True)
class Fate:
    birth: frozenset[int] = frozenset({3})
    death: frozenset[int] = frozenset({0, 1, 4, 5, 6, 7, 8})

    def impossibilities(self, neighborhood: Neighborhood) -> list[str]:
        most = len(neighborhood.offsets)
        found = []
        if 0 in self.birth:
            found.append("birth on 0 neighbors is impossible: there would be no parent")
        for name, counts in ("birth", self.birth), ("death", self.death):
            if beyond := sorted(count for count in counts if count > most):
                found.append(f"{name} on {_listed(beyond)} neighbors is impossible: a cell here has only {most}")
        return found

    def remarks(self, neighborhood: Neighborhood) -> list[str]:
        """What is allowed, but may not be meant."""
        found = []
        if not self.birth:
            found.append("nothing is ever born in an empty cell")
        if both := sorted(self.birth & self.death):
            found.append(f"birth and death conflict on {_listed(both)}: a newborn dies unless its neighbors change")
        if self.death >= set(range(len(neighborhood.offsets) + 1)):
            found.append("every organism dies after one generation")
        if not self.death:
            found.append("no organism dies of loneliness or crowding")
        return found

    def within(self, neighborhood: Neighborhood) -> "Fate":
        possible = set(range(len(neighborhood.offsets) + 1))
        return Fate(self.birth & possible, self.death & possible)

    def widened(self, neighborhood: Neighborhood, earlier: "Fate | None") -> "Fate":
        """With the counts beyond this grid's too: as they were `earlier`, or else as deadly as the highest is."""
        most = len(neighborhood.offsets)
        beyond = frozenset(range(most + 1, len(Neighborhood.MOORE.offsets) + 1))
        earlier = earlier or Fate(frozenset(), beyond if most in self.death else frozenset())
        return Fate(self.birth | earlier.birth & beyond, self.death | earlier.death & beyond)


def _listed(counts: list[int]) -> str:
    return ", ".join(map(str, counts))


@dataclass(frozen=True)
class Conditions:
    region: Region = field(default_factory=lambda: Region(Neighborhood.MOORE, 101, 101))
    fate: Fate = Fate()
    species: tuple[Species, ...] = (Species(),)
    links: tuple[Link, ...] = ()
    seed: int = 0
    cell_size: int = 8

    def __post_init__(self) -> None:
        check_species(self.species)

    def index_of(self, name: str) -> int:
        keys = [name_key(species.name) for species in self.species]
        if name_key(name) not in keys:
            raise LifesaverError(f"{name!r} is not among the species: {', '.join(s.name for s in self.species)}")
        return keys.index(name_key(name))

    def with_species(self, species: tuple[Species, ...]) -> tuple["Conditions", dict[int, int]]:
        """Other species, and the new index of each old one that remains. Links follow their names."""
        keys = [name_key(each.name) for each in species]
        old_keys = [name_key(each.name) for each in self.species]
        moves = {index: keys.index(key) for index, key in enumerate(old_keys) if key in keys}
        kept = (link for link in self.links if link.predator in moves and link.prey in moves)
        links = tuple(replace(link, predator=moves[link.predator], prey=moves[link.prey]) for link in kept)
        return replace(self, species=species, links=links), moves

    def with_one_changed(self, index: int, species: Species) -> "Conditions":
        return replace(self, species=(*self.species[:index], species, *self.species[index + 1 :]))

    def traits(self) -> Ints:
        table = np.zeros(5 * KINDS, np.int32)
        for index, species in enumerate(self.species):
            first = index * STAGE_SLOTS
            for stage, lifetime in enumerate(species.lifetimes):
                kind = first + stage
                table[kernels.LIFETIME + kind] = max(lifetime, 0)
                table[kernels.NEXT_KIND + kind] = next((first + s for s in species.stages if s > stage), -1)
                table[kernels.FIRST_KIND + kind] = first + species.stages[0]
                table[kernels.TWO_SEXES + kind] = species.two_sexes
                table[kernels.INTOXICATION + kind] = species.intoxication
        return table

    def diet(self) -> Ints:
        """Indexed [prey's kind, predator's kind]. A later link overrides an earlier one."""
        table = np.zeros((KINDS, KINDS), np.int32)
        for link in self.links:
            outcome = kernels.TAKES_CELL if link.takes_cell else kernels.EATS
            hunting_stages = [stage for stage in ACTIVE_STAGES if link.predator_stage in (None, stage)]
            hunted_stages = [stage for stage in range(len(STAGES)) if link.prey_stage in (None, stage)]
            for hunting, hunted in product(hunting_stages, hunted_stages):
                table[link.prey * STAGE_SLOTS + hunted, link.predator * STAGE_SLOTS + hunting] = outcome
        return table


def name_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def check_species(species: tuple[Species, ...]) -> None:
    if not 1 <= len(species) <= MOST_SPECIES:
        raise LifesaverError(f"an ecosystem has 1 to {MOST_SPECIES} species")
    if len({name_key(each.name) for each in species}) < len(species):
        raise LifesaverError("two species have the same name")


def check_ecosystem_size(region: Region) -> None:
    if region.width * region.height > MOST_CELLS:
        raise LifesaverError(f"{region.width:,}×{region.height:,} is past the limit of 2^24 cells for an ecosystem")
