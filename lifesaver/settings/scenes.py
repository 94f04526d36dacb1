"""The kinds of scene. Each has a module in show/scenes, whose `scenes(settings, random)` gives a SceneMaker."""

from typing import NamedTuple


class SceneKind(NamedTuple):
    module: str
    label: str
    description: str
    share: float  # Of the turns.
    settings: tuple[str, ...] = ()  # Those that only some scenes follow.
    rest_seconds: float = 0  # From one start to the next.
    suits_thumbnails: bool = True
    needs_depth: bool = False
    first_due: tuple[float, float] = (0.1, 1)  # The earliest and the latest, as shares of its usual wait.
    needs: str = ""  # A setting without which it has no turns.


# fmt: off
SCENE_KINDS = {
    # A soup opens the show, since it is the quickest to start.
    "soup": SceneKind("soup.soups", "Random starts", "Scattered cells sort themselves out.", 4, ("rule",),
        first_due=(0, 0)),
    "patterns": SceneKind("patterns.picker", "Patterns", "Famous machines and ships, and your own.", 8,
        ("skip_patterns", "captions")),
    "text": SceneKind("text", "Message", "Your words, made of cells, burst into life.", 0.8,
        ("rule", "text", "hold_seconds")),
    "clock": SceneKind("clock", "Clock", "The time, made of cells, bursts into life.", 0.8, ("rule", "clock_format")),
    "ecosystem": SceneKind("ecosystem", "Ecosystems", "Species hunt, breed and poison each other.", 1.5,
        ("skip_ecosystems",)),
    "rules": SceneKind("rules", "Rule tour", "Other rules grow mazes, coral and sparks.", 5, ("skip_rules",)),
    "pictures": SceneKind("pictures.picture", "Pictures", "Your photos and logos form out of cells, and come alive.", 4,
        ("picture_folder",), needs="picture_folder", first_due=(0.1, 0.5)),
    "towers": SceneKind("towers", "Towers of time", "Each generation lies on the one before.", 2, needs_depth=True,
        first_due=(0.1, 0.5)),
    "life-in-life": SceneKind("giants.life_in_life", "Life in Life", "Zoom out to Life that is built out of Life.", 0.7,
        rest_seconds=900, suits_thumbnails=False, first_due=(0.15, 0.3)),
}
# fmt: on


def scenes_following(setting: str) -> tuple[str, ...]:
    return tuple(name for name, kind in SCENE_KINDS.items() if setting in kind.settings)
