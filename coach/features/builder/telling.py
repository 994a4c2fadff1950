"""Tells a draft in a few short lines, in the player's own money."""

from decimal import Decimal
from itertools import groupby

from coach.api.wire import Line
from coach.explain.money import Money
from coach.explain.opponents import habits_sentence, range_sentence
from coach.explain.story import holding, seat_name, street_lines
from coach.features.builder.table_edits import in_the_hand, is_in_big_blinds
from coach.histories.amounts import write_amount
from coach.histories.draft import USUAL_STACK_BB, Draft, Play, Position, Table
from coach.histories.draft_replay import Replayed
from engine.rules.betting import FOLD, Kind, Street
from engine.rules.cards import show
from engine.rules.hand import Move
from engine.rules.setup import Limit

_MOST_WAITING = 12


def money_of(so_far: Replayed) -> Money:
    return Money(so_far.chip, so_far.currency, so_far.hand.setup.big_blind)


def amount_at(table: Table, amount: Decimal) -> str:
    return write_amount(amount, "" if table.tournament else table.currency) + (" bb" if is_in_big_blinds(table) else "")


def name_of(draft: Draft, position: Position) -> str:
    return "you" if position is draft.hero else str(position)


def table_line(draft: Draft) -> Line:
    """The game in one line, as in "$1/$2 live, 6 players, $200 each"."""
    table = draft.table
    blinds = f"{amount_at(table, table.small_blind)}/{amount_at(table, table.big_blind)}"
    limit = "fixed-limit" if table.limit is Limit.FIXED_LIMIT else ""
    game = "tournament" if table.tournament else "live" if table.live else "cash"
    parts = [" ".join(filter(None, ("" if is_in_big_blinds(table) else blinds, limit, game)))]
    if table.ante:
        parts.append(f"{'big blind ante' if table.big_blind_ante else 'ante'} {amount_at(table, table.ante)}")
    if table.straddle:
        parts.append(f"{table.straddler} straddles {amount_at(table, table.straddle)}")
    if table.rake and not table.tournament:
        parts.append(f"rake {table.rake.percent.normalize():f}% up to {amount_at(table, table.rake.cap)}")
    text = ", ".join([*parts, f"{table.players} players", _stacks(draft)])
    return Line(label="Table", text=text)


def own_line(draft: Draft, so_far: Replayed) -> Line:
    seat = draft.hero or "seat unknown" if so_far.hero is None else seat_name(so_far.hand.setup, so_far.hero)
    return Line(label="You", text=f"{holding(draft.cards) if draft.cards else 'cards unknown'} · {seat}")


def action_lines(draft: Draft, so_far: Replayed, moves: int | None = None) -> list[Line]:
    """The action street by street, without the players who only fold. With `moves`, it stops after so many."""
    hand = so_far.hand if moves is None else so_far.hand.before(moves)
    board = draft.board if moves is None else draft.board[: hand.betting.street.cards]
    playing = {so_far.hero, *(move.seat for move in hand.moves if move.action != FOLD)}
    told = [move for move in hand.moves if move.seat in playing]
    if hand.over and hand.moves and hand.moves[-1] not in told:
        told.append(hand.moves[-1])
    return street_lines(told, board, so_far.hero, money=money_of(so_far))


def waiting_lines(draft: Draft, so_far: Replayed) -> list[Line]:
    """The plays that can't be replayed until a gap before them is filled."""
    playing = in_the_hand(draft)
    waiting = [play for play in draft.plays[so_far.played :] if play.position in playing]
    streets = [
        f"{street.word}: {', '.join(_waiting(draft, play) for play in plays)}"
        for street, plays in groupby(waiting[:_MOST_WAITING], lambda play: play.street)
    ]
    more = "…" if len(waiting) > _MOST_WAITING else ""
    return [Line(label="Not placed yet", text="; ".join(streets) + more)] if waiting else []


def shown_lines(draft: Draft) -> list[Line]:
    shown = ", ".join(f"{who} {holding(cards)}" for who, cards in draft.shown.items())
    return [Line(label="Shown", text=shown)] if shown else []


def read_lines(draft: Draft) -> list[Line]:
    said = [habits_sentence(read.position, read.habits) for read in draft.reads if read.habits]
    said += [range_sentence(read.position, read.street, read.hands) for read in draft.reads if read.hands]
    return [Line(label="Your read", text=" ".join(said))] if said else []


def move_words(so_far: Replayed, move: Move) -> str:
    """One move, as in "BB bets $8"."""
    street = move.before.street
    told = street_lines([move], so_far.hand.runout, so_far.hero, money=money_of(so_far))
    line = next(line for line in told if line.label == street.word.capitalize())
    return line.text.rpartition(" · ")[2]


def cards_line(draft: Draft) -> Line:
    streets = (draft.board[:3], draft.board[3:4], draft.board[4:])
    return Line(label="Board", text=" · ".join(show(cards) for cards in streets if cards) or "none")


def cards_name(street: Street) -> str:
    return f"the {street.word}" if street else "your cards"


def _stacks(draft: Draft) -> str:
    """The stacks of the players in the hand."""
    table = draft.table
    usual = table.effective or USUAL_STACK_BB * table.big_blind
    playing = in_the_hand(draft) if draft.plays else list(table.stacks)
    odd = [who for who in playing if table.stacks.get(who, usual) != usual]
    told = [f"{name_of(draft, who)} {amount_at(table, table.stacks[who])}" for who in odd]
    others = [f"others {amount_at(table, usual)}"] if len(odd) < max(len(playing), 2) else []
    return f"stacks: {', '.join([*told, *others])}" if odd else f"{amount_at(table, usual)} each"


def _waiting(draft: Draft, play: Play) -> str:
    who, ending = name_of(draft, play.position), "" if play.position is draft.hero else "s"
    if play.all_in:
        return f"{who} {'goes' if ending else 'go'} all-in"
    size = f"{' to' if play.kind is Kind.RAISE else ''} {amount_at(draft.table, play.amount)}" if play.amount else ""
    return f"{who} {play.kind}{ending}{size}"
