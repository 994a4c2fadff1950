import pytest

from engine.equity.made_classes import IMPOSSIBLE, MadeClass, made_classes
from engine.equity.made_hands import Family, made
from engine.rules.cards import parse_cards, shuffled
from engine.rules.ranges import COMBOS, combo

HANDS = {
    "Ks9s4d": """9c9h SET, Kh4h TWO_PAIR, AcAd OVERPAIR, KhQd TOP_PAIR, KhTd WEAK_TOP_PAIR, QcQd MIDDLE_PAIR,
        9h8h MIDDLE_PAIR, 5c5d WEAK_PAIR, 4s3s PAIR_AND_DRAW, As2s FLUSH_DRAW, QhJc GUTSHOT, Ah2c ACE_HIGH,
        7d6d BACKDOOR, 7h6h AIR""",
    "8h8c7h": "7c7d FULL_HOUSE, As8s TRIPS, As7s MIDDLE_PAIR, Ts9s STRAIGHT_DRAW, KsQd OVERCARDS",
    "9h8h7h6c5d": "AhKh FLUSH, Ts2s STRAIGHT, AsAd AIR",
    "KsKd9c9h2s": "3c3d AIR, AcQd ACE_HIGH, QcQd MIDDLE_PAIR",
}
FAMILIES = {
    Family.BIG: range(MadeClass.SET),
    Family.TWO_PAIR: range(MadeClass.SET, MadeClass.OVERPAIR),
    Family.TOP_PAIR: range(MadeClass.OVERPAIR, MadeClass.MIDDLE_PAIR),
    Family.LOW_PAIR: range(MadeClass.MIDDLE_PAIR, MadeClass.FLUSH_DRAW),
    Family.DRAW: range(MadeClass.FLUSH_DRAW, MadeClass.ACE_HIGH),
    Family.NOTHING: range(MadeClass.ACE_HIGH, len(MadeClass)),
}


@pytest.mark.parametrize("board", HANDS)
def test_hands_are_in_the_class_that_a_player_would_name(board):
    for cards, name in map(str.split, HANDS[board].split(",")):
        assert MadeClass(made_classes(parse_cards(board))[combo(parse_cards(cards))]).name == name, cards


def test_every_class_agrees_with_the_name_of_the_made_hand():
    for seed in range(18):
        board = shuffled(seed)[: 3 + seed % 3]
        for held, found in zip(map(tuple, COMBOS.tolist()), made_classes(board).tolist(), strict=True):
            assert found == IMPOSSIBLE if set(held) & set(board) else found in FAMILIES[made(held, board).family]
