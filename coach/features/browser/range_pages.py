"""The pages of a range at a decision: as a grid or by class of hand, for the player to act or for one who waits."""

import numpy as np

from coach.api.wire import Choice, Line, Picture, Screen, Section
from coach.api.words import bb, counted, percent, sentence, signed
from coach.explain.range_mix import RangeMix, mix_in_words
from coach.explain.story import holding, label
from coach.features.browser.choices import ListOpponents, Page, ShowPage, SwitchSeats, TakeAction, TypeSteps
from coach.features.browser.frame import browser_screen, last_actions, step_back, terms_of, train_this
from coach.features.browser.place import Place
from coach.features.browser.strategies import as_in_the_verdict, evaluation_at, opponent_in_words, strategy_at
from coach.judge.cache import SolveCache
from coach.judge.verdict import SOLVER
from coach.judge.whole_range import WholeRange
from coach.render import draw_range
from coach.render.mix_bars import draw_mix_bars
from coach.render.strategy import LETTERS_MEAN, draw_strategy, strategy_in_letters
from engine.equity.all_in import equity
from engine.jit.kernel import Floats
from engine.rules.betting import Action
from engine.rules.cards import parse_cards
from engine.rules.notation import write_action
from engine.rules.ranges import COMBO_TO_CLASS, Range, combo, write_classes

_SELDOM = 0.02  # A hand that is less likely than this, beside the likeliest, is hardly in the range.
_USUALLY = 0.25
_Figures = list[tuple[Action, float, float | None]]
"""For one hand: each action, its frequency, and its value in big blinds if it has one."""


def range_screen(place: Place, token: str, cache: SolveCache) -> Screen:
    found, betting = as_in_the_verdict(place, strategy_at(place, cache)), place.hand.betting
    turned = Page.CLASSES if place.page is Page.GRID else Page.GRID
    turn_page = ShowPage(token, turned).button("By class" if turned is Page.CLASSES else "The grid")
    acts = place.seat == betting.seat
    sections = _strategy_sections(place, found) if acts else [_waiting_section(place, found)]
    if place.in_play:
        return browser_screen(place, sections, [turn_page])
    choices = [
        *(_action_choices(place, token, found) if acts else []),
        *step_back(place, token),
        turn_page,
        SwitchSeats(token).button("Switch seats"),
        ListOpponents(token).button("Opponent…"),
        TypeSteps(token).button("Go to…"),
        *train_this(place),
    ]
    return browser_screen(place, sections, choices)


def _action_choices(place: Place, token: str, found: WholeRange) -> list[Choice]:
    """A button for each action that leads to another decision."""
    betting = place.hand.betting
    onward = (action for action in found.actions if betting.after(action).actor is not None)
    return [TakeAction(token, write_action(each)).button(label(each, betting), primary=True) for each in onward]


def _strategy_sections(place: Place, found: WholeRange) -> list[Section]:
    hand, betting, blind = place.hand, place.hand.betting, place.hand.setup.big_blind
    names = tuple(label(action, betting) for action in found.actions)
    mix = RangeMix(hand.board, names, found.ranges[place.seat], found.strategy)
    heading = f"{_who(place)} to act · pot {bb(betting.pot, blind)}"
    lines = [*last_actions(place), *_own_hand(place, found), *_asked_hand(place, found)]
    rule = mix.rule_lines(found.values_bb, betting.pot / blind, " bb")
    rule_heading = "A simple rule" if found.values_bb is not None else "Roughly how they play"
    return [
        Section(heading=heading, lines=lines, picture=_strategy_picture(place, mix)),
        Section(heading=rule_heading, lines=[*rule, _small_print(place, estimated=found.values_bb is not None)]),
    ]


def _strategy_picture(place: Place, mix: RangeMix) -> Picture:
    keyed = [f"{mix.names[row]} ({percent(mix.frequencies[row])})" for row in mix.drawn]
    overall = Line(label="In all", text=mix_in_words(mix.names, mix.frequencies))
    if place.page is Page.CLASSES:
        lines = [overall, *mix.class_lines()]
        description = " ".join(f"{line.label}: {line.text.strip()}." for line in lines)
        return Picture(png=draw_mix_bars(keyed, mix.by_class(), "range"), description=description, transcript=lines)
    chart = dict(zip(keyed, mix.chart().values(), strict=True))
    ringed = np.unique(COMBO_TO_CLASS[Range.parse(place.asked).weights > 0]).tolist() if place.asked else []
    ringed += [COMBO_TO_CLASS[combo(place.cards)]] if place.cards and place.seat == place.hero else []
    return Picture(
        png=draw_strategy({name: row.tolist() for name, row in chart.items()}, figures=False, ringed=ringed),
        description=f"A 13 by 13 chart of the range, coloured by action. In all: {overall.text}.",
        transcript=[*(Line(text=row) for row in strategy_in_letters(chart)), Line(text=LETTERS_MEAN, quiet=True)],
    )


def _own_hand(place: Place, found: WholeRange) -> list[Line]:
    if not place.cards or place.seat != place.hero:
        return []
    if evaluation := evaluation_at(place):
        by_the_solver = place.against == SOLVER
        figures: _Figures = [
            (each.action, each.frequency if by_the_solver else float(each == evaluation.best), each.ev_bb)
            for each in evaluation.values
        ]
    else:
        figures = _figures(found, Range.of(place.cards).weights)
    return [Line(label=holding(place.cards), text=_figures_in_words(place, figures))]


def _asked_hand(place: Place, found: WholeRange) -> list[Line]:
    if not place.asked:
        return []
    own, name = found.ranges[place.seat], holding(parse_cards(place.asked)) if len(place.asked) == 4 else place.asked
    weights = Range.parse(place.asked).weights * own
    if not weights.any():
        return [Line(label=name, text="not in this range")]
    seldom = " · seldom gets here" if weights.max() < _SELDOM * own.max() else ""
    return [Line(label=name, text=_figures_in_words(place, _figures(found, weights)) + seldom)]


def _figures(found: WholeRange, weights: Floats) -> _Figures:
    weights = weights / weights.sum()
    values = [None] * len(found.actions) if found.values_bb is None else (found.values_bb @ weights).tolist()
    return list(zip(found.actions, (found.strategy @ weights).tolist(), values, strict=True))


def _figures_in_words(place: Place, figures: _Figures) -> str:
    return ", ".join(
        f"{percent(often)} {label(action, place.hand.betting).lower()}" + ("" if ev is None else f" ({signed(ev, 2)})")
        for action, often, ev in sorted(figures, key=lambda each: (-round(each[1], 2), -(each[2] or 0)))
    )


def _waiting_section(place: Place, found: WholeRange) -> Section:
    hand, betting = place.hand, place.hand.betting
    weights = found.ranges[place.seat] / found.ranges[place.seat].max()
    title = f"{hand.setup.positions[place.seat]}'s range"
    if place.page is Page.CLASSES:
        bars = RangeMix(hand.board, (), weights, np.zeros((0, len(weights)))).by_class()
        told = [Line(label=bar.name, text=bar.share_in_words) for bar in bars]
        png, description = draw_mix_bars((), bars, "range"), ", ".join(f"{each.label} {each.text}" for each in told)
    else:
        chart = Range(weights).chart(hand.board)
        told = [Line(label="Mostly", text=write_classes(np.flatnonzero(chart >= _USUALLY * chart.max()).tolist()))]
        png, description = draw_range((chart / chart.max()).tolist(), title), f"A 13 by 13 chart of {title}."
    size = f"About {counted(round(weights.sum()), 'combo')}"
    if hand.board and len(betting.live) == 2:
        share = equity([Range(weights), Range(found.ranges[betting.seat])], hand.board).shares[0]
        size += f", with {percent(share)} equity against {hand.setup.positions[betting.seat]}'s range"
    return Section(
        heading=f"{_who(place)}, waiting for {hand.setup.positions[betting.seat]}",
        lines=[*last_actions(place), Line(text=f"{size}."), _small_print(place, estimated=False)],
        picture=Picture(png=png, description=description, transcript=told),
    )


def _who(place: Place) -> str:
    position = place.hand.setup.positions[place.seat]
    return f"{position} (you)" if place.cards and place.seat == place.hero else position


def _small_print(place: Place, *, estimated: bool) -> Line:
    whom = f"against {opponent_in_words(place)}"
    if place.against != SOLVER:
        whom = f"{place.hand.setup.positions[place.hero]} {whom}" + (
            ", estimated from a few hands" if estimated else ""
        )
    return Line(text=f"{sentence(whom)} · {terms_of(place)}", quiet=True)
