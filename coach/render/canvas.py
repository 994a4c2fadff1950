"""A surface to draw on. Lengths are in points, where a point is one pixel of the picture shown 400 wide."""

import io
import threading
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from math import ceil, floor

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 400, 330
SCALE = 4
"""Pixels per point while drawing. Pillow's shapes have jagged edges, so the picture is drawn large and then halved."""

Colour = str

# Opaque, so that contrast doesn't depend on Discord's theme.
BACKDROP = "#171b22"
WHITE = "#ffffff"
MIST = "#b9c4d2"
DIM = "#828c9a"

_FREETYPE = threading.Lock()  # A face may be used by one thread at a time.


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle, given by its centre."""

    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.x, self.y, self.width + 2 * margin, self.height + 2 * margin)

    def split(self, count: int, gap: float) -> list["Box"]:
        """Equal boxes side by side that fill this one."""
        width = (self.width - gap * (count - 1)) / count
        return [Box(self.left + width / 2 + n * (width + gap), self.y, width, self.height) for n in range(count)]


@dataclass(frozen=True, slots=True)
class Font:
    """Pillow's built-in font at one size. It has little beyond ASCII: no suit symbols, dashes or true minus sign."""

    size: float
    weight: float = 0.2
    """The font has no bold, so letters are thickened by an outline of this many points."""

    def width(self, text: str) -> float:
        left, _, right, _ = _bounds(text, self)
        return (right - left) / SCALE


class Canvas:
    def __init__(self, height: int = HEIGHT) -> None:
        self._use(Image.new("RGB", (WIDTH * SCALE, height * SCALE), BACKDROP), 0, 0)

    def _use(self, image: Image.Image, left: int, top: int) -> None:
        """Draw on an image whose corner is this many pixels from that of the whole picture."""
        self._image, self._draw, self._left, self._top = image, ImageDraw.Draw(image), left, top

    def cut_out(self, box: Box) -> "Canvas":
        """Return a copy of the whole points that a box touches. Things are drawn on it where they would be on this."""
        left, top = (max(floor(edge), 0) * SCALE for edge in (box.left, box.top))
        right, bottom = (
            min(ceil(box.right) * SCALE, self._image.width),
            min(ceil(box.bottom) * SCALE, self._image.height),
        )
        part = copy(self)
        part._use(self._image.crop((left, top, right, bottom)), left, top)
        return part

    @property
    def place(self) -> tuple[slice, slice]:
        """The rows and columns that it fills in the finished picture."""
        right, bottom = self._left + self._image.width, self._top + self._image.height
        return slice(self._top // 2, bottom // 2), slice(self._left // 2, right // 2)

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        (left, top), (right, bottom) = self._pixel(box.left, box.top), self._pixel(box.right, box.bottom)
        if right > left:
            self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius * SCALE), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._draw.circle((x * SCALE - self._left, y * SCALE - self._top), radius * SCALE, colour)

    def stamp(self, x: float, y: float, mask: Image.Image, colour: Colour) -> None:
        """Paint a colour through a mask that is centred on a point."""
        self._image.paste(colour, self._pixel(x - mask.width / 2 / SCALE, y - mask.height / 2 / SCALE), mask)

    def write(self, x: float, y: float, text: str, font: Font, colour: Colour) -> None:
        """Write text centred on a point. It is centred by the height of a capital, so neighbours share a baseline."""
        mask, drop = _lettering(text, font)
        self.stamp(x, y + drop, mask, colour)

    def shrunk(self) -> Image.Image:
        return self._image.reduce(2)

    def in_256_colours(self) -> Image.Image:
        return self.shrunk().quantize(256, Image.Quantize.FASTOCTREE)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.in_256_colours().save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(x * SCALE) - self._left, round(y * SCALE) - self._top


@cache
def _face(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * SCALE)


@lru_cache(maxsize=1024)
def _bounds(text: str, font: Font) -> tuple[int, ...]:
    with _FREETYPE:
        return tuple(map(round, _face(font.size).getbbox(text, anchor="ls", stroke_width=font.weight * SCALE)))


@lru_cache(maxsize=1024)
def _lettering(text: str, font: Font) -> tuple[Image.Image, float]:
    """The text as a mask, and how many points the mask's middle lies below the middle of a capital."""
    left, top, right, bottom = _bounds(text, font)
    mask = Image.new("L", (right - left + 2, bottom - top + 2))
    with _FREETYPE:
        face = _face(font.size)
        ImageDraw.Draw(mask).text((1 - left, 1 - top), text, 255, face, "ls", stroke_width=font.weight * SCALE)
    return mask, (top + bottom) / 2 / SCALE + 0.35 * font.size
