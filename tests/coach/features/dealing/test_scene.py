import pytest

from coach.explain.story import Live
from coach.features.dealing.scene import Telling, end_scene, spot_scene
from tests.hands import play

PLAIN = Telling(plain=True)
NAMES = ("Heron", "Wren", "Finch", "Kite", "Rook", "Lark")


def live(hand):
    return Live(NAMES, [3] * len(hand.moves), ())


@pytest.mark.parametrize(
    ("actions", "heading"),
    [
        ("", "Before the flop · pot 1.5 · you are first to act"),
        ("f f", "Before the flop · pot 1.5 · folded to you"),
        ("c c", "Before the flop · pot 3.5 · 2 players call"),
        ("r250 c f", "Before the flop · pot 6.5 · under the gun raises to 2.5 and the hijack calls"),
        ("f f r10000", "Before the flop · pot 101.5 · the cutoff goes all-in for 100"),
        ("f f f r250 f c x", "Flop · pot 5.5 · the big blind checks"),
        ("f f f r250 f c x b200", "Flop · pot 7.5 · the button bets 2"),
    ],
)
def test_one_line_says_what_the_player_faces(actions, heading):
    cards = dict(
        zip(("SB", "BB", "UTG", "HJ", "CO", "BTN"), ("2c2d", "3c3d", "4c4d", "5c5d", "6c6d", "8c8d"), strict=True)
    )
    scene = spot_scene(play(actions, cards=cards, board="Ks9h7d").spot(), PLAIN)
    assert (scene.heading, scene.lines) == (heading, [])


def test_the_pictures_description_is_enough_to_play_from():
    hand = play("f f f r250 f c x b200", cards={"BB": "QcJc"}, board="Ks9h7d")
    assert spot_scene(hand.spot(), PLAIN, live(hand)).picture.description == (
        "You are the big blind with Q♣ J♣. The board is K♠ 9♥ 7♦. The pot is 7.5 big blinds. It is 2 to call."
        " Stacks: you 97.5, Lark (the button) 95.5."
        " Preflop: Finch, Kite and Rook fold, Lark raises to 2.5, Heron folds, you call 1.5."
        " Flop: K♠ 9♥ 7♦ · you check, Lark bets 2."
    )


@pytest.mark.parametrize("action", [False, True])
@pytest.mark.parametrize("at_a_table", [False, True])
def test_a_terminal_gets_each_street_and_the_stacks_once(action, at_a_table):
    hand = play("f f f r250 f c x b200", cards={"BB": "QcJc"}, board="Ks9h7d")
    scene = spot_scene(hand.spot(), Telling(plain=False, action=action), live(hand) if at_a_table else None)
    assert sorted(line.label for line in scene.lines + scene.picture.transcript) == ["Flop", "Preflop", "Stacks"]


def test_a_showdown_between_hands_of_one_name_says_what_decided_it():
    hand = play("f f f r250 f c x x x x x x", cards={"BB": "KcJc", "BTN": "KdQd"}, board="Ks9h7d4s2h")
    scene = end_scene(hand, 1, (), PLAIN, live(hand))
    assert scene.heading == "You lost 2.5 big blinds"
    assert [line.text for line in scene.lines] == [
        "Lark shows K♦ Q♦ (pair, kings) and takes the pot with the higher cards.",
        "You show K♣ J♣ (pair, kings).",
    ]


@pytest.mark.parametrize(
    ("hero", "lines"),
    [
        (0, ["Lark shows K♦ Q♦ (pair, kings) and takes the pot.", "You show 3♦ 3♣ (pair, threes)."]),
        (
            5,
            [
                "You show K♦ Q♦ (pair, kings) and take the pot with the higher cards.",
                "Wren shows K♣ J♣ (pair, kings).",
            ],
        ),
    ],
)
def test_a_three_way_showdown_compares_the_two_hands_that_it_tells(hero, lines):
    cards = {"SB": "3c3d", "BB": "KcJc", "BTN": "KdQd"}
    hand = play("f f f r250 c c" + " x" * 9, cards=cards, board="Ks9h7d4s2h")
    assert [line.text for line in end_scene(hand, hero, (), PLAIN, live(hand)).lines] == lines
