import random
from collections import Counter

import pytest

from coach.api.wire import Refusal
from coach.histories import read_histories
from coach.judge.case import Bots
from engine.bots.character import Character
from engine.rules.cards import require_distinct
from engine.rules.redeal import redealt
from tests.hands import play
from tests.pastes import STARS
from tests.players import choice, text_of


@pytest.fixture
async def more(player):
    """Under the river call with six-high."""
    return await player.tap(await player.settle(await player.review(STARS)), "More")


async def test_the_opponent_can_be_changed_to_a_type_and_the_grade_stands(player, more):
    menu = await player.tap(more, "Change opponent")
    shown = await player.tap(menu, "Old Man")
    assert "If SB is an Old Man · " in text_of(shown) and shown.sections[1].picture
    assert "Call 5 (you) 0% × 15 − 5 = −5 bb" in text_of(shown)  # He has no bluff for six-high to beat.
    assert "If SB is a Calling Station · fold comes out best" in text_of(await player.tap(menu, "Calling Station"))
    assert "Your river call was a blunder" in text_of(await player.tap(shown, "Back"))


async def test_a_typed_range_is_priced_as_given(player, more):
    menu = await player.tap(more, "Change opponent")
    # Six-five beats the one and loses to the other. The pot of 15 is raked 4.67%.
    shown = text_of(await player.tap(menu, "Type their range", answer="5d3d, QdJd"))
    assert "Equity 50% against SB's range of about 2 combos" in shown and "50% × 15 − 5 − 0.4 rake = +2.1 bb" in shown
    for answer, cause in (("QQ+, banana", '"banana"'), ("6h6d", "yours or on the board"), ("", "no hands")):
        with pytest.raises(Refusal, match=cause):
            await player.tap(menu, "Type their range", answer=answer)


async def test_a_hand_is_replayed_from_any_decision_and_nothing_is_saved(player, stranger, more):
    turn = await player.tap(await player.tap(more, "Earlier decision"), "Earlier decision")
    first = await player.tap(turn, "Try it again")
    assert first.sections[0].heading.startswith("Turn · pot 5 · ") and "SB is an Online Player" in text_of(first)
    with pytest.raises(Refusal, match="expired"):
        await stranger.tap(first, "Check")
    with pytest.raises(Refusal, match="smallest bet"):
        await player.tap(first, "Other", answer="0.1")
    shoved = await player.settle(await player.tap(first, "All-in"))
    assert shoved == await player.tap(first, "All-in") and "Your turn bet was " in text_of(shoved)
    why = await player.tap(shoved, "Why?")
    assert "Your chance to win" in text_of(why) and await player.tap(why, "Back") == shoved
    assert await player.tap(why, "Leave the replay") == await player.tap(shoved, "Back")
    assert shoved.sections[0].heading.startswith("You ") and choice(shoved, "Deal it again")
    assert "Your river call was a blunder" in text_of(await player.tap(shoved, "Back"))
    assert (await player.count("hands"), await player.count("decisions")) == (1, 5)


def test_a_replay_deals_opponents_from_their_ranges_and_keeps_what_was_seen():
    spot = play("r250 f f f f r900 c", cards={"BB": "AsAh"}, board="Ks9h4d2cQs").spot()
    bots, chance = Bots((None, None, Character("nit"), None, None, None)), random.Random(1)
    hands = [redealt(spot, bots.policy.weights(spot.situation), chance) for _ in range(100)]
    for hand in hands:
        require_distinct([*hand.runout, *(card for hole in hand.holes for card in hole)])
        assert hand.spot() == spot
    assert Counter(min(hand.holes[2]) // 4 >= 5 for hand in hands)[True] > 90  # Both cards a seven or better.
    assert len({hand.runout[3:] for hand in hands}) > 90


async def test_a_saved_spot_waits_in_the_players_own_drill(player, more):
    flop = more
    for _ in range(3):
        flop = await player.tap(flop, "Earlier decision")
    assert "Saved" in (await player.tap(flop, "Save as a drill")).notice
    await player.tap(flop, "Save as a drill")
    assert await player.count("own_spots WHERE line LIKE '%| Ks9h4d | r1250 c'") == 1


async def test_a_reviewed_hand_exports_in_both_forms_as_the_same_hand(player, more):
    downloads, [original] = (await player.tap(more, "Export")).downloads, read_histories(STARS.encode())
    assert [each.name[-4:] for each in downloads] == [".phh", ".txt"]
    for each in downloads:
        [history] = read_histories(each.content, "Hero")
        assert (history.hero, history.hand.holes) == (original.hero, original.hand.holes)
        assert [move.action for move in history.hand.moves] == [move.action for move in original.hand.moves]


async def test_a_played_hand_exports_no_card_that_was_not_turned_over(player):
    screen = await player.call_until(lambda hand: hand.betting.to_call and hand.betting.street and not hand.over)
    why = await player.tap(await player.settle(await player.tap(screen, "Fold")), "Why?")
    more = await player.tap(why, "More")
    dealt = (await player.table()).deal
    tabled = dealt.hand.betting.live if len(dealt.hand.betting.live) > 1 else ()
    for each in (await player.tap(more, "Export")).downloads:
        [history] = read_histories(each.content, "Hero")
        assert {seat for seat, hole in enumerate(history.hand.holes) if hole} == {dealt.hero, *tabled}
        assert history.hand.runout == dealt.hand.board
