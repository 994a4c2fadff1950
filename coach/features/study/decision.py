"""The decision that a player is studying, and the buttons that lead to its views."""

from collections.abc import Sequence
from dataclasses import dataclass

from coach.api.choices import ChoiceId
from coach.api.wire import Choice, Screen, Section
from coach.explain.reasons.their_hands import main_villain
from coach.explain.story import you_are
from coach.features.browser.handlers import MY_WHOLE_RANGE
from coach.features.study.choices import Dispute, ShowMore, ShowMyRange, ShowOptions, ShowRange, ShowWhy, ShowWork
from coach.judge.verdict import Verdict
from coach.record.stored_hand import StoredHand
from engine.rules.hand import Spot
from engine.rules.setup import Seat

DISPUTE = "This looks wrong"


@dataclass(frozen=True, slots=True)
class StudiedDecision:
    stored: StoredHand
    verdicts: Sequence[Verdict]
    number: int
    """Which of the player's decisions in the hand it is, counted from 0."""
    back: ChoiceId
    """The choice that leads to the screen where the study began."""

    @property
    def spot(self) -> Spot:
        return self.stored.decisions[self.number][0]

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.number]

    @property
    def villain(self) -> Seat:
        return main_villain(self.spot, self.verdict)

    @property
    def villain_name(self) -> str:
        return self.stored.hand.setup.positions[self.villain]

    @property
    def place(self) -> tuple[str, int, ChoiceId]:
        """The fields that every `StudyChoice` begins with, as in `ShowOptions(*decision.place)`."""
        return self.stored.id, self.number, self.back

    def neighbours(self, view: type[ShowWhy | ShowOptions | ShowWork | ShowMore]) -> list[Choice]:
        """Makes the buttons that open the same view of the previous decision and of the next."""
        steps = ((self.number - 1, "Earlier decision"), (self.number + 1, "Later decision"))
        return [
            view(self.stored.id, number, self.back).button(label)
            for number, label in steps
            if 0 <= number < len(self.verdicts)
        ]

    def screen(self, sections: list[Section], choices: list[Choice]) -> Screen:
        spot = self.spot
        hero = you_are(spot.betting.setup, spot.seat, spot.cards)
        return Screen(
            title=f"Decision {self.number + 1} of {len(self.verdicts)} · {hero}",
            sections=sections,
            choices=[self.back.button("Back", primary=True), *choices],
        )


def why_choice(hand_id: str, number: int, back: ChoiceId) -> Choice:
    """Makes the one button that goes beside a brief verdict. `back` leads to the screen that it is on."""
    return ShowWhy(hand_id, number, back).button("Why?")


def study_choices(hand_id: str, number: int, back: ChoiceId) -> list[Choice]:
    """Makes the buttons that go under a verdict. `back` leads to the screen that they are on."""
    return [
        ShowWork(hand_id, number, back).button("Show the work"),
        ShowOptions(hand_id, number, back).button("All options"),
        ShowRange(hand_id, number, back).button("Their range"),
        ShowMyRange(hand_id, number, back).button(MY_WHOLE_RANGE),
        ShowMore(hand_id, number, back).button("More…"),
        Dispute(hand_id, number, back).button(DISPUTE),
    ]


def costliest(verdicts: Sequence[Verdict]) -> int:
    """Returns the index of the costliest decision, with marked ones first, or of the last if none cost anything."""
    return max(range(len(verdicts)), key=lambda number: (verdicts[number].marked, verdicts[number].loss_bb, number))
