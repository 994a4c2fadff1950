"""Scores a challenge by what each entrant's decisions cost, and finds the deal that set them furthest apart."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.api.wire import Line
from coach.api.words import number, signed
from coach.features.community.challenge_store import Challenge
from coach.features.context import Coach
from coach.record.stored_hand import StoredHand

_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Score:
    player: str
    name: str
    hands: list[StoredHand]
    costs_bb: list[float]
    """What the decisions of each deal cost."""

    @property
    def cost_bb(self) -> float:
        """It is rounded as it is shown, so that two scores that look alike share a place."""
        return round(sum(self.costs_bb), 1)

    @property
    def won_bb(self) -> float:
        return sum(hand.net_bb or 0 for hand in self.hands)


@dataclass(frozen=True, slots=True)
class Parting:
    """The decision at which two entrants first played a deal differently. Until then their hands were the same."""

    deal: int
    decision: int
    better: Score
    worse: Score

    @property
    def gap_bb(self) -> float:
        return self.worse.costs_bb[self.deal] - self.better.costs_bb[self.deal]


async def scores_of(coach: Coach, challenge: Challenge) -> list[Score]:
    """The scores of those who have finished, with the best first."""
    scores = []
    for entry in challenge.finishers:
        hand_ids = [challenge.hand_id(entry.player, deal) for deal in range(len(challenge.deals))]
        graded = [await coach.grader.graded(entry.player, hand_id) for hand_id in hand_ids]
        costs = [sum(verdict.loss_bb for verdict in verdicts) for _, verdicts in graded]
        scores.append(Score(entry.player, entry.name, [hand for hand, _ in graded], costs))
    return sorted(scores, key=lambda score: score.cost_bb)


def standing_lines(scores: Sequence[Score], viewer: str | None = None) -> list[Line]:
    return [
        Line(
            label=f"#{1 + sum(other.cost_bb < score.cost_bb for other in scores)}",
            text=f"{score.name} · cost {number(score.cost_bb, 1)} · chips {signed(score.won_bb, 0)}",
        )
        for place, score in enumerate(scores)
        if place < _SHOWN or score.player == viewer
    ]


def widest_parting(scores: Sequence[Score]) -> Parting | None:
    """None if everyone played every deal alike."""
    partings = (
        Parting(deal, decision, better, worse)
        for better in scores
        for worse in scores
        for deal, hands in enumerate(zip(better.hands, worse.hands, strict=True))
        if (decision := _first_difference(*hands)) is not None
    )
    return max(partings, key=lambda parting: parting.gap_bb, default=None)


def _first_difference(one: StoredHand, other: StoredHand) -> int | None:
    pairs = enumerate(zip(one.decisions, other.decisions, strict=False))
    return next((decision for decision, ((_, first), (_, second)) in pairs if first != second), None)
