"""The pictures in the bundles: the thumbnails, painted by the show itself, and the app's icon."""

from pathlib import Path

from PIL import Image

from lifesaver.errors import LifesaverError
from lifesaver.hosts.render import render
from lifesaver.jit import prepare_kernels
from lifesaver.paint.stills.emblem import emblem
from lifesaver.settings.schema import SCENES, Settings
from lifesaver.show.program import Program
from lifesaver.system.log import log

THUMBNAIL_SCALES = {"thumbnail.png": 1, "thumbnail@2x.png": 2}
THUMBNAIL_SIZE = (90, 58)
ICON_SIZE, ICON_MARGIN = 1024, 100  # Apple's grid leaves this much room round an icon's tile.


def write_thumbnails(folder: Path) -> None:
    try:
        prepare_kernels(wait=True)
        for name, scale in THUMBNAIL_SCALES.items():
            settings = Settings(cell_size=4 * scale, palette="aurora", scenes=SCENES[:1], soups=("random",))
            size = THUMBNAIL_SIZE[0] * scale, THUMBNAIL_SIZE[1] * scale
            render(Program(settings, seed=3), folder / name, size, 1, every=None, fps=20, progress=lambda _: None)
    except LifesaverError as error:  # macOS then shows a picture of its own.
        log.warning("the saver gets no thumbnail: %s", error)


def write_icon(path: Path) -> None:
    icon = Image.new("RGBA", (ICON_SIZE, ICON_SIZE))
    icon.paste(Image.fromarray(emblem(ICON_SIZE - 2 * ICON_MARGIN)), (ICON_MARGIN, ICON_MARGIN))
    icon.save(path, "ICNS")
