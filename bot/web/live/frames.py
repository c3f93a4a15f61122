"""The images that come with reports. They are stored as they came, in base64."""

import base64
import binascii
import io
import warnings

from PIL import Image

from bot.web.guards import Refusal
from policies.core.scenes import ImageScene

LARGEST_IMAGE = 256 * 1024
LONGEST_SIDE = 2048
_FORMATS = ("PNG", "JPEG")
_LONGEST_SHOWN = 800  # Of a JPEG, whose PNG would be many times its size.


def check(image: str) -> None:
    too_large = Refusal(
        413,
        f"An `image` may have {LARGEST_IMAGE:,} bytes, and {LONGEST_SIDE:,} pixels a side. Send a "
        "smaller one.",
    )
    try:
        content = base64.b64decode(image, validate=True)
        if len(content) > LARGEST_IMAGE:
            raise too_large
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            opened = Image.open(io.BytesIO(content), formats=_FORMATS)
        if max(opened.size) > LONGEST_SIDE:
            raise too_large
        opened.verify()
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (binascii.Error, ValueError, OSError, SyntaxError, IndexError) as error:
        raise Refusal(
            400, "The `image` cannot be read. Send a PNG or JPEG file in base64."
        ) from error


def scene_of(image: str) -> ImageScene | None:
    """None for a JPEG that proves to be damaged beyond its header."""
    content = base64.b64decode(image)
    opened = Image.open(io.BytesIO(content), formats=_FORMATS)
    if opened.format == "PNG":
        return ImageScene(content)
    try:
        opened.thumbnail((_LONGEST_SHOWN, _LONGEST_SHOWN))
        opened.convert("RGB").save(png := io.BytesIO(), "PNG", compress_level=1)
    except OSError:
        return None
    return ImageScene(png.getvalue())
