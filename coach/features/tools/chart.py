"""Solves a preflop chart, and shows it as a screen or as data."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from coach.api.wire import ChartRequest, Line, Picture, Refusal, Screen, Section
from coach.api.words import number, percent, signed
from coach.explain.story import label, street_lines
from coach.features.context import Coach
from coach.features.tools.chart_drill import drill_choices
from coach.features.tools.chart_spot import PUSH_OR_FOLD_CHARTS, chart_spot, chosen_open
from coach.grading.scheduler import Priority
from coach.render.strategy import draw_strategy
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action
from engine.rules.hand import Situation
from engine.rules.ranges import COMBO_TO_CLASS, Range, class_name, write_classes
from engine.solver.preflop.advice import Advice, advise, class_ranges

_KINDS = ("fold", "call", "raise")
_MOST_HANDS = 13
_SHOWN = 0.0005  # An action that less of the range takes is left out of the picture and the words.
HELD = 0.02  # So is a hand that the seat is less likely to have come this far with.


@dataclass(frozen=True, slots=True)
class Chart:
    request: ChartRequest
    situation: Situation
    advice: Advice
    held: Floats
    """For each of the 169 hand classes, how likely the seat is to have come this far with it."""
    asked: tuple[int, ...]
    """The hand classes that the request names."""

    @classmethod
    def solve(cls, request: ChartRequest) -> "Chart":
        situation, asked = chart_spot(request), _classes(request.hand)
        held = class_ranges(situation, PUSH_OR_FOLD_CHARTS)[situation.betting.seat]
        advice = advise(situation, chosen_open(request, situation), short=PUSH_OR_FOLD_CHARTS)
        return cls(request, situation, advice, held, asked)

    @property
    def frequencies(self) -> Floats:
        """How often the seat's whole range takes each action."""
        combos = self.held * np.bincount(COMBO_TO_CLASS)
        return np.asarray(self.advice.strategy @ combos / combos.sum())

    @property
    def shares(self) -> dict[str, Floats]:
        """For each action that is used, by its label, its share of each hand class that the seat holds."""
        rows = zip(self.advice.actions, self.advice.strategy, self.frequencies, strict=True)
        held = self.held * (self.held >= HELD)
        return {label(action, self.situation.betting): row * held for action, row, often in rows if often >= _SHOWN}

    def report(self) -> dict[str, Any]:
        """Returns the chart as data for `--json`. A check counts as a call, and every size as a raise."""
        kinds, advice = np.array([_kind(action) for action in self.advice.actions]), self.advice
        worth = advice.values / self.situation.setup.big_blind

        def by_kind(shares: Floats) -> dict[str, float]:
            return {kind: round(float(shares[kinds == kind].sum()), 4) for kind in _KINDS}

        def best_by_kind(values: Floats) -> dict[str, float]:
            return {kind: round(float(values[kinds == kind].max()), 3) for kind in _KINDS if kind in kinds}

        return {
            "frequencies": by_kind(self.frequencies),
            "hands": {class_name(place): by_kind(advice.strategy[:, place]) for place in range(169)},
            "ev_bb": {class_name(place): best_by_kind(worth[:, place]) for place in range(169)},
        }

    def screen(self, *, pictured: bool) -> Screen:
        situation, betting, request = self.situation, self.situation.betting, self.request
        title = f"Chart · {situation.setup.positions[betting.seat]} · {request.players} players"
        title += f" · {number(request.stack)} bb"
        if request.ante:
            title += f" · ante {number(request.ante, 3)}"
        if request.straddle:
            title += " · straddle"
        if request.game != "cash":
            title += f" · {request.game}"
        told = street_lines(situation.moves, (), betting.seat)
        lines = [Line(text=told[0].text if told else "You are first to act.")]
        commonest = self.advice.strategy.argmax(axis=0)
        for row, (action, often) in reversed(list(enumerate(zip(self.advice.actions, self.frequencies, strict=True)))):
            if often >= _SHOWN:
                classes = write_classes(np.flatnonzero((commonest == row) & (self.held >= 0.1)).tolist())
                hands = "" if action == FOLD or not classes else f" · {classes}"
                lines.append(Line(label=label(action, betting), text=percent(float(often), 1) + hands))
        lines += [
            *map(self.hand_line, self.asked),
            Line(text="A hand is listed under its commonest action. s is suited, o offsuit and T a ten.", quiet=True),
            Line(text=self._source(), quiet=True),
        ]
        picture = None
        if pictured:
            png = draw_strategy({name: row.tolist() for name, row in self.shares.items()})
            picture = Picture(png=png, description="A 13 by 13 chart of starting hands, coloured by action.")
        return Screen(title=title, sections=[Section(lines=lines, picture=picture)])

    def hand_line(self, place: int) -> Line:
        """How often a hand class takes each action, and what the action is worth."""
        if self.held[place] < HELD:
            return Line(label=class_name(place), text="You would hardly ever have played it this way so far.")
        betting, advice = self.situation.betting, self.advice
        rows = zip(advice.actions, advice.strategy[:, place].tolist(), advice.values[:, place].tolist(), strict=True)
        parts = [
            f"{label(action, betting).lower()} {percent(share)} ({signed(chips / betting.setup.big_blind, 2)} bb)"
            for action, share, chips in sorted(rows, key=lambda row: (-round(row[1], 2), -row[2]))
        ]
        return Line(label=class_name(place), text=" · ".join(parts))

    def _source(self) -> str:
        request = self.request
        if request.game == "push-fold":
            return "From Railbird's own solve of going all-in or folding, in chips. Near the prizes, call more tightly."
        game = "a cash game" if request.game == "cash" else "fixed-limit"
        rake = f"{number(request.rake)}% rake, up to {number(request.rake_cap)} bb."
        if not self.situation.setup.rake:
            rake = "no rake. With rake, play tighter."
        return f"From Railbird's own solve for {game} with {rake}"


async def chart(coach: Coach, request: ChartRequest) -> Screen:
    solved = await coach.scheduler.run(lambda: Chart.solve(request), Priority.LIGHT, key=f"chart:{request!r}")
    screen = await coach.scheduler.quick(solved.screen, pictured=True)
    return screen.model_copy(update={"choices": drill_choices(request, solved.situation)})


def _classes(hands: str | None) -> tuple[int, ...]:
    if hands is None:
        return ()
    places = tuple(np.unique(COMBO_TO_CLASS[Range.parse(hands).weights > 0]).tolist())
    if len(places) > _MOST_HANDS:
        raise Refusal(f"Name up to {_MOST_HANDS} hands, such as AJs, 77. The chart has the percentages of them all.")
    return places


def _kind(action: Action) -> str:
    return "fold" if action == FOLD else "raise" if action.aggressive else "call"
