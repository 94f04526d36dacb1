"""Recognizing the files that the first release installed on Linux, since its record holds no digests."""

import hashlib
import io
import re

FINGERPRINTS = {
    "lifesaver": "0dd5e6461e4101a9",
    "lifesaver-editor.desktop": "df8c11b00e6373c3",
    "lifesaver-settings.desktop": "ac554c84c0f2eef3",
    "lifesaver-watch.desktop": "49ceda50cec257bb",
    "lifesaver.6": "0d3608fcf0d06403",
    "lifesaver.desktop": "109a74050971b48b",
    "lifesaver.png": "dadc9918ac0f44d3",
    "lifesaver.xml": "21cfc8703a150ebc",
    "saver_lifesaver": "0dd5e6461e4101a9",
}
# The paths of the wrapper, the icon and Python, which differ from one install to the next.
_PATHS = re.compile(
    rb"""(?<=^Exec=) (?: "/.*/lifesaver" | /\S*/lifesaver )
      | (?<=^Icon=) /.*/lifesaver\.png
      | (?<=^exec\ ) (?: '/.*' | /\S* ) (?=\ -P\ )""",
    re.MULTILINE | re.VERBOSE,
)


def matches(name: str, content: bytes) -> bool:
    constant_part = _pixels(content) if name.endswith(".png") else _PATHS.sub(b"", content)
    return hashlib.sha256(constant_part).hexdigest()[:16] == FINGERPRINTS[name]


def _pixels(png: bytes) -> bytes:
    """The bytes of a PNG file depend on the zlib that packed it."""
    from PIL import Image

    try:
        return Image.open(io.BytesIO(png)).tobytes()
    except (OSError, ValueError, Image.DecompressionBombError):
        return b""
