"""A picture forms out of cells in its own colors, stands, and then comes alive and carries its colors away."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from lifesaver.errors import LifesaverError
from lifesaver.paint.cell_image import CellImage
from lifesaver.paint.color.true_colors import true_colors
from lifesaver.rules.families.life_like import CONWAY
from lifesaver.settings.schema import Settings
from lifesaver.show.context import SceneContext
from lifesaver.show.playlist.own_files import OwnFiles
from lifesaver.show.playlist.rotation import NotReadyError, Rotation
from lifesaver.show.scene import Scene, SceneMaker
from lifesaver.show.scenes.pictures.mosaic import mosaic_of
from lifesaver.show.scenes.pictures.reading import pictures_below, read_picture
from lifesaver.show.scenes.pictures.waking import PictureUniverse
from lifesaver.show.text.panes import cells_within, some_pane

ROWS, FEWEST_ROWS, MOST_ROWS = 120, 60, 270  # On a monitor. With fewer, a face could not be recognized.
FORMING, STANDING, WAKING, ALIVE = 5.0, 7.0, 8.0, 16.0  # Seconds.
SLOWEST, FASTEST = 5, 20
FORMS = ("rounded",)
LEAST_GLOW = 0.25  # Of the usual, for a picture that covers much of the screen. More would fog it.
LONGEST_TRAIL = 1.0  # Embers must not linger in a picture that has formed.


def scenes(settings: Settings, random: np.random.Generator) -> SceneMaker:
    if not settings.picture_folder:
        raise LifesaverError("picture_folder is not set")
    listing_random, turn_random = random.spawn(2)
    files: OwnFiles[Path, Image.Image] | None = None

    def next_scene(context: SceneContext) -> Scene:
        nonlocal files
        if files is None:
            listing = pictures_below(settings.picture_folder, listing_random)
            files = OwnFiles(listing, read_picture, Rotation("pictures", context.history, turn_random), context.worker)
        if found := files.take():
            return picture_scene(context, *found)
        if files.is_empty:
            raise LifesaverError(f"there is no picture that can be read in {settings.picture_folder}")
        raise NotReadyError(files.is_ready)

    return next_scene


def picture_scene(context: SceneContext, title: str, picture: Image.Image) -> Scene:
    context = replace(context, leans_at=math.inf)  # A picture is flat.
    settings, pane = context.settings, some_pane(context)
    shorter = min(pane.width, pane.height)
    zoom = settings.cell_size or max(round(shorter / ROWS), 2)
    zoom = max(min(zoom, shorter // FEWEST_ROWS), -(-shorter // MOST_ROWS))
    region = context.region(CONWAY.neighborhood, zoom)
    look = context.look(FORMS)
    mosaic = mosaic_of(
        picture, region.drawn_box, cells_within(context, pane, region, zoom), look.background, context.random
    )

    seconds = FORMING + STANDING + WAKING + ALIVE
    speed = min(max(settings.speed, SLOWEST), FASTEST)
    scale = min((settings.scene_seconds or seconds) / seconds, 1) * speed
    forming, standing, waking = (max(round(part * scale), 2) for part in (FORMING, STANDING, WAKING))
    universe = PictureUniverse(region, mosaic.cells, context.random, forming=forming, standing=standing, waking=waking)
    glow = look.glow * max(1 - 2 * float(mosaic.cells.mean()), LEAST_GLOW)
    look = replace(look, trails=min(look.trails, LONGEST_TRAIL), glow=glow)
    coloring = true_colors(look, mosaic.texels, region.frame)
    image = CellImage(
        region.lattice, look, coloring, world=region.rect, aligned=True
    )  # Exposure would turn white gray.
    return Scene(
        context, title, universe, image, camera=context.centered(region.rect, zoom), speed=speed, longest=seconds
    )
