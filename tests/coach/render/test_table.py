import io
import random
import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageColor

from coach.render import draw_table
from coach.render.cards import INKS
from coach.render.layout import SIDE_POTS, places
from coach.render.table import GOLD, SMALL, TURN, empty_table, fitted, side_pot_lines, table_parts
from engine.equity.showdown import shown, winnings
from engine.rules.cards import parse_cards, shuffled
from engine.rules.hand import Hand
from engine.rules.notation import read_hand
from engine.rules.setup import MAX_CHIPS, Setup
from tests.hands import random_hand


def dealt(seats):
    return Hand.deal(Setup.standard([10000] * seats), shuffled(seats)).situation()


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def holds(picture, box, colour):
    wanted = ImageColor.getrgb(colour)
    colours = picture.crop([2 * edge for edge in (box.left, box.top, box.right, box.bottom)]).getcolors()
    return any(count > 40 and all(abs(a - b) < 12 for a, b in zip(rgb, wanted, strict=True)) for count, rgb in colours)


@pytest.mark.parametrize("seats", range(2, 11))
def test_every_table_is_a_small_file_that_rings_the_seat_to_act(seats):
    situation = dealt(seats)
    png = draw_table(situation, 1, {1: parse_cards("AsKd")})
    picture = opened(png)
    assert picture.size == (800, 660) and len(png) < 60_000
    ringed = [index for index, place in enumerate(places(seats)) if holds(picture, place.plate, TURN)]
    assert ringed == [(situation.betting.actor - 1) % seats]


def test_a_shown_hand_changes_its_own_seat_and_nothing_else():
    hero = {4: parse_cards("AsKd")}
    hidden, seen = (opened(draw_table(dealt(6), 4, cards)) for cards in (hero, hero | {0: parse_cards("7h7c")}))
    changed = ImageChops.difference(hidden, seen).convert("L").point(lambda level: 255 if level > 40 else 0)
    left, top, right, bottom = (edge / 2 for edge in changed.getbbox())
    box = places(6)[2].cards.grown(1)
    assert box.left <= left < right <= box.right and box.top <= top < bottom <= box.bottom


@pytest.mark.parametrize("suit", "cdhs")
def test_each_suit_has_its_own_colour(suit):
    picture = opened(draw_table(dealt(2), 0, {0: parse_cards(f"A{suit}T{suit}")}))
    face = places(2)[0].cards.split(2, 2)[0].grown(-3)
    assert [other for other, ink in INKS.items() if holds(picture, face, ink)] == [suit]


def test_only_a_known_winner_is_marked():
    line = "no-limit bb=100 stacks=900,900 blinds=100,50 last=0 | QcJc ???? | KsJh4s2d7c | r900 c"
    for won, marked in (([0, 1800], [False, True]), (None, [False, False])):
        picture = opened(draw_table(read_hand(line).situation(), 0, {}, won))
        assert [holds(picture, place.plate, GOLD) for place in places(2)] == marked


@pytest.mark.parametrize("seed", range(12))
def test_a_picture_made_of_tiles_looks_like_one_drawn_whole(seed):
    hand = random_hand(random.Random(seed))
    names, hero = ["Maxine"] * hand.setup.seats, {0: hand.holes[0]}
    for table in (
        (hand.before(len(hand.moves) // 2).situation(), 0, hero, None, names),
        (hand.situation(), 0, shown(hand) | hero, winnings(hand), names),
    ):
        whole = empty_table()
        for part in table_parts(*table):
            part.draw_on(whole)
        apart = np.asarray(ImageChops.difference(opened(draw_table(*table)), whole.shrunk()))
        assert apart.mean() < 1 and apart.max() < 48


def test_threads_draw_the_same_pictures():
    situations = [dealt(seats) for seats in (2, 6, 9, 10)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda situation: draw_table(situation, 0, {}), situations))
    assert together == [draw_table(situation, 0, {}) for situation in situations]


def test_an_amount_loses_its_decimals_only_where_they_do_not_fit():
    assert fitted("raise {}", 1225, 100, SMALL, 70) == "raise 12.25"
    assert fitted("raise {}", 9876543, 100, SMALL, 70) == "raise 98765"
    assert SMALL.width(fitted("raise {}", MAX_CHIPS, 1, SMALL, 70)) <= 70


@pytest.mark.parametrize("count", range(2, 11))
@pytest.mark.parametrize("size", [150, 12345, 9876543])
def test_side_pots_fit_and_add_up_however_many_there_are(count, size):
    parts = [size + index for index in range(count)]
    lines = side_pot_lines(parts)
    assert len(lines) <= 2 and all(SMALL.width(line) <= SIDE_POTS.width for line in lines)
    amounts = re.findall(r"(?:main|side|\+) ([\d.]+)", " ".join(lines))
    assert 100 * sum(map(Decimal, amounts)) == sum(parts)
