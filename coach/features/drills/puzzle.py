"""A spot made into a question: the answers to offer, and the verdict on each."""

import random
from collections.abc import Hashable, Iterable
from itertools import permutations
from typing import Literal

from pydantic import BaseModel, ConfigDict

from coach.features.trainer.spot_types import SpotType
from coach.judge.case import Bots
from coach.judge.verdict import VERSION, Grade, Verdict
from coach.platform.ids import content_id
from coach.record.leaks.catalogue import leaks_at
from engine.bots.types import PlayerType
from engine.lazy import cached_property
from engine.rules.betting import FOLD, Action, Betting, Street
from engine.rules.games import Game
from engine.rules.hand import Situation, Spot
from engine.rules.notation import read_action, read_hand, write_action, write_hand
from engine.rules.setup import Limit
from engine.rules.sizes import effective_stack, offered_actions
from engine.rules.symmetry import canonical

ActionClass = Literal["fold", "passive", "aggressive"]
"""What an action does, whatever its size: it folds, it checks or calls, or it bets or raises."""
ACTION_CLASSES: tuple[ActionClass, ...] = ("fold", "passive", "aggressive")
_SAME_SIZE = 1.15  # A bet of up to this many times another is the same play.


def class_of_action(action: Action) -> ActionClass:
    return "fold" if action == FOLD else "aggressive" if action.aggressive else "passive"


def is_right(verdict: Verdict) -> bool:
    return verdict.grade in (Grade.BEST, Grade.GOOD) and not verdict.missed_bb


def spot_id(spot: Spot, bots: Bots | None = None) -> str:
    """Identifies a spot, whatever its suits are called and whatever the order of its flop."""
    return content_id(write_hand(canonical(spot).as_hand()), str(bots))


class Puzzle(BaseModel):
    """A drill's spot. It is stored as JSON in this shape, in Postgres and in the files of starter puzzles."""

    model_config = ConfigDict(frozen=True)

    id: str
    line: str
    """A hand that stops on the player's turn."""
    words: tuple[str, ...]
    """The right answer and the clearly wrong ones, in the one-line hand notation. `plays` has all that are offered."""
    verdicts: tuple[Verdict, ...] = ()
    """The verdict on each option. The trainer's spots have none, nor do daily ones from before there was a pool."""
    others: tuple[Verdict, ...] = ()
    """The verdicts on a table's other plays, where they took no further solve. The rest are judged when chosen."""
    opponents: str | None = None
    """The bots, as text that `Bots.read` takes, if the question names the opponent's type."""
    dealt: bool = False
    """Whether the trainer dealt it. Its `words` are then all its plays, and several of them may be right."""

    @classmethod
    def of(
        cls, spot: Spot, verdicts: dict[Action, Verdict], bots: Bots | None = None, others: Iterable[Verdict] = ()
    ) -> "Puzzle":
        return cls(
            id=spot_id(spot, bots),
            line=write_hand(spot.as_hand()),
            words=tuple(map(write_action, verdicts)),
            verdicts=tuple(verdicts.values()),
            others=tuple(others),
            opponents=str(bots) if bots else None,
        )

    @cached_property
    def spot(self) -> Spot:
        return read_hand(self.line).spot()

    @property
    def street(self) -> Street:
        """The street, read from the line's text. Replaying each hand would be most of the cost of loading the pool."""
        return Street(max(0, len(self.line.split("|")[2].strip()) // 2 - 2))

    @property
    def game(self) -> Game:
        """The game, read from the line's text to avoid replaying the hand."""
        head = self.line.split("|")[0]
        return Game.LIMIT if Limit.FIXED_LIMIT in head else Game.TOURNAMENT if "payouts=" in head else Game.CASH

    @cached_property
    def spot_type(self) -> SpotType:
        return SpotType.of(self.spot.situation)

    @property
    def appearance(self) -> Hashable:
        """A key that is equal for spots that look alike until you see the cards."""
        spot_type = self.spot_type
        return spot_type.street, spot_type.facing, not spot_type.street and spot_type.seat == "BB", bool(self.opponents)

    @property
    def equity(self) -> float:
        return self.verdicts[0].evaluation.equity

    @cached_property
    def opponent(self) -> PlayerType | None:
        return next((each.type for each in self.bots.characters if each), None) if self.bots else None

    @property
    def bots(self) -> Bots | None:
        return Bots.read(self.opponents) if self.opponents else None

    @property
    def options(self) -> list[Action]:
        return [read_action(word, self.spot.betting) for word in self.words]

    @property
    def plays(self) -> list[Action]:
        """The actions on offer: those that have a button at a table, and any other size that the puzzle asks about."""
        betting, options = self.spot.betting, self.options
        at_a_table = offered_actions(betting, self.spot.situation.raises)
        added = [each for each in at_a_table if not any(_is_same_play(each, option, betting) for option in options)]
        return sorted(options + added, key=lambda action: (ACTION_CLASSES.index(class_of_action(action)), action.to))

    @cached_property
    def answer_class(self) -> ActionClass | None:
        """The action class of the right answer."""
        return next((class_of_action(each.taken) for each in self.verdicts if each.taken and is_right(each)), None)

    @cached_property
    def traps(self) -> set[tuple[str, ActionClass]]:
        """Each leak that a wrong answer would show, with that answer's action class."""
        shown = ((leaks_at(self.spot, each)[1], each.taken) for each in self.verdicts if not is_right(each))
        return {(leak, class_of_action(taken)) for leak, taken in shown if leak and taken}

    def verdict(self, action: Action) -> Verdict | None:
        """Returns the stored verdict on an action, unless the judge's version has changed since."""
        stored = (*self.verdicts, *self.others)
        return next((each for each in stored if each.taken == action and each.version == VERSION), None)

    def disguised(self, seed: str) -> "Puzzle":
        """Returns the puzzle with every suit renamed and the flop shuffled, which changes no verdict."""
        chance, situation = random.Random(seed), self.spot.situation
        suits = chance.choice([each for each in permutations(range(4)) if all(map(int.__ne__, each, range(4)))])
        cards, board = (
            [card - card % 4 + suits[card % 4] for card in each] for each in (self.spot.cards, situation.board)
        )
        chance.shuffle(flop := board[:3])
        spot = Spot(Situation(situation.moves, situation.betting, (*flop, *board[3:])), tuple(cards))
        return Puzzle(
            id=self.id,
            line=write_hand(spot.as_hand()),
            words=self.words,
            verdicts=self.verdicts,
            others=self.others,
            opponents=self.opponents,
            dealt=self.dealt,
        )


def _is_same_play(one: Action, other: Action, betting: Betting) -> bool:
    """Whether two actions are equal, or are bets so near in size that a second button would be no real choice."""
    if not (one.aggressive and other.aggressive):
        return one == other
    smaller, larger = sorted(min(each.to, effective_stack(betting)) for each in (one, other))
    return larger <= _SAME_SIZE * smaller
