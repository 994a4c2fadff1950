"""A formation's report: how often each player bets, and how large, on each texture of flop.

Each texture is solved in a request of its own, so the wait shows its progress, and a repeat finds the work done.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from pydantic import TypeAdapter

from coach.api.wire import Line, Picture, Screen, Section
from coach.api.words import bar, percent
from coach.explain.range_mix import mix_in_words
from coach.features.browser.choices import Page, ShowPage, SwitchSeats, TypeSteps
from coach.features.browser.frame import browser_screen, terms_of, train_this
from coach.features.browser.next_card import deal_choice, example_of
from coach.features.browser.place import Place
from coach.features.context import Coach
from coach.judge.cache import MemoryCache
from coach.judge.range_tracking import frequencies, propagate_ranges
from coach.judge.verdict import VERSION
from coach.platform.caches import VERDICTS
from coach.platform.ids import content_id
from coach.render.mix_bars import MixBar, draw_mix_bars
from engine.equity.flops import FlopTexture
from engine.rules.betting import CHECK, Action, Betting
from engine.rules.cards import Cards
from engine.rules.hand import Hand, Situation, Spot
from engine.rules.notation import write_hand
from engine.rules.setup import Seat
from engine.rules.symmetry import canonical

FLOPS_A_TEXTURE = 4
Mixes = dict[Seat, dict[str, float]]
"""For each player, the share of their range that takes each action at their first chance to bet, by its name."""
_MIXES = TypeAdapter(Mixes)


def first_bets(hand: Hand, flops: list[Cards]) -> Mixes:
    """The mean over those flops, by the quick solve. The player in position has been checked to."""
    mixes: Mixes = {}
    for flop in flops:
        situation = canonical(Spot(Situation(hand.moves, hand.betting, flop), ())).situation
        # These solves are kept from the shared cache, where they would push out those of hands in play.
        state = propagate_ranges(situation, hand.betting.seat, None, (), MemoryCache(1))
        assert state.solution
        for line, betting in (((), hand.betting), ((CHECK,), hand.betting.after(CHECK))):
            node, mix = state.solution.at(line), mixes.setdefault(betting.seat, {})
            for action, often in zip(node.actions, frequencies(node, state.weights[betting.seat]), strict=True):
                name = _name(action, betting)
                mix[name] = mix.get(name, 0) + float(often) / len(flops)
    return mixes


def reported_seat(place: Place) -> Seat:
    """The raiser, unless the player has switched seats."""
    assert place.formation
    return place.hand.setup.positions.index(place.formation.raiser) if place.watched is None else place.watched


async def report_screen(coach: Coach, place: Place, token: str) -> Screen:
    """Solves one more texture, and shows the report if none is then left."""
    hand = replace(place.hand, holes=(None,) * place.hand.setup.seats)
    keys = {
        each: f"flops:{VERSION}:{content_id(write_hand(hand), each.sample(FLOPS_A_TEXTURE))}" for each in FlopTexture
    }
    stored = zip(keys, await coach.redis.mget(list(keys.values())), strict=True)
    solved = {texture: _MIXES.validate_json(mixes) for texture, mixes in stored if mixes}
    if texture := next((each for each in FlopTexture if each not in solved), None):
        work = partial(first_bets, hand, texture.sample(FLOPS_A_TEXTURE))
        solved[texture] = await coach.scheduler.run(work, key=keys[texture])
        await VERDICTS.put(coach.redis, keys[texture], _MIXES.dump_json(solved[texture]))
    if len(solved) == len(FlopTexture):
        return await coach.scheduler.quick(_report, place, token, solved)
    progress = Line(text=bar(FLOPS_A_TEXTURE * len(solved), FLOPS_A_TEXTURE * len(keys), len(keys)))
    screen = browser_screen(place, [Section(lines=[progress])], [])
    update = {"title": f"{screen.title} · solving flops…", "follow": ShowPage(token, Page.FLOPS).id}
    return screen.model_copy(update=update)


def _report(place: Place, token: str, solved: dict[FlopTexture, Mixes]) -> Screen:
    hand, seat = place.hand, reported_seat(place)
    names = list(solved[FlopTexture.PAIRED][seat])
    bars = [MixBar(each.value, each.share, [solved[each][seat][name] for name in names]) for each in FlopTexture]
    bars.sort(key=lambda each: each.mix[0])
    overall = MixBar("All flops", 1, np.average([each.mix for each in bars], 0, [each.share for each in bars]).tolist())
    told = [Line(label=each.name, text=mix_in_words(names, each.mix)) for each in (overall, *bars)]
    picture = Picture(
        png=draw_mix_bars(names, [overall, *bars], "flops"),
        description=" ".join(f"{line.label}: {line.text}." for line in told),
        transcript=told,
    )
    lines = [
        Line(label="Bets", text=f"{percent(1 - overall.mix[0])} of the time{_size(names, overall)}"),
        *(
            Line(label=word, text=f"{each.name} ({percent(1 - each.mix[0])}){_size(names, each)}")
            for word, each in (("Most", bars[0]), ("Least", bars[-1]))
        ),
        Line(text=f"From quick solves of {FLOPS_A_TEXTURE} flops of each kind · {terms_of(place)}", quiet=True),
    ]
    heading = (
        f"{hand.setup.positions[seat]} on the flop, {'first to act' if seat == hand.betting.seat else 'checked to'}"
    )
    choices = [
        *(deal_choice(token, example_of(each, place.cards), each.value) for each in FlopTexture),
        *train_this(place),
        SwitchSeats(token).button("Switch seats"),
        TypeSteps(token).button("Go to…"),
    ]
    return browser_screen(place, [Section(heading=heading, lines=lines, picture=picture)], choices)


def _name(action: Action, betting: Betting) -> str:
    if not action.aggressive:
        return "Check"
    return "All-in" if action.to == betting.all_in else f"Bet {percent(action.to / betting.pot)} pot"


def _size(names: list[str], texture: MixBar) -> str:
    """The commonest size, where there is a choice and it is used."""
    bets = dict(zip(names[1:], texture.mix[1:], strict=True))
    if len(bets) < 2 or sum(bets.values()) < 0.05:
        return ""
    name = max(bets, key=bets.__getitem__)
    if bets[name] < 0.55 * sum(bets.values()):
        return ", either size"
    return f", mostly {'all-in' if name == 'All-in' else 'small' if name == names[1] else 'large'}"
