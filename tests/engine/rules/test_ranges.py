import random

import numpy as np
import pytest

from engine.errors import Illegal, Unreadable
from engine.rules.cards import parse_cards
from engine.rules.ranges import COMBO_TO_CLASS, Range, class_name, write_classes


@pytest.mark.parametrize(
    ("text", "combos"),
    [("AA", 6), ("AKs", 4), ("AKo", 12), ("AK", 16), ("AhKd", 1), ("random", 1326), ("T9s:0.5", 2), ("22+", 78)],
)
def test_a_part_holds_its_combos(text, combos):
    assert Range.parse(text).combos == combos


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("QQ+", "QQ,KK,AA"),
        ("ATs+", "ATs,AJs,AQs,AKs"),
        ("KJ+", "KJs,KJo,KQs,KQo"),
        ("99-77", "77,88,99"),
        ("A3s - A5s", "A5s,A4s,A3s"),
        ("T9s–87s", "T9s,98s,87s"),
        ("qq; ak  9JOFF", "QQ,AK,J9o"),
        ("1010, A10s:10%", "TT,ATs:0.10"),
        ("Ah Kd, Q♠J♠", "AhKd,QsJs"),
        ("KK+,AA:0.25", "KK,AA:0.25"),
        ("AhKh:0.5,QhJh,AKs", "AKs,QhJh"),
        ("AKs,AhKh:0,AsKs:0.5", "AcKc,AdKd,AsKs:0.5"),
    ],
)
def test_spellings_of_one_range_agree(text, plainly):
    assert np.array_equal(Range.parse(text).weights, Range.parse(plainly).weights)


@pytest.mark.parametrize("part", ["AX", "AAs", "AKs-Q9s", "AKs-AQo", "AK:2", "AK:", "AK:nan", "KK-AK", "AsK", "top10"])
def test_every_unreadable_part_is_named(part):
    with pytest.raises(Unreadable) as refusal:
        Range.parse(f"QQ+,{part},JJ,ZZ")
    assert f'"{part}", "ZZ" in the range' in str(refusal.value)


def test_a_range_needs_a_possible_hand():
    with pytest.raises(Unreadable, match="no hands"):
        Range.parse("AA:0")
    with pytest.raises(Illegal, match="As appears twice"):
        Range.parse("AsAs")


def test_card_removal_takes_out_the_combos_that_hold_a_card():
    assert Range.parse("AA,AKs").without(parse_cards("As")).combos == 3 + 3


def test_each_class_has_its_own_place_in_the_chart():
    assert [class_name(place) for place in (0, 1, 13, 168)] == ["AA", "AKs", "AKo", "22"]
    for place in range(169):
        assert np.array_equal(Range.parse(class_name(place)).weights, place == COMBO_TO_CLASS)
    assert Range.parse("AA:0.5").chart(parse_cards("As"))[0, 0] == 0.5


def test_classes_are_written_in_the_usual_shorthand_and_read_back():
    text = "TT+, 77-55, AQs+, A5s-A2s, T9s, AKo, KJo+"
    assert write_classes(COMBO_TO_CLASS[Range.parse(text).weights > 0].tolist()) == text
    chance = random.Random(5)
    for _ in range(50):
        places = chance.sample(range(169), chance.randint(1, 169))
        assert set(COMBO_TO_CLASS[Range.parse(write_classes(places)).weights > 0].tolist()) == set(places)


@pytest.mark.parametrize(
    ("bracketed", "usual"),
    [
        ("KK+,[50]AQo[/50]", "KK+,AQo:0.5"),
        ("[25.00]JJ - 99, Ah Kd[/25.00],[7.5]A5s[/7.5],AA", "JJ-99:0.25,AhKd:0.25,A5s:0.075,AA"),
    ],
)
def test_weights_may_stand_in_brackets_around_their_hands(bracketed, usual):
    assert np.array_equal(Range.parse(bracketed).weights, Range.parse(usual).weights)


@pytest.mark.parametrize("text", ["[50]AQo", "[50]AQo[/60]", "[150]AQo[/150]"])
def test_brackets_that_give_no_weight_are_refused(text):
    with pytest.raises(Unreadable):
        Range.parse(text)
