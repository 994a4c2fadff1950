"""Reads a drill's topic from the words that a player types: a situation, a leak, a type of opponent or a stage."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from coach.api.wire import Refusal
from coach.api.words import sentence
from coach.explain.opponents import model_name
from coach.features.drills.puzzle import Puzzle
from coach.features.trainer.phrases import AGAINST, AMOUNTS, FILLER
from coach.features.trainer.spot_filter import SpotFilter, plain_words, read_filter
from coach.record.leaks.catalogue import LEAKS
from engine.bots.character import Character
from engine.bots.pools import HOME, LIVE, ONLINE
from engine.bots.types import TYPES
from engine.rules.games import Game, is_satellite, on_the_bubble
from engine.rules.setup import Setup

ANYTHING, MISSED = "Anything", "My misses"
_LONGEST = 300
_STANDS_IN = {"set_mining": "sticky_preflop", "free_cards": "flat_calls"}
"""For a leak whose mistakes are too small to make clear puzzles, a wider leak to drill instead."""
_ONLY_WHEN_DEALT = {*AMOUNTS, "straddle", "flop", "length"}
_Test = Callable[[Puzzle], bool]


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    """The topic's name, which `read_topic` reads back as the same topic."""
    dealt: SpotFilter | None = None
    """What the trainer deals, if the topic is a situation. The fields below are for the others."""
    tests: tuple[_Test, ...] = ()
    """What a puzzle from the pool must pass."""
    leak: str | None = None
    stage: int | None = None
    """A stage of the course, which is practised with its quiz questions and not with puzzles."""
    game: Game | None = Game.CASH
    """None if the tests decide the game, or if any game will do."""

    def among(self, puzzles: Iterable[Puzzle]) -> list[Puzzle]:
        fitting = [each for each in puzzles if self.game in (None, each.game) and all(t(each) for t in self.tests)]
        return puzzles_for_leak(self.leak, fitting) if self.leak else fitting


def puzzles_for_leak(leak: str, puzzles: list[Puzzle]) -> list[Puzzle]:
    """Selects the puzzles where the leak would show, and look-alikes where that same play is right.

    With both kinds, no fixed habit gets every answer right.
    """
    leak = _STANDS_IN.get(leak, leak)
    if leak == "sizing":  # A sizing error is in the same action class as the right answer.
        return [each for each in puzzles if sum(action.aggressive for action in each.options) > 1]
    traps = {(each.appearance, action_class) for each in puzzles for key, action_class in each.traps if key == leak}
    return [
        each
        for each in puzzles
        if (each.appearance, each.answer_class) in traps or any(key == leak for key, _ in each.traps)
    ]


def _named(key: str) -> _Test:
    return lambda at: at.opponent is Character(key).type


def _shoved_on(table: Callable[[Setup], bool]) -> _Test:
    return lambda at: at.game is Game.TOURNAMENT and at.spot_type.raises > 0 and table(at.spot.betting.setup)


_STAGES = (
    r"(?:your|my) hands?|hand (?:rank(?:ing)?s?|strength|class(?:es)?)",
    r"(?:counting )?outs",
    r"(?:pot )?odds",
    r"ev|expected value",
    r"positions?",
    r"ranges?|hand reading",
    r"(?:player |opponent )?types?",
)
_TYPES = {
    "nit": r"nits?",
    "lag": r"lags?",
    "maniac": r"maniacs?",
    "calling-station": r"(?:calling )?stations?",
    "loose-fish": r"(?:loose )?fish",
    "old-man": r"old m[ae]n|omc",
    "whale": r"whales?",
}
_POOLS = {ONLINE: r"online", HOME: r"home(?: game)?", LIVE: r"live"}
_PRIZES: dict[str, tuple[str, _Test]] = {
    "satellite folds": (r"sat(?:ellite)?s?(?: folds?)?", _shoved_on(is_satellite)),
    "bubble calls": (r"(?:bubble|icm)(?: calls?)?", _shoved_on(on_the_bubble)),
}
_POOLED: dict[str, tuple[str, _Test]] = {
    **{f"against {TYPES[key].a_name}": (rf"(?:{AGAINST})?(?:{words})", _named(key)) for key, words in _TYPES.items()},
    **{
        f"against {model_name(key)}": (rf"(?:{AGAINST})?{words}(?: players?| pool| games?)?", _named(key))
        for key, words in _POOLS.items()
    },
    "exploits": (r"exploit(?:s|ing|ation)?|^(?:stage ?)?8$|stage ?8", lambda at: bool(at.opponents)),
    **_PRIZES,
}
"""The phrases whose spots come from the pool, each with its pattern and its test."""


def read_topic(text: str) -> Topic:
    words = plain_words(text) if len(text) <= _LONGEST else ""
    if re.fullmatch(r"any(?:thing)?|all|everything|mix(?:ed)?|random", words):
        return Topic(ANYTHING)
    if re.fullmatch(r"(?:my )?(?:miss(?:es|ed)(?: spots)?|mistakes|due)", words):
        return Topic(MISSED, game=None)
    for stage, names in enumerate(_STAGES, 1):
        if re.fullmatch(rf"(?:stage ?)?{stage}(?: (?:{names}))?|{names}", words):
            return Topic(f"Stage {stage}", stage=stage)
    leaks = {key: (plain_words(key), plain_words(leak.name)) for key, leak in LEAKS.items()}
    exact = [key for key, names in leaks.items() if words in names]
    if not exact and (topic := _situation(words)):
        return topic
    # Failing that, any leak whose name has all the words, by their first letters.
    stems = [word[:4] for word in words.split() if not re.fullmatch(FILLER, word)]
    near = (key for key, names in leaks.items() if stems and all(f" {stem}" in f" {' '.join(names)}" for stem in stems))
    if key := next(iter(exact or near), None):
        return Topic(LEAKS[key].name, leak=key, game=LEAKS[key].game or Game.CASH)
    raise Refusal(
        f'Railbird has no drill called "{text.strip()[:40]}". '
        "Try seats (BB vs BTN), a street (river), a kind of pot (3-bet pots), a board (paired boards), "
        "a leak (limping), a stage (outs) or another game (40 bb tournament)."
    )


def _situation(words: str) -> Topic | None:
    """Reads a topic made of known phrases. The trainer deals it, unless it names a type of opponent or prizes."""
    pooled: dict[str, _Test] = {}
    for name, (pattern, test) in _POOLED.items():
        words, count = re.subn(rf"\b(?:{pattern})\b", " ", words)
        pooled |= {name: test} if count else {}
    if not (wanted := read_filter(" ".join(words.split()))) or not (wanted.name or pooled):
        return None
    if not pooled:
        return Topic(sentence(wanted.name), dealt=wanted)
    if extra := next((names[0] for facet, names in wanted.named.items() if facet in _ONLY_WHEN_DEALT), None):
        raise Refusal(f'The drill "{next(iter(pooled))}" has ready-made spots, so it can\'t be set to "{extra}".')

    def fits(puzzle: Puzzle) -> bool:
        flop = puzzle.spot.situation.board[:3]
        strong = wanted.strong is None or (bool(puzzle.verdicts) and (puzzle.equity >= 0.5) == wanted.strong)
        return strong and wanted.fits(puzzle.spot_type) and (not flop or wanted.fits_flop(flop))

    return Topic(
        sentence(", ".join(filter(None, (wanted.name, " or ".join(pooled))))),
        tests=(lambda puzzle: any(test(puzzle) for test in pooled.values()), fits),
        game=None if pooled.keys() & _PRIZES.keys() else wanted.game,
    )
