"""Draws the faces and backs of a four-colour deck."""

from functools import cache

from PIL import Image, ImageDraw, ImageOps

from coach.render.canvas import BACKDROP, SCALE, WHITE, Box, Canvas, Font
from engine.rules.cards import RANKS, SUITS, Card

INKS = {"c": "#0b8a35", "d": "#1463e0", "h": "#dc1f2e", "s": "#14161a"}

# The right half of each suit in a square from -100 to 100, as chains of cubic Bézier curves. A point is x + yj.
_STEM = (10j, 2 + 60j, 12 + 84j, 36 + 100j, 24 + 100j, 12 + 100j, 100j)
_HALVES = {
    "c": (
        (-100j, 42 - 100j, 58 - 56j, 28 - 22j, 66 - 38j, 99 - 14j, 99 + 21j, 99 + 70j, 34 + 84j, 28j),
        _STEM,
    ),
    "d": ((-100j, 22 - 64j, 48 - 30j, 80, 48 + 30j, 22 + 64j, 100j),),
    "h": ((-52j, 14 - 106j, 96 - 106j, 96 - 36j, 96 + 14j, 34 + 46j, 98j),),
    "s": ((-100j, 30 - 54j, 88 - 26j, 88 + 22j, 88 + 72j, 22 + 80j, 36j), _STEM),
}


def draw_face(canvas: Canvas, box: Box, card: Card, dimmed: bool) -> None:
    rank, suit = RANKS[card // 4].replace("T", "10"), SUITS[card % 4]
    _draw_blank(canvas, box, "#98a0aa" if dimmed else WHITE)
    font = Font((0.47 if rank == "10" else 0.52) * box.height, box.height / 80)
    canvas.write(box.x, box.y - 0.225 * box.height, rank, font, INKS[suit])
    canvas.stamp(box.x, box.y + 0.235 * box.height, _pip(suit, round(0.39 * box.height * SCALE)), INKS[suit])


def draw_back(canvas: Canvas, box: Box) -> None:
    _draw_blank(canvas, box, "#d9d2c5")
    canvas.fill(box.grown(-1.5), "#8f3442", 2)
    canvas.fill(box.grown(-4), "#b25562", 1.5)
    canvas.fill(box.grown(-5), "#8f3442", 1)


def _draw_blank(canvas: Canvas, box: Box, colour: str) -> None:
    canvas.fill(box.grown(0.5), BACKDROP, box.width / 8 + 0.5)
    canvas.fill(box, colour, box.width / 8)


@cache
def _pip(suit: str, pixels: int) -> Image.Image:
    """A suit's symbol, as a square mask of this size."""
    half = Image.new("L", (400, 400))
    for chain in _HALVES[suit]:
        outline = (
            (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            for a, b, c, d in (chain[start : start + 4] for start in range(0, len(chain) - 1, 3))
            for t in (step / 16 for step in range(17))
        )
        ImageDraw.Draw(half).polygon([(199 + 2 * point.real, 200 + 2 * point.imag) for point in outline], 255)
    half.paste(255, mask=ImageOps.mirror(half))
    return half.resize((pixels, pixels), Image.Resampling.LANCZOS)
