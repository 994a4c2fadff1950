import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageColor

from coach.render.action_key import action_colours, key_height
from coach.render.grid import EMPTY, KEPT, REMOVED
from coach.render.mix_bars import MixBar, draw_mix_bars

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "deuteranopia": np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    "protanopia": np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])  # With white as 1, 1, 1.


def seen(colour, sight):
    """The colour in CIELAB, where about 2 is the least difference that can be seen."""
    x, y, z = np.cbrt(TO_XYZ @ (SIGHTS[sight] @ (np.array(ImageColor.getrgb(colour)) / 255) ** 2.2).clip(0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_colours_of_one_picture_are_far_apart_for_any_eye(sight):
    pictures = [action_colours(["Fold", "Call 1", *["Raise"] * sizes]) for sizes in range(1, 6)]
    for colours in (*pictures, [KEPT, REMOVED]):
        for first, second in combinations([EMPTY, *colours], 2):
            assert np.linalg.norm(seen(first, sight) - seen(second, sight)) > 17, (first, second)


def test_a_key_too_long_for_one_row_takes_two():
    names = ["Check (12%)", *(f"Bet {size}.5 (22%)" for size in (10, 20, 30, 40))]
    assert key_height(names) > key_height(names[:3])


def test_a_bar_is_divided_as_its_mix():
    png = draw_mix_bars(["Check", "Bet 2"], [MixBar("Sets", 1, [0.25, 0.75])], "range")
    row = np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)[-18]
    checks, bets = (
        (abs(row - ImageColor.getrgb(each)) < 12).all(axis=1).sum() for each in action_colours(["Check", "Bet"])
    )
    assert bets / (checks + bets) == pytest.approx(0.75, abs=0.01)
