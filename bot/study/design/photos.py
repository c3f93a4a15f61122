"""The researcher's own pictures, such as photos of a real robot."""

import base64
import io
from pathlib import Path

from markupsafe import Markup
from PIL import Image, ImageOps

from policies.errors import UserError
from policies.files.text import MB, read_bytes

_MOST_BYTES = 50 * MB
_LONGEST_SIDE = 900  # Sharp on a phone, and small enough to send with each page.


def photo(path: Path, *, label: str) -> str:
    """A self-contained <img>. It is encoded afresh, which drops the camera's time and place."""
    raw = read_bytes(path, _MOST_BYTES)
    try:
        with Image.open(io.BytesIO(raw), formats=("PNG", "JPEG", "WEBP")) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise UserError(f"Cannot read {path} as a picture. Save it as PNG or JPEG.") from error
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    flat, encoded = Image.new("RGB", image.size, "white"), io.BytesIO()
    flat.paste(image, mask=image)
    flat.save(encoded, "JPEG", quality=88)
    data = base64.b64encode(encoded.getvalue()).decode()
    return str(Markup('<img alt="{}" src="data:image/jpeg;base64,{}">').format(label, data))
