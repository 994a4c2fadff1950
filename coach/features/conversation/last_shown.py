"""Keeps track of the hand that a player was last shown.

What is kept is the id of one of that screen's buttons. So a message can reach a hand only where a tap could have.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from redis import RedisError

from coach.api.choices import ChoiceId, UnknownChoice, parse_choice
from coach.api.wire import Refusal, Screen
from coach.explain.money import Money
from coach.features.builder.choices import DraftChoice
from coach.features.builder.opening import NOTHING_TO_CORRECT
from coach.features.context import Coach
from coach.features.course.choices import AnswerAtTable, AnswerQuiz, AnswerTest
from coach.features.drills.choices import AnswerDaily, AnswerOwnSpot, AnswerTopic, ExplainOwnSpot, NextOwnSpot
from coach.features.drills.own import load_spot
from coach.features.review.choices import ShowReviewHand
from coach.features.review.screens import key_decision
from coach.features.review.store import load_review
from coach.features.study.choices import ActInReplay, ShowReplay, ShowWhy, ShowWhyInReplay, StartReplay, StudyChoice
from coach.features.study.decision import StudiedDecision
from coach.features.study.replay import hand_in
from coach.features.table.choices import Act, ShowHandDetails, ShowHandEnd, ShowTable, ShowWhyAtTable
from coach.features.table.commit import current_table
from coach.features.table.screens import last_case
from coach.judge.case import Bots, write_case
from coach.platform.ids import content_id
from coach.record.details import HandDetails
from coach.record.stored_hand import StoredHand
from engine.rules.betting import Action
from engine.rules.hand import Spot
from engine.rules.notation import read_action

YOUR_TURN = "It's your turn, so pick one of the choices. I don't give the answer before you do, but ask me afterwards."
_NO_HAND = "I have no hand of yours in front of me. Play one, or tell me one, and then ask again."
_NO_VERDICT = "The table shows no verdict yet, so I can't go into this hand. Play on, and then ask me."
_KEPT = timedelta(days=7)
_QUESTIONS = (AnswerDaily, AnswerTopic, AnswerOwnSpot, AnswerQuiz, AnswerTest, ActInReplay)
_TELLING = (ShowWhyAtTable, ShowWhyInReplay, ExplainOwnSpot, ShowHandDetails, DraftChoice, Act, AnswerAtTable)
"""The buttons that tell which hand a screen shows, if it has none that studies a decision. The first counts."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Subject:
    """The hand that a message is about, at the decision that was shown."""

    decision: StudiedDecision
    filed: bool = True
    """Whether it is in the player's record, which the buttons that study a decision need."""
    to_act: bool = False
    """Whether a table is waiting for the player."""

    @property
    def in_play(self) -> bool:
        """Whether the hand is still being played at a table."""
        return self.to_act and not self.filed

    @property
    def money(self) -> Money | None:
        stored = self.decision.stored
        if stored.source != "review":
            return None
        return Money(stored.details.chip, stored.details.currency, stored.hand.setup.big_blind)


async def shown(coach: Coach, player: str, screen: Screen) -> Screen:
    """Notes the hand on a screen that is on its way to the player. A screen with no hand changes nothing."""
    if button := telling_button(screen):
        with suppress(RedisError):
            await coach.redis.set(f"talk:{player}:shown", button.id, ex=_KEPT)
    return screen


async def last_button(coach: Coach, player: str) -> ChoiceId:
    return parse_choice(await coach.redis.get(f"talk:{player}:shown") or "")


async def subject_of(coach: Coach, player: str) -> Subject:
    """Raises Refusal if there is no hand, or none that the player may be told about yet."""
    return await subject_behind(coach, player, await last_button(coach, player))


async def subject_behind(coach: Coach, player: str, button: ChoiceId) -> Subject:
    match button:
        case StudyChoice():
            return await _filed(coach, player, button.hand_id, button.back, button.number)
        case ShowHandDetails():
            return await _filed(coach, player, button.hand_id, ShowHandEnd(button.hand_id))
        case ShowReviewHand():
            return await _filed(coach, player, await _hand_being_graded(coach, player, button), button)
        case ShowWhyAtTable():
            return await _at_the_table(coach, player, button)
        case ShowWhyInReplay():
            deal, first_move = await hand_in(coach, player, button.token)
            *_, (spot, action) = (each for each in deal.hand.decisions(deal.hero, first_move) if each[1])
            return await _unfiled(coach, spot, action, deal.bots, ShowReplay(button.token))
        case ExplainOwnSpot():
            spot = await load_spot(coach, player, button.spot_id)
            return await _unfiled(coach, spot, read_action(button.action, spot.betting), None, NextOwnSpot())
        case DraftChoice():
            raise Refusal("This hand isn't graded yet. Check it and have it reviewed, and then ask me.")
        case Act():
            raise Refusal(_NO_VERDICT)
    raise Refusal(YOUR_TURN if is_a_turn(button) else _NO_HAND)


async def hand_to_correct(coach: Coach, player: str) -> str | None:
    """The id of the stored hand last shown, or None for a draft or for no hand at all."""
    match button := await last_button(coach, player):
        case StudyChoice():
            return button.hand_id
        case ShowReviewHand():
            return await _hand_being_graded(coach, player, button)
        case DraftChoice() | UnknownChoice():
            return None
    raise Refusal(NOTHING_TO_CORRECT)


def is_a_turn(button: ChoiceId) -> bool:
    """Whether the button is from a screen that waits for a play or an answer."""
    return isinstance(button, (ShowWhyAtTable, Act, AnswerAtTable, *_QUESTIONS))


def telling_button(screen: Screen) -> ChoiceId | None:
    buttons = [parse_choice(choice.id) for choice in screen.choices]
    # A replay's own screen offers to start it again. A page may link to other decisions, but mostly to its own.
    studying = [each for each in buttons if isinstance(each, StudyChoice) and not isinstance(each, StartReplay)]
    if studied := Counter((each.hand_id, each.number, each.back) for each in studying):
        return ShowWhy(*studied.most_common(1)[0][0])
    if screen.follow and (being_graded := ShowReviewHand.parse(screen.follow)):
        return being_graded
    return next((each for kind in (*_TELLING, *_QUESTIONS) for each in buttons if isinstance(each, kind)), None)


async def _hand_being_graded(coach: Coach, player: str, button: ShowReviewHand) -> str:
    async with coach.database.transaction() as connection:
        return (await load_review(connection, player, button.review_id)).hand_ids[button.index]


async def _filed(coach: Coach, player: str, hand_id: str, back: ChoiceId, number: int | None = None) -> Subject:
    stored, verdicts = await coach.grader.graded(player, hand_id)
    if not verdicts:
        raise Refusal("You had no decision to make in that hand.")
    if number is None or number >= len(verdicts):
        number = key_decision([spot for spot, _ in stored.decisions], verdicts)
    return Subject(decision=StudiedDecision(stored, verdicts, number, back))


async def _at_the_table(coach: Coach, player: str, button: ShowWhyAtTable) -> Subject:
    table, back = await current_table(coach, player, button.table_id), ShowTable(button.table_id)
    if table.version != button.version or not (last := last_case(table)):
        raise Refusal(_NO_VERDICT)
    subject = await (_filed(coach, player, table.folded.id, back) if table.folded else _unfiled(coach, *last, back))
    return replace(subject, to_act=True)


async def _unfiled(coach: Coach, spot: Spot, action: Action | None, bots: Bots | None, back: ChoiceId) -> Subject:
    """One decision, as a hand of its own. It is made from the spot, so it has no hidden card."""
    assert action
    stored = StoredHand(
        id=content_id(write_case(spot, action, bots)),
        source="drill",
        hand=spot.as_hand().act(action),
        seat=spot.seat,
        first_move=len(spot.situation.moves),
        details=HandDetails(opponents=str(bots or "")),
    )
    verdict = await coach.verdicts.on(spot, action, bots)
    return Subject(decision=StudiedDecision(stored, [verdict], 0, back), filed=False)
