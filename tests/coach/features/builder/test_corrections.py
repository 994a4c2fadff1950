import pytest

from coach.api.wire import Refusal
from coach.features.builder.corrections import Correction, correct
from coach.features.builder.stored_hands import step_of
from coach.record.details import HandDetails
from coach.record.stored_hand import StoredHand
from tests.coach.features.builder.drafts import labels, shown
from tests.hands import play
from tests.pastes import STARS
from tests.players import text_of
from tests.sessions import folded

FOLDS_ACES = "UTG raise 6, BTN fold"


async def corrected(player, hand_id=None, **fields):
    return await correct(player.coach, player.name, Correction(**fields), hand_id)


async def stored_lines(player):
    async with player.coach.database.transaction() as connection:
        return [row[0] for row in await connection.fetch("SELECT line FROM hands ORDER BY ordinal")]


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"players": 9}, "9 players"),
        ({"seat": "the cutoff"}, "J♠ J♦ · the cutoff\nPreflop you raise to $6, BB calls"),
        ({"cards": "AhQh"}, "A♥ Q♥"),
        ({"blinds": "1/3"}, "$1/$3 cash, 6 players, $300 each"),
        ({"stack": "150bb"}, "$300 each"),
        ({"own_stack": "80"}, "stacks: you $80, others $200"),
        ({"flop": "K92"}, "Flop K♣ 9"),
        ({"turn": "Ad", "river": "2c"}, "Turn A♦ · BB checks, you check\nRiver 2♣"),
    ],
)
async def test_a_correction_changes_the_open_draft_and_grades_nothing(player, fields, told):
    assert told not in text_of(await shown(player))
    screen = await corrected(player, **fields)
    assert told in text_of(screen) and labels(screen)[0] == "Yes, review it"
    assert await player.count("hands") == 0


async def test_a_corrected_typed_hand_takes_the_place_of_the_wrong_one_and_of_its_drill(player):
    wrong = await player.taps(await shown(player, FOLDS_ACES, cards="AsAd", board=""), "Yes")
    assert "mistakes cost" in wrong.title and await player.count("own_spots") == 1
    right = await player.taps(await corrected(player, cards="7s2d"), "Yes")
    assert "no mistakes" in right.title and await player.count("own_spots") == 0
    [line] = await stored_lines(player)
    assert "7s2d" in line
    again = await player.taps(await shown(player, FOLDS_ACES, cards="AsAd", board=""), "Yes")
    assert again.title == wrong.title


async def test_confirming_a_hand_unchanged_or_twice_keeps_one_copy(player):
    review = await player.taps(await shown(player, FOLDS_ACES, board=""), "Yes")
    before, fixing = await stored_lines(player), await player.taps(review, "Fix the hand")
    for _ in range(2):
        assert text_of(await player.taps(fixing, "Yes")) == text_of(review)
    assert await stored_lines(player) == before


async def test_a_sites_hand_is_copied_and_stays(player):
    await player.review(STARS)
    [original] = await stored_lines(player)
    screen = await corrected(player, cards="7h6h")
    assert "$0.25/$0.50 cash" in text_of(screen) and "Shown SB Q♦ J♦" in text_of(screen)
    await player.tap(screen, "Yes")
    assert await stored_lines(player) == [original, original.replace("6h5h", "7h6h")]


async def test_a_sites_hand_counts_once_in_leaks_however_often_it_is_corrected(player):
    original = await player.settle(await player.review(folded(1, "As Ah")))
    latest = original
    for cards, of_the_copy in ("KsKh", False), ("QsQh", True), ("JsJh", False):
        await player.taps(latest if of_the_copy else original, "Fix the hand")
        latest = await player.taps(await corrected(player, cards=cards), "Yes")
        assert "Giving up the big blind 1 of 1 chance" in text_of(await player.command("leaks"))
        assert await player.count("hands") == 2 and await player.count("own_spots") == 1
    assert "since corrected" in text_of(await player.command("history"))


def test_a_full_table_with_no_small_blind_has_no_draft():
    terms = {"blinds": (100,) + (0,) * 9, "last_blind": 0}
    hand = play("f f f f f f f f r300", seats=10, cards={"BTN": "AsAh"}, terms=terms)
    assert step_of(StoredHand(id="a", source="review", hand=hand, seat=9, details=HandDetails())) is None


async def test_a_hand_that_stops_on_the_hero_still_does_at_a_larger_table(player):
    await shown(player, "BTN raise 6, SB fold", hero="BB", board="")
    assert "It stops on your turn" in text_of(await corrected(player, players=9))


async def test_a_review_closes_the_draft_that_was_open(player):
    await shown(player)
    await player.review(STARS)
    assert "6♥ 5♥" in text_of(await corrected(player))


async def test_a_correction_that_cannot_be_made_says_why_and_loses_nothing(player, stranger):
    with pytest.raises(Refusal, match="no hand to correct"):
        await corrected(player, players=6)
    before = await shown(player)
    for fields, why in [
        ({"players": 14}, "2 to 10 players"),
        ({"cards": "AQ", "stack": "lots"}, '"lots" isn\'t an amount'),
        ({"seat": "UTG+3"}, r"no UTG\+3"),
        ({"flop": "Ks"}, "three cards"),
    ]:
        with pytest.raises(Refusal, match=why):
            await corrected(player, **fields)
    assert await corrected(player) == before
    await player.review(STARS)
    async with player.coach.database.transaction() as connection:
        hand_id = await connection.fetchval("SELECT id FROM hands")
    with pytest.raises(Refusal, match="isn't in your record"):
        await corrected(stranger, hand_id, players=6)
