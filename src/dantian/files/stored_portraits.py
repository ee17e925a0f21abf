"""A portrait as it is stored. Telling one needs no Pillow, which a browser lacks."""

import io

import imagesize

SIDE = 256

_MOST_BYTES = 200_000


def is_portrait(file: bytes) -> bool:
    is_webp = file[:4] + file[8:12] == b"RIFFWEBP" and len(file) <= _MOST_BYTES
    return is_webp and imagesize.get(io.BytesIO(file)) == (SIDE, SIDE)
