"""Finding photos and logos, and reading them small, upright and in sRGB."""

import io
import math
import os
import threading
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
from PIL import ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from lifesaver.errors import LifesaverError, reason
from lifesaver.system.files import open_user_file
from lifesaver.system.log import log

ENDINGS = (
    ".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".webp", ".avif", ".heic", ".heif", ".hif", ".gif", ".bmp",
    ".tif", ".tiff",
)  # fmt: skip
FORMATS = ("PNG", "WEBP", "AVIF", "HEIF", "GIF", "BMP", "TIFF")  # Besides JPEG. Some others would start a program.
SIDE = 640  # Pixels. A picture is reduced to between this and twice as many.
MOST_BYTES = 2**27
# Megapixels. A plain JPEG is reduced while it is decoded, but all else is first held whole, and WebP four times over.
MOST_PIXELS, MOST_BY_FORMAT = 52, {"WEBP": 26, "AVIF": 26}
STRIP_PIXELS = 2**20
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_LOCK = threading.Lock()  # So that several monitors never hold a whole picture each.


def is_picture(name: str) -> bool:
    return name.lower().endswith(ENDINGS)


def pictures_below(folder: str, random: np.random.Generator) -> Iterator[tuple[str, Path]]:
    """By their paths within it. The order is by chance, since of a large folder only the first are known soon."""
    root = Path(os.path.expanduser(folder))  # noqa: PTH111 (never raises)
    if is_picture(root.name) and os.path.isfile(root):  # noqa: PTH113
        yield root.name, root
        return
    for parent, subfolders, names in os.walk(root, onerror=_log_unlisted):
        for found in subfolders, names:
            found[:] = sorted(name for name in found if not name.startswith((".", "@", "$", "__MACOSX")))
            random.shuffle(found)
        for path in (Path(parent, name) for name in names if is_picture(name)):
            yield path.relative_to(root).as_posix(), path


def _log_unlisted(error: OSError) -> None:
    log.warning("passing over %s: %s", error.filename, reason(error))


def read_picture(path: Path) -> Image.Image:
    """In RGBA. Of several frames, it is the first."""
    try:
        with open_user_file(path) as file, _LOCK, warnings.catch_warnings(action="ignore"), _opened(file) as whole:
            picture = _in_srgb(_reduced(whole), whole.info.get("icc_profile"))
            with suppress(Exception):  # Broken notes do not spoil a picture.
                picture.getexif()[ExifTags.Base.Orientation] = whole.getexif().get(ExifTags.Base.Orientation, 1)
                ImageOps.exif_transpose(picture, in_place=True)
    except UnidentifiedImageError:
        raise LifesaverError(f"{path}: it is not a picture in a format such as JPEG, PNG, WebP or HEIC") from None
    except Exception as error:  # Decoders fail in every way.
        raise LifesaverError(f"{path}: {reason(error)}") from error
    if not (np.asarray(picture)[..., 3] > 127).any():
        raise LifesaverError(f"{path}: it is transparent")
    return picture


def _opened(file: IO[bytes]) -> Image.Image:
    if os.fstat(file.fileno()).st_size > MOST_BYTES:
        raise LifesaverError(f"it is past the limit of {MOST_BYTES >> 20} MiB for a picture")
    start = file.read(32)
    file.seek(0)
    if start[8:12] in _HEIF_BRANDS and b"avif" not in start:
        _load_heif()
    picture: Image.Image
    if start.startswith(b"\xff\xd8"):  # Image.open would refuse the largest that phones take.
        picture = JpegImagePlugin.JpegImageFile(file)
        if picture.info.get("progressive"):
            _check_size(picture)
        picture.draft(None, (SIDE // 2, SIDE // 2))
    else:
        Image.init()
        picture = Image.open(file, formats=[name for name in FORMATS if name in Image.OPEN])
    _check_size(picture)
    return picture


def _load_heif() -> None:
    import pi_heif

    pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False, decode_threads=1)


def _check_size(picture: Image.Image) -> None:
    most = MOST_BY_FORMAT.get(picture.format or "", MOST_PIXELS)
    if picture.width * picture.height > most * 10**6:
        raise LifesaverError(f"it is past the limit of {most} megapixels; save it smaller, or as a plain JPEG")


def _reduced(whole: Image.Image) -> Image.Image:
    """Strip by strip, since each conversion makes a copy."""
    width, height = whole.size
    factor = max(max(width, height) // SIDE, 1)
    rows = max(STRIP_PIXELS // width // factor, 1) * factor
    small = Image.new("RGBA", (math.ceil(width / factor), math.ceil(height / factor)))
    for top in range(0, height, rows):
        strip = whole.crop((0, top, width, min(top + rows, height)))
        if strip.mode.startswith("I"):  # Pillow would clip its 16 bits.
            strip = Image.fromarray((np.asarray(strip) >> 8).astype(np.uint8))
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones write Display P3, which would look dull. A profile that is not one for RGB is passed over."""
    if profile:
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            ImageCms.profileToProfile(picture, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return picture
