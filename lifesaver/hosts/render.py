"""The show drawn into pictures and videos, with no display and as fast as it can be computed."""

import io
import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from PIL import Image

from lifesaver.errors import LifesaverError, reason
from lifesaver.hosts import ffmpeg
from lifesaver.hosts.render_mark import marked
from lifesaver.paint.layers import Layer
from lifesaver.paint.pixels import Pixels, new_pixels
from lifesaver.paint.software.canvas import SoftwareCanvas
from lifesaver.paint.stills.png import png_bytes
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.system.files import write_atomically
from lifesaver.system.log import log

MAX_PIXELS = 2**27
MAX_GIF_PIXELS = 2**30  # Pillow holds all of a GIF's frames in memory, a byte to a pixel.
MAX_GIF_SIDE = 65_535
SHORTEST_GIF_DELAY = 2  # Hundredths of a second. Browsers slow down anything shorter.
_JPEG = ("JPEG", 65_500, {"quality": 93, "subsampling": 0})  # Pillow's name, the longest side, and how to save.
PHOTO_FORMATS = {".jpg": _JPEG, ".jpeg": _JPEG, ".webp": ("WEBP", 16_383, {"lossless": True, "method": 2})}

Progress = Callable[[float], object]


def image_of(pixels: Pixels) -> Image.Image:
    return Image.frombuffer("RGB", pixels.shape[::-1], pixels, "raw", "BGRX", 0, 1)


def save_png(image: Image.Image, path: Path) -> None:
    write_atomically(path, marked(png_bytes(image)))


def _save_photo(image: Image.Image, path: Path) -> None:
    name, _, options = PHOTO_FORMATS[path.suffix.lower()]
    data = io.BytesIO()
    image.convert("RGB").save(data, name, **options)
    write_atomically(path, marked(data.getvalue()))


def _check_sides(size: tuple[int, int], longest: int, ending: str) -> None:
    if max(size) > longest:
        raise LifesaverError(f"a {ending} file is limited to {longest:,} pixels a side; give a smaller --size")


def save_gif(images: Iterator[Image.Image], seconds_each: float, path: Path) -> None:
    frames = (image.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE) for image in images)
    data = io.BytesIO()
    next(frames).save(data, "GIF", save_all=True, append_images=frames, duration=1000 * seconds_each, loop=0)
    write_atomically(path, marked(data.getvalue()))


@contextmanager
def _drawing(director: Director, renderer: str, size: tuple[int, int]) -> Iterator[Callable[[Sequence[Layer]], Pixels]]:
    """Only `gpu` takes the GPU, so that a seed gives the same file on every machine."""
    with ExitStack() as stack:
        gpu = _gpu_drawing(stack, size) if renderer == "gpu" else None
        director.has_gpu = gpu is not None
        yield gpu or partial(_software_picture, SoftwareCanvas(new_pixels(*size)))


def _software_picture(canvas: SoftwareCanvas, layers: Sequence[Layer]) -> Pixels:
    canvas.draw(layers)
    return canvas.pixels


def _gpu_drawing(stack: ExitStack, size: tuple[int, int]) -> Callable[[Sequence[Layer]], Pixels] | None:
    try:
        from lifesaver.hosts.gpu.offscreen import Offscreen

        canvas = stack.enter_context(closing(Offscreen(strict=False)))
        canvas.picture([], size)  # It fails if the driver has no room for that size.
    except Exception as error:  # Drivers and their bindings fail in every way.
        log.warning("drawing without the GPU: %s", reason(error))
        return None
    return partial(canvas.picture, size=size)


def _still_count(seconds: float, every: float) -> int:
    return max(int(seconds / every + 1e-6), 1)


def _still_path(folder: Path, index: int, number: int) -> Path:
    return folder / f"{index:0{max(len(str(number)), 4)}}.png"


def files_in_the_way(output: Path, seconds: float, every: float | None) -> list[Path]:
    """Every file that `render` would replace is among these."""
    if not every:
        return [output]
    number = _still_count(seconds, every)
    stems = (path.stem for path in Path(os.path.realpath(output)).glob("[0-9]*"))
    indices = {int(stem) for stem in stems if stem.isdecimal()}
    return [_still_path(output, index, number) for index in sorted(indices) if 1 <= index <= number]


def render(
    program: Program,
    output: Path,
    size: tuple[int, int],
    seconds: float,
    every: float | None,
    fps: int,
    progress: Progress,
) -> None:
    if size[0] * size[1] > MAX_PIXELS:
        raise LifesaverError(f"a size of {size[0]}×{size[1]} is past the limit of 2^27 pixels; give a smaller one")
    frame, ending = 1 / fps, output.suffix.lower()
    if ending in ffmpeg.ENCODERS and not every:
        size = size[0] + size[0] % 2, size[1] + size[1] % 2  # Video stores color for two pixels by two.

    def frames(interval: float, number: int) -> Iterator[Pixels]:
        director = Director(program, *size)
        steps = max(math.ceil(interval / frame - 1e-6), 1)
        with _drawing(director, program.settings.renderer, size) as picture_of:
            for _ in range(number):
                for _ in range(steps):
                    director.advance(interval / steps)
                    progress(interval / steps)
                yield picture_of(director.layers())

    def stills(interval: float, number: int) -> Iterator[Image.Image]:
        return map(image_of, frames(interval, number))

    if every:
        number = _still_count(seconds, every)
        for index, image in zip(count(1), stills(min(every, seconds), number)):
            save_png(image, _still_path(output, index, number))
        if (stale := _still_path(output, number + 1, number)).exists():
            log.warning("%s and any after it are from an earlier run", stale)
    elif ending == ".png":
        save_png(next(stills(seconds, 1)), output)
    elif ending in PHOTO_FORMATS:
        _check_sides(size, PHOTO_FORMATS[ending][1], ending)
        _save_photo(next(stills(seconds, 1)), output)
    elif ending in ffmpeg.ENCODERS:
        _check_sides(size, ffmpeg.LONGEST_SIDE, ending)
        ffmpeg.save_video(frames(frame, max(round(seconds * fps), 1)), size, fps, output)
    elif ending == ".gif":
        delay = max(round(100 * frame), SHORTEST_GIF_DELAY) / 100
        number = max(round(seconds / delay), 1)
        if number * size[0] * size[1] > MAX_GIF_PIXELS or max(size) > MAX_GIF_SIDE:
            raise LifesaverError("a GIF is limited to 2^30 pixels and 65,535 a side; lower --seconds or --size")
        save_gif(stills(delay, number), delay, output)
    else:
        raise LifesaverError(f"{output} should end in .png, .jpg, .webp, .gif, .mp4 or .webm; for a folder add --every")
