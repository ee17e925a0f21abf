"""Portraits. A picture is drawn anew as a small square, so nothing else in its file survives."""

import io
import warnings

from PIL import Image, ImageOps

from dantian.core.refusal import Refusal, Unreadable
from dantian.core.rules import CAST, LIMITS
from dantian.files.stored_portraits import SIDE

_KINDS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
_MOST_BYTES = 20_000_000
_MOST_PIXELS = 17_000_000
_MOST_IN_A_PHOTO = 65_000_000
"""A JPEG is read at a fraction of its size, so it may be as large as a phone takes it."""
_TOWARDS_THE_FACE = (0.5, 0.25)


def portrait_of(file: bytes) -> bytes:
    if len(file) > _MOST_BYTES:
        raise _too_large(f"{_MOST_BYTES // 10**6} MB")
    try:
        with warnings.catch_warnings(action="ignore"):
            square = ImageOps.fit(_opened(file), (SIDE, SIDE), centering=_TOWARDS_THE_FACE)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large(f"{_MOST_IN_A_PHOTO // 10**6} megapixels") from None
    except Exception as error:  # Pillow passes on whatever its decoders raise
        damaged = Unreadable(CAST, "This file is damaged, or is not a picture that can be read.")
        raise damaged.hint("Save it as JPEG, PNG or WebP, or take a screenshot of it.") from error
    drawn = io.BytesIO()
    square.save(drawn, "WEBP", quality=85)
    return drawn.getvalue()


def _opened(file: bytes) -> Image.Image:
    picture: Image.Image = Image.open(io.BytesIO(file), formats=_KINDS)
    most = _MOST_IN_A_PHOTO if picture.format in ("JPEG", "MPO") else _MOST_PIXELS
    if picture.width * picture.height > most:
        raise _too_large(f"{most // 10**6} megapixels")
    picture.draft(None, (2 * SIDE, 2 * SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # converting would clip it to white
        picture = picture.point(lambda level: level / 256)
    return picture.convert("RGBA" if picture.has_transparency_data else "RGB")


def _too_large(limit: str) -> Refusal:
    return Unreadable(LIMITS, "A portrait can be made from at most {}.", limit).hint(
        "Crop the picture, or take a screenshot of it."
    )
