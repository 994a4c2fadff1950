"""Turns a chart request into the spot that it means. Seats that it doesn't mention fold."""

import re
from dataclasses import replace

from coach.api.wire import ChartRequest, Refusal
from coach.api.words import bb, listed, number
from engine.rules.betting import FOLD, Action, Betting
from engine.rules.hand import Hand, Situation
from engine.rules.positions import position_named
from engine.rules.setup import USUAL_CAP, Chips, Limit, Rake, Seat, Setup
from engine.rules.sizes import is_ordinary, usual_raise
from engine.solver.preflop.advice import advise

PUSH_OR_FOLD_CHARTS = 20
"""The deepest stack, in big blinds, that has a push-or-fold chart."""
_BIG_BLIND = 1_000
_MOST_ACTIONS = 12
_ACTION = re.compile(
    r"(?P<seat>.+?)[\s:]+(?:(?P<fold>folds?)|(?P<call>limps?|calls?|checks?|completes?)"
    r"|(?P<shove>(?:goes |is )?all.?in|shoves?|jams?)"
    r"|(?:opens?|raises?|squeezes?|[345].?bets?)(?:\s+(?:to\s+)?(?P<to>\d{1,5}(?:\.\d+)?)\s*(?:bb)?)?)\.?",
    re.IGNORECASE,
)


def chart_spot(request: ChartRequest) -> Situation:
    if request.facing and request.after:
        raise Refusal("Give either the seat that you are facing or the actions so far, and not both.")
    setup = _setup(request)
    hand, hero = Hand.start(setup, [None] * setup.seats), _seat(request.position, setup)
    steps = [step.strip() for step in re.split(r"[,;]|\band\b|\bthen\b", request.after or "") if step.strip()]
    if request.facing:
        steps = [f"{setup.positions[seat]} raises" for seat in _raisers(hero, _seat(request.facing, setup), setup)]
    if len(steps) > _MOST_ACTIONS:
        raise Refusal(f"A chart takes up to {_MOST_ACTIONS} actions.")
    for step in steps:
        if not (match := _ACTION.fullmatch(step)):
            raise Refusal(f'Can\'t read "{step[:30]}". Write the actions like: UTG limps, CO raises to 4, BTN all-in.')
        hand = _folded_to(hand, _seat(match["seat"], setup))
        hand = hand.act(_action(match, hand, request))
    return _folded_to(hand, hero).situation()


def chosen_open(request: ChartRequest, situation: Situation) -> Action | None:
    """Returns the open of the size that was asked for, if one was and nobody has raised yet."""
    if request.open_to is None or situation.raises:
        return None
    betting = situation.betting
    action = _raise_to(round(request.open_to * _BIG_BLIND), betting)
    if not is_ordinary(betting, 0, action):
        usual = bb(usual_raise(betting, 0).to, _BIG_BLIND)
        raise Refusal(f"There is no chart for an open to {number(request.open_to)} here. Give a size nearer {usual}.")
    return action


def _setup(request: ChartRequest) -> Setup:
    if not 2 <= request.players <= 9:
        raise Refusal("A chart is for 2 to 9 players.")
    if not (2 <= request.stack <= 1_000 and 0 <= request.ante <= 1):
        raise Refusal("A chart is for stacks of 2 to 1,000 big blinds, and an ante of up to 1 from each player.")
    if not (0 <= request.rake <= 20 and 0 <= request.rake_cap <= 100):
        raise Refusal("A chart is for a rake of 0 to 20 percent, with a cap of 0 to 100 big blinds.")
    if 0 < request.rake < 1:
        raise Refusal("Give the rake as a percentage of at least 1, such as 5 for 5%.")
    if request.open_to is not None and not 2 <= request.open_to < request.stack:
        raise Refusal("An open is to at least 2 big blinds, and to less than the stack.")
    if request.game != "cash" and (request.straddle or request.open_to is not None):
        raise Refusal("A straddle and the size of the open are only for no-limit cash charts.")
    if request.straddle and request.players < 4:
        raise Refusal("A chart with a straddle needs at least 4 players.")
    setup = Setup.standard(
        [round(request.stack * _BIG_BLIND)] * request.players,
        big_blind=_BIG_BLIND,
        ante=round(request.ante * _BIG_BLIND),
        straddles=[2 * _BIG_BLIND] if request.straddle else [],
    )
    if request.rake and request.rake_cap:
        setup = replace(setup, rake=Rake(round(100 * request.rake), round(request.rake_cap * _BIG_BLIND)))
    if request.game == "push-fold":
        if request.stack > PUSH_OR_FOLD_CHARTS:
            raise Refusal(f"Push or fold charts go up to {PUSH_OR_FOLD_CHARTS} big blinds. Give a shorter stack.")
        if setup.rake:
            raise Refusal("Push or fold charts are for tournaments, whose pots have no rake.")
        return replace(setup, payouts=())
    if request.game == "limit":
        return replace(setup, limit=Limit.FIXED_LIMIT, cap=USUAL_CAP)
    return replace(setup, large_opens=request.open_to is not None)


def _seat(name: str, setup: Setup) -> Seat:
    plain = "HJ" if re.fullmatch(r"(?i)(the)?\s*mp", name.strip()) else position_named(name) or ""
    # The same seat goes by two names at these tables.
    plain = {(2, "BTN"): "SB", (6, "LJ"): "UTG", (5, "HJ"): "UTG", (4, "CO"): "UTG"}.get((setup.seats, plain), plain)
    if plain not in setup.positions:
        names = listed([setup.positions[seat] for seat in _in_turn(setup)])
        raise Refusal(f'"{name[:20]}" is not a seat at a table of {setup.seats}. The seats are {names}.')
    return setup.positions.index(plain)


def _in_turn(setup: Setup) -> list[Seat]:
    return [(setup.last_blind + step) % setup.seats for step in range(1, setup.seats + 1)]


def _raisers(hero: Seat, facing: Seat, setup: Setup) -> list[Seat]:
    """Returns the raisers. If `facing` acts before the hero it has opened, and otherwise it has 3-bet."""
    if hero == facing:
        raise Refusal("A seat can't be facing itself.")
    return [facing] if _in_turn(setup).index(facing) < _in_turn(setup).index(hero) else [hero, facing]


def _folded_to(hand: Hand, seat: Seat) -> Hand:
    name = hand.setup.positions[seat]
    while not hand.over and not hand.betting.street and hand.betting.actor != seat and not hand.betting.folded[seat]:
        hand = hand.act(FOLD if hand.betting.to_call else hand.betting.check_or_call())
    if hand.betting.folded[seat]:
        raise Refusal(f"{name} has folded by then. Give each of its actions, in the order of play.")
    if len(hand.betting.live) == 1:
        raise Refusal(f"If everyone folds, {name} wins without a decision. Say which seat it is facing.")
    if hand.over or hand.betting.street:
        raise Refusal(f"The betting before the flop is over by then, so {name} has no decision.")
    return hand


def _action(step: re.Match[str], hand: Hand, request: ChartRequest) -> Action:
    betting = hand.betting
    if step["fold"]:
        return FOLD
    if step["call"] or (step["shove"] and not betting.raise_bounds):
        return betting.check_or_call()
    stated = betting.all_in if step["shove"] else round(float(step["to"]) * _BIG_BLIND) if step["to"] else None
    if opened := chosen_open(request, hand.situation()):
        if stated not in (None, opened.to):
            raise Refusal("The actions give the open another size. Give its size only once.")
        return opened
    return _raise_to(_usual(hand) if stated is None else stated, betting)


def _raise_to(to: Chips, betting: Betting) -> Action:
    if fault := betting.fault(action := betting.bet_or_raise(to), lambda chips: bb(chips, _BIG_BLIND)):
        raise Refusal(f"{betting.setup.positions[betting.seat]} can't raise so. {fault}")
    return action


def _usual(hand: Hand) -> int:
    """Returns the size that the solution raises to most often."""
    advice = advise(hand.situation(), short=PUSH_OR_FOLD_CHARTS)
    raises = [
        (row.sum(), action.to) for action, row in zip(advice.actions, advice.strategy, strict=True) if action.aggressive
    ]
    return int(max(raises, default=(0, hand.betting.all_in))[1])
