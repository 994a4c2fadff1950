"""Puts a picture together from tiles, each drawn once and kept, since one table is made of the same parts as the next.

Shrinking a whole canvas and choosing its 256 colours takes far longer than drawing on it. So each tile is shrunk
alone, and all share one palette.
"""

import io
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from coach.render.canvas import Box, Canvas
from engine.jit.kernel import Flags, Ints

_MARGIN = 3  # In points: how far a part may stick out of its box.
_LEVELS = 64  # Colours are matched to the palette at this many levels of red, green and blue.


class Part(NamedTuple):
    """Something that `draw(canvas, box, *details)` puts in a box. Parts of one picture must not overlap."""

    draw: Callable[..., None]
    box: Box
    details: tuple[Hashable, ...] = ()

    def draw_on(self, canvas: Canvas) -> None:
        self.draw(canvas, self.box, *self.details)


class _Tile(NamedTuple):
    place: tuple[slice, slice]
    """Its rows and columns in the picture."""
    pixels: Ints
    covers: Flags
    """Which of its pixels differ from the background."""


class Mosaic:
    def __init__(self, background: Canvas, sample: Canvas) -> None:
        """The palette is chosen to suit `sample`, which must show every kind of part."""
        self._background, self._palette = background, sample.in_256_colours()
        levels = np.arange(_LEVELS, dtype=np.uint8) * (256 // _LEVELS)
        colours = np.stack(np.meshgrid(levels, levels, levels, indexing="ij"), axis=-1).reshape(_LEVELS, -1, 3)
        nearest = Image.fromarray(colours).quantize(palette=self._palette, dither=Image.Dither.NONE)
        self._nearest = np.asarray(nearest).ravel()
        self._empty = self._pixels(background)
        self._tile = lru_cache(2048)(self._draw_tile)

    def png(self, parts: Iterable[Part]) -> bytes:
        pixels = self._empty.copy()
        for tile in map(self._tile, parts):
            np.copyto(pixels[tile.place], tile.pixels, where=tile.covers)
        picture, file = Image.fromarray(pixels), io.BytesIO()
        picture.putpalette(self._palette.getpalette() or ())
        picture.save(file, "PNG", compress_level=2)
        return file.getvalue()

    def _draw_tile(self, part: Part) -> _Tile:
        canvas = self._background.cut_out(part.box.grown(_MARGIN))
        part.draw_on(canvas)
        pixels = self._pixels(canvas)
        return _Tile(canvas.place, pixels, pixels != self._empty[canvas.place])

    def _pixels(self, canvas: Canvas) -> Ints:
        """Return the canvas at its final size, as places in the palette."""
        red, green, blue = (np.asarray(band) // np.int32(256 // _LEVELS) for band in canvas.shrunk().split())
        return np.asarray(self._nearest.take((red * _LEVELS + green) * _LEVELS + blue))
