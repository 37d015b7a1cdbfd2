"""Whatever holds a maze, as bytes or as an array. NumPy is imported late, since the command has no use for it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from . import _native
from ._errors import BadArgument

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

EXIF_ORIENTATION = 0x0112


class Pixels(Protocol):
    """A NumPy array or a PIL image."""

    @property
    def __array_interface__(self) -> Any: ...  # noqa: ANN401


class Frame(NamedTuple):
    """Pixels as the library borrows them."""

    span: NDArray[np.uint8]
    shape: tuple[int, ...]
    stride: int
    is_rgb: bool


File: TypeAlias = "str | os.PathLike[str] | bytes | bytearray | memoryview"
Source: TypeAlias = "File | Pixels"
Order: TypeAlias = Literal["bgr", "rgb"]


def is_file(source: object) -> bool:
    return isinstance(source, (str, bytes, bytearray, memoryview, os.PathLike))


def is_pil(source: object) -> bool:
    return hasattr(source, "getexif")


def is_rgb(order: str) -> bool:
    if str(order).lower() not in ("bgr", "rgb", "bgra", "rgba"):
        raise BadArgument(f'order is {order!r}; give "bgr" or "rgb"')
    return order.lower().startswith("rgb")


def contents(file: Any) -> bytes:  # noqa: ANN401
    if not is_file(file):
        raise TypeError(f"give a path or a file's bytes, not {type(file).__name__}")
    return Path(file).read_bytes() if isinstance(file, str | os.PathLike) else bytes(file)


def frame(source: Any, is_rgb: bool) -> Frame:  # noqa: ANN401
    """A view of the array, unless the pixels of a row do not lie side by side, or the rows run backwards."""
    import numpy as np

    if is_pil(source):
        source = _upright(source)
    elif not hasattr(source, "__array_interface__"):
        hint = " (OpenCV gives None for a file or a camera that it cannot read)" if source is None else ""
        raise TypeError(f"give a path, bytes, a PIL image or a NumPy array, not {type(source).__name__}{hint}")
    array = np.asarray(source)
    if array.dtype != np.uint8:
        raise TypeError(f"the pixels are {array.dtype}; scale them to 0..255, and use .astype(numpy.uint8)")
    if array.ndim == 2:
        array = array[:, :, None]
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4):
        raise BadArgument(f"the shape is {array.shape}; give (height, width), or (height, width, 3 or 4)")
    height, width, channels = array.shape
    _native.check_frame_size(height, width)
    if channels == 3 and array.strides[2] == -1:
        array, is_rgb = array[..., ::-1], not is_rgb
    if array.flags.c_contiguous or not array[0].flags.c_contiguous or array.strides[0] < width * channels:
        return Frame(array.ravel(), array.shape, width * channels, is_rgb)
    span = (height - 1) * array.strides[0] + width * channels
    flat = np.lib.stride_tricks.as_strided(array, (span,), (1,), writeable=False)
    return Frame(flat, array.shape, array.strides[0], is_rgb)


def numbers(table: ArrayLike) -> NDArray[np.uint8]:
    """Wall codes or tiles."""
    import numpy as np

    array = np.asarray(table)
    if array.ndim != 2 or array.dtype.kind not in "buif" or not np.isin(array, range(16)).all():
        raise BadArgument("give rows of whole numbers: wall codes from 0 to 15, or tiles of 0 and 1")
    return array.astype(np.uint8)


def _upright(image: Any) -> Any:  # noqa: ANN401
    """As its file would be read. Modes of over 8 bits stay, to be refused: PIL would clip them to white."""
    from PIL import ImageOps

    if image.getexif().get(EXIF_ORIENTATION, 1) != 1:
        image = ImageOps.exif_transpose(image)
    is_plain = image.mode in ("L", "RGB", "RGBA") and "transparency" not in image.info
    return image if is_plain or image.mode[0] in "IF" else image.convert("RGBA")
