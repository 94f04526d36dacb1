"""A picture as the bytes of a PNG file."""

import io

from PIL import Image


def png_bytes(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()
