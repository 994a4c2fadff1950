"""What an uploaded session shows before any grading: the hero's stats and results."""

from collections import Counter
from math import sqrt

from pydantic import BaseModel

from coach.histories import History
from coach.hud.stats import HudStats
from coach.hud.tracker import Counts, add_counts, tracked
from engine.equity.all_in import equity
from engine.rules.games import Game
from engine.rules.hand import Hand
from engine.rules.pots import at_stake, pots, total_pot
from engine.rules.ranges import Range
from engine.rules.setup import Seat

POSITIONS = ("Early", "HJ", "CO", "BTN", "SB", "BB")
_SAMPLES = 10_000


class SessionStats(BaseModel):
    """Totals over some of a session's hands. They are stored as JSON with the review."""

    tally: HudStats = HudStats()
    results: int = 0
    """How many hands have a known result."""
    won_bb: float = 0
    squares: float = 0
    """The sum of the squared results, for the win rate's margin of error."""

    def add_counts(self, counts: Counts) -> None:
        add_counts(self.tally.counts, counts)

    @property
    def per_100(self) -> tuple[float, float]:
        """The win rate in big blinds per 100 hands, and the margin of its 95% interval."""
        mean = self.won_bb / self.results
        return 100 * mean, 196 * sqrt(max(0, self.squares / self.results - mean**2) / max(1, self.results - 1))


class Session(BaseModel):
    overall: SessionStats = SessionStats()
    games: Counter[str] = Counter()
    """How many hands there were of each `kind_of_game`."""

    def add(self, history: History, result: tuple[float, float] | None) -> None:
        """Count one hand, which must have a hero. `result` is what `result_of` gives for it."""
        hand, figures = history.hand, self.overall
        assert history.hero is not None
        self.games[kind_of_game(Game.of(hand.setup), hand.setup.seats)] += 1
        figures.tally.hands += 1
        figures.add_counts(tracked(hand, history.hero, result and result[0]))
        if result:
            figures.results += 1
            figures.won_bb += result[0]
            figures.squares += result[0] ** 2


def kind_of_game(game: Game, seats: int) -> str:
    """It is `6-max` for no-limit cash with five or six players, and otherwise `cash` or `tournament`."""
    if game is Game.TOURNAMENT:
        return "tournament"
    return "6-max" if game is Game.CASH and seats in (5, 6) else "cash"


def position_of(hand: Hand, seat: Seat) -> str:
    """The seat's name among POSITIONS. Every seat before the hijack is called early."""
    name = hand.setup.positions[seat]
    return name if name in POSITIONS else POSITIONS[0]


def result_of(history: History) -> tuple[float, float] | None:
    """The hero's result in big blinds, twice: as it happened, and with an all-in before the river paid by equity.

    It is None if the history doesn't show the result.
    """
    hand, hero, blind = history.hand, history.hero, history.hand.setup.big_blind
    if hero is None:
        return None
    if history.won is None:
        return (-at_stake(hand.betting, hero) / blind,) * 2 if hand.betting.folded[hero] else None
    won, live, board = history.won[hero], hand.betting.live, hand.runout[: hand.last_street.cards]
    if not hand.over or len(board) == 5 or len(live) == 1 or hero not in live or not all(hand.holes[s] for s in live):
        return won / blind, won / blind
    expected, whole = 0.0, total_pot(hand.betting)
    for pot in pots(hand.betting):
        if pot.contenders == (hero,):
            expected += pot.chips
        elif hero in pot.contenders:
            shares = equity([Range.of(hand.holes[seat] or ()) for seat in pot.contenders], board, samples=_SAMPLES)
            expected += pot.chips * shares.shares[pot.contenders.index(hero)]
    rake = hand.setup.rake_on(whole) or max(0, -sum(history.won))  # PHH states no terms, but its results show the rake.
    return won / blind, (expected * (1 - rake / whole) - at_stake(hand.betting, hero)) / blind
