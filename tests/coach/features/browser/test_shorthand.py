import random
from contextlib import suppress

import pytest

from coach.api.wire import Refusal
from coach.features.browser.shorthand import read_line, read_steps
from engine.errors import PokerError
from engine.rules.cards import spell
from engine.rules.notation import write_action


def told(place):
    actions = (write_action(move.action) for move in place.hand.moves if move.before.street)
    return f"{place.formation.name} | {spell(place.hand.runout)} | {' '.join(actions)}".strip(" |")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("BTN vs BB, Ks7h2d, x b33", "BTN vs BB | Ks7h2d | x b180"),
        ("bb v button K♠ 7♥ 2♦ check, bet 1/3", "BTN vs BB | Ks7h2d | x b180"),
        ("BTN vs BB K72r x/b75/r3x", "BTN vs BB | Ks7h2d | x b410 r1230"),
        ("BTN vs BB Ks7h2d xb2bbc 10h x c-bet 50%", "BTN vs BB | Ks7h2dTh | x b200 c x b475"),
        ("BTN vs BB, Ks7h2d4c9s, x x, x x, b125 raise to 20bb", "BTN vs BB | Ks7h2d4c9s | x x x x b690 r2000"),
        ("BTN vs BB Ks7h2d x b r jam", "BTN vs BB | Ks7h2d | x b180 r680 r9750"),
        ("BTN vs SB 3bp Q65 two-tone b33 c K", "SB vs BTN 3-bet pot | Qs6s5hKd | b770 c"),
        ("4-bet pot, CO vs BTN, 987 mono", "CO vs BTN 4-bet pot | 9s8s7s"),
        ("BB vs SB limped, 722tt", "SB vs BB limped pot | 7s2s2h"),
        ("utg1 vs bb", "UTG+1 vs BB"),
        ("heads-up BTN vs BB", "SB vs BB"),
    ],
)
def test_a_line_is_read_as_players_write_it(text, meant):
    assert told(read_line(text)) == meant


def test_a_line_may_give_the_depth_the_table_and_a_hand():
    place = read_line("CO vs BB, 40bb, 9-max, with AQs on Ks7h2d")
    assert (place.hand.setup.stacks, place.asked) == ((4_000,) * 9, "AQs")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ks7h2d x b33", "Start with the two seats"),
        ("BTN vs BTN", "against itself"),
        ("UTG+1 vs BB 6-max", "seats at a table of 6"),
        ("BTN vs BB 5000bb", "10 to 1,000"),
        ("BTN vs BB x b33", "flop has to be dealt"),
        ("BTN vs BB Ks x", "flop has to be dealt"),
        ("BTN vs BB KsKs2d", "appears twice"),
        ("BTN vs BB 772 mono", "can't be monotone"),
        ("BTN vs BB Ks7h2d x zebra", 'read "zebra"'),
        ("BTN vs BB Ks7h2d x b3", "write 3bb"),
        ("BTN vs BB Ks7h2d c", "no bet to call"),
        ("BTN vs BB Ks7h2d x b33 x", "costs 1.8 bb to call"),
        ("BTN vs BB Ks7h2d x b33 4c", "isn't over"),
        ("BTN vs BB Ks7h2d4c x b33", "more cards"),
        ("BTN vs BB Ks7h2d x b33 f", "ends the betting"),
        ("BTN vs BB " + "x " * 300, "500 characters"),
    ],
)
def test_a_line_that_makes_no_sense_is_refused_with_its_cause(text, cause):
    with pytest.raises((Refusal, PokerError), match=cause):
        read_line(text)


def test_typed_steps_go_on_from_a_place_and_typed_cards_replace_those_dealt():
    turn = read_line("BTN vs BB Ks7h2d x x 4c x")
    assert told(read_steps(turn, "b50 c 9s")) == "BTN vs BB | Ks7h2d4c9s | x x x b275 c"
    assert told(read_steps(turn, "Ah")) == "BTN vs BB | Ks7h2dAh | x x"
    assert told(read_steps(turn, "9c 8c 2h x")) == "BTN vs BB | 9c8c2h | x"
    assert told(read_steps(turn, "SB vs BB")) == "SB vs BB"
    assert read_steps(turn, "ahqh") == turn.model_copy(update={"asked": "AhQh"})


def test_any_jumble_of_words_is_refused_or_is_a_place_that_steps_back_to_the_deal():
    words = "x x x c c b33 b75 r r3x b0 b2bb f jam Ks7h2d Ks 4c 9s K72 222 A AQs AAs 3bp 40bb limped , 10 min b1/3 ♠"
    chance, read = random.Random(1), 0
    for _ in range(1_500):
        text = " ".join([chance.choice(["", "Qd8c3s"]), *chance.choices(words.split(), k=chance.randint(0, 6))])
        place = None
        with suppress(Refusal, PokerError):
            place = read_line(f"BTN vs BB {text}")
        if place:
            read += 1
            assert not place.hand.over
            while earlier := place.previous():
                place = earlier
            assert not place.hand.moves and not place.hand.runout
    assert read > 200
