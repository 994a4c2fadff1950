"""A table as a picture and one line of what is happening. The rest of the hand is in the picture's description."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from coach.api.wire import Line, Picture, Section
from coach.api.words import bb, counted, listed, sentence
from coach.explain.story import Live, holding, label, seat_name, street_lines, you_are
from coach.judge.verdict import Verdict
from coach.render import draw_table
from engine.equity.evaluator import hand_name, strength
from engine.equity.showdown import net_result, shown, winnings
from engine.rules.betting import FOLD, Kind
from engine.rules.cards import show
from engine.rules.hand import Hand, Move, Spot
from engine.rules.setup import Seat, Setup

_POSITION = re.compile(r"\b(?:SB|BB|UTG(?:\+[0-9])?|LJ|HJ|CO|BTN)\b")


@dataclass(frozen=True, slots=True)
class Telling:
    """How a table is put into words for one player."""

    plain: bool
    """Whether seats and units are spelt out."""
    action: bool = False
    """Whether the action is written beside the picture. At a live table, think times and stacks come with it."""


def spot_scene(spot: Spot, telling: Telling, live: Live | None = None, notes: Sequence[Line] = ()) -> Section:
    """Shows the hero's turn. `notes` go under the line of what is happening."""
    situation, betting, setup = spot.situation, spot.betting, spot.betting.setup
    pot = bb(betting.pot, setup.big_blind)
    street = "Before the flop" if telling.plain and not betting.street else betting.street.word.capitalize()
    stacks = _stacks_line(spot, live)
    # Away from a live table, the players who never came into the hand are left out.
    moves = situation.moves if live else [move for move in situation.moves if not _stays_out(move)]
    action = street_lines(moves, situation.board, spot.seat, live=live if telling.action else None)
    action, written = worded(action, setup, telling, live), []
    if telling.action and live:
        written = [*action, stacks]
    elif telling.action and len(moves) > 1:  # Until a second player has come in, the heading says it all.
        written = action
    facts = [sentence(you_are(setup, spot.seat, spot.cards))]
    facts += [f"The board is {show(situation.board)}"] if situation.board else []
    facts.append(f"The pot is {pot} big blinds")
    facts += [f"It is {bb(betting.to_call, setup.big_blind)} to call"] if betting.to_call else []
    picture = Picture(
        png=draw_table(situation, spot.seat, {spot.seat: spot.cards}, names=live.names if live else ()),
        description=_description(facts, [stacks, *action]),
        transcript=[line for line in (*action, stacks) if line not in written],
    )
    heading = f"{street} · pot {pot} · {_happening(spot, live)}"
    return Section(heading=heading, lines=[*written, *notes], picture=picture)


def end_scene(hand: Hand, hero: Seat, verdicts: Sequence[Verdict], telling: Telling, live: Live) -> Section:
    """Shows a finished hand: what the hero won or lost, and what the winners and the hero showed."""
    setup, won, net = hand.setup, winnings(hand), net_result(hand)[hero]
    # A hero who won is shown the best hand that they beat. Any other loser's cards are in the picture.
    strengths = {seat: strength(cards + hand.board) for seat, cards in shown(hand).items()}
    told = sorted(hand.betting.live, key=lambda seat: (not won[seat], seat != hero, -strengths.get(seat, 0)))[:2]
    outcomes = {
        seat: _outcome(hand, seat, None if seat == hero else live.names[seat], told) for seat in hand.betting.live
    }
    timed = live if telling.action else None
    action = worded(street_lines(hand.moves, hand.board, hero, verdicts, timed), setup, telling, live)
    amount = bb(abs(net), setup.big_blind)
    unit = "bb" if not telling.plain else "big blind" if amount == "1" else "big blinds"
    level = "You folded" if hand.betting.folded[hero] else "You broke even"
    heading = f"You {'won' if net > 0 else 'lost'} {amount} {unit}" if net else level
    picture = Picture(
        png=draw_table(hand.situation(), hero, {**shown(hand), hero: hand.holes[hero] or ()}, won, live.names),
        description=_description([heading], [*outcomes.values(), *action]),
        transcript=[*([] if telling.action else action), *(outcomes[seat] for seat in outcomes if seat not in told)],
    )
    lines = [*(action if telling.action else []), *(outcomes[seat] for seat in told)]
    return Section(heading=heading, lines=lines, picture=picture)


def without_picture(scene: Section) -> Section:
    """Returns a scene in words alone."""
    assert scene.picture
    return Section(heading=scene.heading, lines=[*scene.lines, *scene.picture.transcript])


def worded(lines: Sequence[Line], setup: Setup, telling: Telling, live: Live | None = None) -> list[Line]:
    """If the telling is plain, puts the players' names, or else their seats in full, in place of UTG and the like."""

    def in_full(position: re.Match[str]) -> str:
        if position[0] not in setup.positions:
            return position[0]
        seat = setup.positions.index(position[0])
        return live.names[seat] if live else seat_name(setup, seat)

    if not telling.plain:
        return list(lines)
    return [line.model_copy(update={"text": _POSITION.sub(in_full, line.text)}) for line in lines]


def _outcome(hand: Hand, seat: Seat, name: str | None, told: Sequence[Seat]) -> Line:
    """Says what a player who was in at the end showed and won, beside the hands `told`. The hero has no `name`."""
    won, ending, parts = winnings(hand), "s" if name else "", []
    made = {each: hand_name(cards + hand.board) for each, cards in shown(hand).items()}
    if seat in made:
        parts.append(f"show{ending} {holding(shown(hand)[seat])} ({made[seat]})")
    if won[seat]:
        whole = won[seat] == sum(won)
        parts.append(f"take{ending} " + ("the pot" if whole else f"{bb(won[seat], hand.setup.big_blind)} from the pot"))
        if whole and any(made[each] == made[seat] for each in told if each != seat):
            parts[-1] += " with the higher cards"
    return Line(text=f"{name or 'You'} {' and '.join(parts)}.")


def _happening(spot: Spot, live: Live | None) -> str:
    """Says what the hero faces: the last bet or raise and who has called it, or else how the turn came round."""
    betting = spot.betting
    moves = [move for move in spot.situation.moves if move.before.street is betting.street]
    last_bet = max((index for index, move in enumerate(moves) if move.action.aggressive), default=-1)
    since = [move for move in moves[last_bet + 1 :] if move.action != FOLD and move.seat != spot.seat]
    others = ""
    if since:
        verb = "check" if since[-1].action.kind is Kind.CHECK else "call"
        others = f"{_who(since[0], live)} {verb}s" if len(since) == 1 else f"{counted(len(since), 'player')} {verb}"
    if last_bet < 0:
        return others or ("folded to you" if moves else "you are first to act")
    bet = moves[last_bet]
    verb, _, amount = label(bet.action, bet.before).lower().partition(" ")
    made = f"{_who(bet, live)} " + (f"goes all-in for {amount}" if verb == "all-in" else f"{verb}s {amount}")
    return listed([made, others]) if others else made


def _who(move: Move, live: Live | None) -> str:
    return live.names[move.seat] if live else seat_name(move.before.setup, move.seat)


def _stays_out(move: Move) -> bool:
    """Whether this is a fold by a player who never came into the hand."""
    return move.action == FOLD and not move.before.street and move.before.answered[move.seat] is None


def _stacks_line(spot: Spot, live: Live | None) -> Line:
    betting, setup = spot.betting, spot.betting.setup
    stacks = []
    for seat in sorted(betting.live, key=lambda seat: seat != spot.seat):
        place = seat_name(setup, seat)
        name = "you" if seat == spot.seat else f"{live.names[seat]} ({place})" if live else place
        stacks.append(f"{name} {bb(betting.stacks[seat], setup.big_blind)}")
    return Line(label="Stacks", text=", ".join(stacks), quiet=True)


def _description(facts: Sequence[str], lines: Sequence[Line]) -> str:
    said = [*facts, *(f"{line.label}: {line.text}" if line.label else line.text for line in lines)]
    return " ".join(f"{each.removesuffix('.')}." for each in said)
