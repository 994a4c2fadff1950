"""Finds the seats of players whom a story doesn't name by position: "he", "a limper", "everyone", or nobody at all."""

import re
from collections.abc import Sequence

from coach.histories.draft import Part
from coach.histories.draft_replay import when
from coach.histories.quotes import quoted
from coach.histories.typed.attempt import Attempt, Stuck
from coach.histories.typed.story import VILLAIN, Act, Role, Who
from engine.rules.betting import Kind
from engine.rules.setup import Seat

_NTH = {"": slice(None), "first": slice(1), "second": slice(1, 2), "third": slice(2, 3), "last": slice(-1, None)}


def _unclear(act: Act) -> str:
    return f"It isn't clear who is meant in {quoted(act.quote)}."


def everyone(attempt: Attempt, act: Act, rest: Sequence[Act]) -> list[Seat]:
    """Each player in turn, up to the one who is named or acts next. "Checks around" is the hero's too."""
    who, waiting, hero = act.who[0], attempt.waiting(), attempt.hero
    following = act.until or next((each.who[0] for each in rest[:1] if each.kind is not act.kind is Kind.FOLD), None)
    stop = attempt.seat_of(following) if following else None
    if following and stop is None and following.role not in (Role.ALL, Role.NEXT) and set(waiting) - {hero}:
        stop = actor(attempt, rest[0] if rest else act, following, rest[1:])
    ends = [seat for seat in waiting if seat == stop or (seat == hero and (act.kind is not Kind.CHECK or who.which))]
    seats = waiting[: waiting.index(ends[0])] if ends else waiting
    if who.which in ("limpers", "callers") or (who.count == 2 and len(seats) > 2):
        seats = [seat for seat in seats if seat in attempt.entered()]
    elif act.kind is Kind.CALL and not attempt.street and 0 < len({*seats} & {*attempt.entered()}) < len(seats):
        seats = [seat for seat in seats if seat in attempt.entered()]
        attempt.doubt(Part.ACTION, _unclear(act))
    miscounted = (who.count == 2 and len(seats) != 2) or not (seats or act.until or act.kind is Kind.FOLD)
    if act.kind is Kind.BET or miscounted or (act.until and stop not in waiting):
        raise Stuck(_unclear(act))
    return seats


def actor(attempt: Attempt, act: Act, who: Who, rest: Sequence[Act], taken: Sequence[Seat] = ()) -> Seat:
    """The seat of one player. `rest` is the street's later actions, and `taken` the others who share this one."""
    waiting, entered, betting, hero = attempt.waiting(), attempt.entered(), attempt.betting, attempt.hero
    if not waiting:
        raise Stuck(f"The betting {when(attempt.street)} is over before {quoted(act.quote)}.")
    if who.role is Role.NEXT and (seat := _unsaid(attempt, act, rest)) is not None:
        return seat
    if who.role is Role.RAISER:
        return _raiser(attempt, act, who)
    if hero in waiting and betting.bets[hero] < betting.current_bet:  # Only a check of the hero's may be left out.
        waiting = waiting[: waiting.index(hero)]
    seats = [seat for seat in waiting if seat != hero and seat not in taken]
    if who.role in (Role.LIMPER, Role.CALLER):
        calls = [move for move in attempt.moves if move.action.kind is Kind.CALL and move.seat != hero]
        limps = [move for move in calls if not move.before.street and move.action.to <= max(betting.setup.blinds)]
        meant = [*dict.fromkeys(move.seat for move in (limps if who.role is Role.LIMPER else calls))]
        seats = [seat for seat in seats if seat in meant[_NTH[who.which]]]
    elif who.role is Role.HE or who.name:
        seats = _someone_known(attempt, act, who, seats)
    if not seats:
        raise Stuck(f"No seat is left for the player in {quoted(act.quote)}.")
    if not attempt.street and act.kind is Kind.FOLD and who.role in (Role.OPPONENT, Role.NEXT) and not who.name:
        return seats[0]
    if not attempt.street:  # The first raiser is likeliest to sit late, and the small blind is the least likely seat.
        late = act.kind is Kind.BET and betting.answered[hero] is None
        seats = sorted(seats[::-1] if late else seats, key=lambda seat: (seat not in entered, seat == 0))
    seat = attempt.choose(seats)
    if len(seats) > 1 and not attempt.street and seat not in entered:
        attempt.assume(Part.TABLE, f"An unnamed player is taken to be {attempt.setting.positions[seat]}.")
    elif len(seats) > 1:
        attempt.assume(Part.ACTION, f"Unnamed players are taken to act in the order shown {when(attempt.street)}.")
    if who.name or (who.role is Role.HE and seat not in attempt.names.values()):
        attempt.names.setdefault(who.name or VILLAIN, seat)
    return seat


def _someone_known(attempt: Attempt, act: Act, who: Who, seats: list[Seat]) -> list[Seat]:
    """ "He" and "villain" are the one opponent who could act. Before the flop, a name may be a newcomer."""
    he, entered = who.role is Role.HE, attempt.entered()
    if not he:
        seats = [seat for seat in seats if seat not in attempt.names.values()] or (seats if who.name == VILLAIN else [])
    known = [seat for seat in seats if attempt.street or seat in entered]
    if known and (attempt.street or he or who.name == VILLAIN):
        if len(known) > 1:
            attempt.doubt(Part.ACTION, _unclear(act))
        return known
    if he and attempt.names.get(VILLAIN) in seats:
        return [attempt.names[VILLAIN]]
    if he and entered:
        attempt.doubt(Part.ACTION, _unclear(act))
    return [seat for seat in seats if seat not in entered]


def _raiser(attempt: Attempt, act: Act, who: Who) -> Seat:
    """A c-bet is the last raiser's. "The raiser" is the one opponent still in who has raised."""
    raises = [
        move.seat for move in attempt.moves if move.action.aggressive and move.before.street < (attempt.street or 1)
    ]
    seats = raises[-1:] if who.which else [*({*raises} & {*attempt.waiting()}) - {attempt.hero}]
    if len(seats) != 1:
        raise Stuck(_unclear(act))
    return seats[0]


def _unsaid(attempt: Attempt, act: Act, rest: Sequence[Act]) -> Seat | None:
    """Who takes an action with no subject, or None if it is some opponent before the flop.

    After the flop it is whoever is next. Before it, it is the hero unless the hero is said to act later in the round.
    """
    seat, hero, waiting = attempt.betting.seat, attempt.hero, attempt.waiting()
    if seat == hero or (attempt.placed and attempt.story.acts[attempt.placed - 1].until):
        return seat
    if attempt.street:
        raises = [move.seat for move in attempt.moves if move.action.aggressive]
        first = attempt.plays[-1].street < attempt.street
        # A sentence such as "Checked." or "Bet 12." may have dropped its "I".
        told = re.match(r"(?i)\w+ed\b|led\b" + ("|bet" if first and raises[-1:] == [hero] else ""), act.quote)
        seat, sure = (hero, False) if told and hero in waiting else (seat, True)
    elif act.kind is Kind.FOLD:
        sure = hero not in waiting or bool(rest) or attempt.story.asks
    else:
        reopens = next((index for index, each in enumerate(rest) if each.kind is Kind.BET), len(rest))
        later = [who for each in rest[: reopens + 1] for who in (*each.who, each.until) if who]
        if hero not in waiting or hero in map(attempt.seat_of, later):
            return None
        crowd = act.kind is Kind.CALL and bool(rest) and rest[0].who[0].role is Role.NEXT
        seat, sure = hero, not crowd and not (attempt.story.asks and act is attempt.story.acts[-1])
    if not sure:
        attempt.doubt(Part.ACTION, _unclear(act))
    return seat


def owner(attempt: Attempt, who: Who) -> Seat | None:
    """The seat of an opponent whose cards or stack are given, which is clear if there is only one opponent."""
    seat = attempt.seat_of(who)
    if seat is None and who.role is Role.HE and who.stack:
        seat = attempt.names.get(VILLAIN)
    live = [
        seat for seat in attempt.betting.live if seat != attempt.hero and (attempt.street or seat in attempt.entered())
    ]
    seats = live if who.cards and live else attempt.entered()
    return seats[0] if seat is None and len(seats) == 1 else seat


def described(attempt: Attempt, who: Who) -> Seat | None:
    """The seat of the opponent whom a read is on. If they aren't named, it is the only one that it could be."""
    if (seat := attempt.seat_of(who)) is not None:
        return seat
    if who.role is Role.HE and VILLAIN in attempt.names:
        return attempt.names[VILLAIN]
    entered = attempt.entered()
    after_the_flop = {move.seat for move in attempt.moves if move.before.street} - {attempt.hero}
    seats = after_the_flop if who.role is Role.HE or who.name == VILLAIN else ()
    return next((next(iter(each)) for each in (entered, seats) if len(each) == 1), None)
