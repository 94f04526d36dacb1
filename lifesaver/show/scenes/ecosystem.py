"""An ecosystem, spread over the screen with a new seed each time, or shown as it was saved."""

import math
from dataclasses import replace

import numpy as np

from lifesaver.ecosystem.appearance import ecosystem_coloring
from lifesaver.ecosystem.board import EcosystemBoard
from lifesaver.ecosystem.files.collection import about, all_ecosystems, built_in_ecosystems
from lifesaver.ecosystem.files.reading import Ecosystem, load_ecosystem
from lifesaver.ecosystem.fills import RandomFill
from lifesaver.ecosystem.occupants import Occupant
from lifesaver.engine.repeated import Repeated
from lifesaver.errors import LifesaverError
from lifesaver.paint.camera import Camera
from lifesaver.rules.region import Region
from lifesaver.settings.schema import USUAL_DENSITY, Settings
from lifesaver.show.camera.slanting import WHOLE, WIDE
from lifesaver.show.context import SceneContext
from lifesaver.show.endings import DULL_SHARE, Activity, Ending
from lifesaver.show.playlist.rotation import Rotation
from lifesaver.show.scene import Scene, SceneMaker, SkipEntry
from lifesaver.show.scenes.crowded import for_crowded_cells
from lifesaver.show.text.caption import caption
from lifesaver.system.log import log

PACE = 2 / 3  # Whole waves move here, where in a soup only a few cells do.
FEWEST_SEEDS = 10  # For each fill, so that a thumbnail has every species.
REPEATING_SECONDS = 25  # Spirals repeat by nature.
SECONDS_IN_A_MIX = 36  # By then a built-in one has shown all that it does.
MOST_CELLS = 2_500_000  # Enough for a cell size of 1 at 1080p. A cell takes some 50 bytes.
MOST_TILE_CELLS = 2**20  # Fewer, since the picture of such a screen takes much memory too.
LONGEST_TRAIL = 0.5  # Longer ones would pass for a stage of life.


def ecosystem_scene(
    context: SceneContext, name: str, ecosystem: Ecosystem, *, built_in: bool = False, notes: str = ""
) -> Scene:
    """The species of a `built_in` one take their colors from the look. A user's keep their own."""
    context = (for_crowded_cells(context) if built_in else context).slowed_for_depth()
    zoom = context.cell_size if ecosystem.spreads else _zoom_to_fit(context, ecosystem)
    shown, ecosystem_spreads = ecosystem.conditions.region, ecosystem.spreads
    if ecosystem.spreads:
        shown = replace(context.region(shown.neighborhood), wrap=shown.wrap)
        ecosystem = _spread(context, ecosystem, _affordable(shown))
    conditions = ecosystem.conditions
    region = conditions.region
    look = context.look()
    look = replace(look, trails=min(look.trails, LONGEST_TRAIL))
    board = EcosystemBoard(conditions, *ecosystem.start())
    if not board.population:
        raise LifesaverError("nothing lives in it")
    coloring = ecosystem_coloring(conditions, look, follows_look=built_in)
    # Built-in species are named after colors that they do not have here.
    names = [species.name for species in conditions.species]
    credit = f"An ecosystem of {len(names)} species" if built_in else ", ".join(names)
    activity = Activity(board, DULL_SHARE * int(region.usable.sum()))
    is_endless = context.in_depth and ecosystem_spreads and region.wrap
    return Scene(
        context,
        name,
        board,
        context.image(region.lattice, look, coloring, aligned=True),
        camera=context.centered(shown.rect, zoom),
        speed=PACE * context.settings.speed,
        ending=Ending(board, activity, repeating_seconds=REPEATING_SECONDS),
        captions=caption(context, name, credit, notes),
        longest=SECONDS_IN_A_MIX if built_in and context.is_in_a_mix else math.inf,
        view=Repeated(board, board.box, region.edge_shift, board.states) if region != shown or is_endless else board,
        stance=WIDE if is_endless else WHOLE,
        is_busy=True,
    )


def _affordable(region: Region) -> Region:
    """The region itself, or a tile to repeat over it."""
    cells = region.width * region.height
    if cells <= MOST_CELLS:
        return region
    repeats = math.ceil(math.sqrt(cells / MOST_TILE_CELLS))
    width = region.width // repeats // 2 * 2  # Hexagons mesh only across an even width.
    return replace(region, width=width, height=region.height // repeats, wrap=True)


def _spread(context: SceneContext, ecosystem: Ecosystem, region: Region) -> Ecosystem:
    old = ecosystem.conditions
    conditions = replace(old, region=region, seed=int(context.random.integers(2**48)))
    share = (context.settings.density or USUAL_DENSITY) / 100 / len(old.species)
    soup = [RandomFill(share, Occupant(species=index)) for index in range(len(old.species))]
    least = min(FEWEST_SEEDS / (region.width * region.height), 0.1)
    fills = [
        replace(fill, probability=max(fill.probability, least))
        for fill in ecosystem.fills
        if isinstance(fill, RandomFill) and fill.probability
    ]
    return Ecosystem(conditions, fills or soup)


def _zoom_to_fit(context: SceneContext, ecosystem: Ecosystem) -> int:
    region = ecosystem.conditions.region
    largest = context.settings.cell_size or 4 * context.cell_size
    zoom = int(Camera.fitting(region.rect, context.area, largest).zoom)
    if not zoom:
        raise LifesaverError(f"its {region.width}×{region.height} cells do not fit on this screen")
    return zoom


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    skipped = {name.casefold() for name in settings.skip_ecosystems}
    found = all_ecosystems(settings.ecosystem_folder)
    folders = {name: folder for name, folder in found.items() if name.casefold() not in skipped}

    def next_scene(context: SceneContext) -> Scene:
        rotation = Rotation("ecosystems", context.history, random)
        while folders:
            name = rotation.take(dict.fromkeys(folders, True), calm=context.calm)
            try:
                built_in = folders[name] == built_in_ecosystems().get(name)
                ecosystem, notes = load_ecosystem(folders[name]), about(folders[name])
                scene = ecosystem_scene(context, name, ecosystem, built_in=built_in, notes=notes)
                scene.skip_entry = SkipEntry("skip_ecosystems", name)
                return scene
            except LifesaverError as error:
                del folders[name]
                log.warning("passing over the ecosystem %s: %s", name, error)
        raise LifesaverError("no ecosystem is left to show; check skip_ecosystems and ecosystem_folder")

    return next_scene
