"""Named rules, each with the start at which it looks its best. The show tours those that have a description."""

from dataclasses import dataclass
from typing import Any

from lifesaver.rules.parsing import parse_rule
from lifesaver.rules.rule import Rule


@dataclass(frozen=True)
class RuleStart:
    name: str
    spelling: str
    soups: str  # The kinds of soup that suit it, with spaces between.
    density: float
    speed: float
    form: str = "random"
    description: str = ""
    rows: int = 90  # On the screen, at the usual zoom.
    seconds: float = 32
    busy: bool = False
    crowded: bool = False  # Whether cells cover much of the screen.
    close_ups: bool = False  # Whether single cells are worth a close look.

    @property
    def rule(self) -> Rule:
        return parse_rule(self.spelling)

    def settings(self) -> dict[str, Any]:
        """The settings that give this start. Aging is off, since it would eat holes in what these rules build."""
        soups = tuple(self.soups.split())
        return {
            "rule": self.rule,
            "soups": soups,
            "density": self.density,
            "speed": self.speed,
            "form": self.form,
            "max_age": 0,
        }


# fmt: off
_STARTS = (
    RuleStart("Anneal", "B4678/S35678", "random mirrored", 50, 10, "liquid",
        "Specks melt together into smooth, shrinking pools.", crowded=True),
    RuleStart("Maze", "B3/S12345", "seeds", 45, 6, "rounded",
        "Corridors spread out from a few seeds until they meet.", seconds=25, crowded=True),
    RuleStart("Mazectric", "B3/S1234", "seeds", 45, 6, "solid",
        "A maze with long, straight halls.", seconds=25, crowded=True),
    RuleStart("Day & Night", "B3678/S34678", "random rotated", 49, 10, "liquid",
        "Continents of light and of dark, with restless coasts.", crowded=True),
    RuleStart("Diamoeba", "B35678/S5678", "islands", 59, 12, "liquid",
        "Great diamonds whose edges never keep still."),
    RuleStart("Morley", "B368/S245", "random", 40, 5, "rounded",
        "A froth that thins out and leaves small, slow ships.", seconds=20, close_ups=True),
    RuleStart("HighLife", "B36/S23", "mirrored rotated", 35, 10, "rounded",
        "Much like Life, with a small shape that copies itself.", close_ups=True),
    RuleStart("Coral", "B3/S45678", "random", 33, 8, "liquid",
        "Reefs creep outward from the few spots that take hold.", crowded=True),
    RuleStart("Seeds", "B2/S", "seeds", 35, 3, "rounded",
        "Every cell dies at once, and yet a few sparks fill the sky.", seconds=16, busy=True, crowded=True),
    RuleStart("Replicator", "B1357/S1357", "seeds", 40, 2, "rounded",
        "Every shape turns into eight copies of itself.", seconds=20, busy=True, crowded=True),
    RuleStart("Life without Death", "B3/S012345678", "seeds", 40, 5, "circle",
        "Blots of ink spread, and send out ladders.", seconds=25, crowded=True),
    RuleStart("2x2", "B36/S125", "mirrored", 35, 8, "solid",
        "A fine static that slowly clears.", busy=True, crowded=True),
    RuleStart("Amoeba", "B357/S1358", "islands", 40, 10, "circle",
        "Seething blobs that reach out and draw back.", busy=True, close_ups=True),
    RuleStart("Walled Cities", "B45678/S2345", "random", 19, 8, "rounded",
        "Busy towns, each inside a wall.", seconds=25, close_ups=True),
    RuleStart("Assimilation", "B345/S4567", "random", 17, 6, "rounded",
        "Crystals swallow their neighbors and harden into diamonds.", seconds=20, close_ups=True),
    RuleStart("Coagulations", "B378/S235678", "bursts", 45, 3, "liquid",
        "A froth spreads, and clots form behind it.", seconds=20, busy=True, crowded=True),
    RuleStart("Stains", "B3678/S235678", "random", 8, 5, "liquid",
        "Drops soak outward and dry with ragged edges.", seconds=22, crowded=True),
    RuleStart("Land Rush", "B35/S234578", "seeds", 45, 5, "solid",
        "Settlers race outward and plow the land into fields.", seconds=25, crowded=True),
    RuleStart("Hexagonal Life", "B2/S34H", "random", 30, 5, "rounded",
        "Life on a honeycomb, which settles into small spinners.", rows=50, seconds=20),
    RuleStart("Just Friends", "B2-a/S12", "random", 20, 5, "circle",
        "Thin threads, with small gliders darting among them.", rows=50, seconds=16),
    RuleStart("tlife", "B3/S2-i34q", "mirrored", 35, 6, "rounded",
        "A gentler Life, in which T shapes fly.", rows=60, seconds=22, close_ups=True),
    RuleStart("Salad", "B2i34c/S2-i3", "rotated mirrored", 30, 6, "liquid",
        "Curls toss about and fling off small ships.", rows=60, seconds=22, close_ups=True),
    RuleStart("Brian's Brain", "/2/3", "random rotated", 20, 8, "liquid",
        "Swarms of ships stream in all four directions.", rows=70, seconds=25, busy=True),
    RuleStart("Star Wars", "345/2/4", "random mirrored", 30, 8, "liquid",
        "Fleets and bolts of light fly among fixed stations.", rows=70, seconds=25, busy=True),
    RuleStart("Frogs", "12/34/3", "random", 30, 8, "circle",
        "Little hoppers scatter from a crowded pond.", rows=60, seconds=25),
    RuleStart("Spirals", "2/234/5", "random", 12, 6, "solid",
        "Square waves wind out of their centers and lock together.", seconds=25, busy=True, crowded=True),
    RuleStart("Lava", "12345/45678/8", "random", 14, 6, "liquid",
        "Pools of molten rock swell and run together.", seconds=22, busy=True, close_ups=True),
    RuleStart("Bloomerang", "234/34678/24", "mirrored", 35, 10, "circle",
        "Slow, round waves fold into a kaleidoscope.", busy=True, crowded=True),
    RuleStart("Fireworks", "2/13/21", "bursts", 40, 5, "circle",
        "Shells burst and leave long, fading trails.", seconds=22, busy=True, crowded=True),
    RuleStart("Faders", "2/2/25", "random", 6, 10, "solid",
        "Ferns of light sweep by and fade.", busy=True),
    RuleStart("BelZhab", "23/23/8", "bursts", 40, 6, "circle",
        "Curling waves, like those of a chemical clock.", seconds=25, busy=True, crowded=True),
    RuleStart("Worms", "3467/25/6", "random", 20, 11, "liquid",
        "A few wrigglers breed until they cover the ground.", seconds=30, busy=True, close_ups=True),
    RuleStart("Xtasy", "1456/2356/16", "seeds", 40, 7, "rounded",
        "Diamond ripples cross and weave.", seconds=28, busy=True, crowded=True),
    RuleStart("Prairie on Fire", "345/34/6", "random", 20, 9, "liquid",
        "Lines of flame wander over dry grass.", busy=True, crowded=True),
    RuleStart("SediMental", "45678/25678/4", "random mirrored", 30, 10, "rounded",
        "Islands build up, and ships trade between them."),
    RuleStart("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", "random", 45, 6, "liquid",
        "Soft membranes pinch off into swimming bugs.", rows=135, seconds=22),
    RuleStart("Majority", "R4,C0,M1,S41..81,B41..81,NM", "random mirrored", 50, 2, "liquid",
        "Each cell sides with most of its neighbors, and the borders straighten.", rows=135, seconds=18, crowded=True),
    RuleStart("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "seeds", 100, 1.5, "liquid",
        "Discs of lace swell until they touch.", rows=135, seconds=20, busy=True, crowded=True),
    RuleStart("Globe", "R8,C0,M0,S163..223,B74..252,NM", "islands", 42, 5, "liquid",
        "Planets with swirling weather grow into one storm.", rows=135, seconds=22, busy=True, crowded=True),
    # These are offered by name, and would be empty or mere noise from the usual start.
    RuleStart("34 Life", "34 Life", "bursts", 35, 6),
    RuleStart("Serviettes", "Serviettes", "seeds", 40, 2),
    RuleStart("Snowflakes", "Snowflakes", "mirrored rotated", 35, 10),
    RuleStart("Bugsmovie", "Bugsmovie", "mirrored islands", 45, 4),
    RuleStart("Modern Art", "Modern Art", "seeds", 10, 10),
)
# fmt: on

RULE_STARTS = {start.name: start for start in _STARTS}
TOURED = {name: start for name, start in RULE_STARTS.items() if start.description}
