"""Plays a draft by the rules as far as it goes, and turns a complete one into a `History`."""

from dataclasses import dataclass, replace
from decimal import Decimal

from coach.histories.amounts import write_amount
from coach.histories.draft import USUAL_STACK_BB, Doubt, Draft, Part, Play, Position, Table, Venue
from coach.histories.history import History, Skip
from coach.histories.replay import attempt
from coach.histories.replayer import chip_of, setup_of
from coach.histories.transcript import ZERO, Event, SeatedPlayer, Transcript, Verb
from engine.errors import Illegal
from engine.rules.betting import CHECK, FOLD, Action, Betting, Kind, Street
from engine.rules.cards import Cards
from engine.rules.hand import Hand
from engine.rules.setup import Chips, Limit, Seat

SITE = "Typed"
HERO = "Hero"

_VERBS = {Kind.FOLD: Verb.FOLD, Kind.CHECK: Verb.CHECK, Kind.CALL: Verb.CHECK_OR_CALL}


@dataclass(frozen=True)
class Replayed:
    """A draft, played as far as it is legal."""

    hand: Hand
    """The hand so far. It has the folds that were left out before an action, and none after the last action."""
    hero: Seat | None
    chip: Decimal
    """What one engine chip is worth in the draft's money."""
    currency: str
    played: int = 0
    """How many of the draft's plays are in `hand`."""
    doubt: Doubt | None = None
    """Why it stops short, or None if the whole draft was played."""

    def amount(self, chips: Chips) -> Decimal:
        return chips * self.chip

    def money(self, chips: Chips) -> str:
        return write_amount(self.amount(chips), self.currency)

    def name(self, seat: Seat) -> str:
        return "you" if seat == self.hero else self.hand.setup.positions[seat]


def replay_draft(draft: Draft) -> Replayed:
    """Play a draft until it ends, or until a part of it is missing or against the rules."""
    transcript = _transcript(draft.table)
    chip, players = chip_of(transcript), draft.table.players
    setup = setup_of(transcript, chip)
    hero = draft.hero.seat(players) if draft.hero else None
    so_far = Replayed(Hand.start(setup, [None] * players), hero, chip, transcript.currency)
    if fault := _table_fault(draft):
        return replace(so_far, doubt=Doubt(part=Part.TABLE, sentence=fault))
    holes: dict[Seat | None, Cards | None] = {position.seat(players): cards for position, cards in draft.shown.items()}
    holes[hero] = draft.cards
    try:
        so_far = replace(so_far, hand=Hand.start(setup, map(holes.get, range(players)), draft.board))
    except Illegal as error:
        return replace(so_far, doubt=Doubt(part=Part.CARDS, sentence=str(error)))
    for play in draft.plays:
        so_far = with_play(so_far, play)
        if so_far.doubt:
            break
    return so_far


def with_play(so_far: Replayed, play: Play) -> Replayed:
    """The hand after one more play or, if that can't be made, the same hand with a doubt."""
    seat = play.position.seat(so_far.hand.setup.seats)
    if seat is None:  # The fold of a player who is gone, since the table was made smaller.
        return replace(so_far, played=so_far.played + 1)
    hand = _with_folds(so_far, play.street, seat)
    if play.kind is Kind.FOLD and (hand.betting.folded[seat] or hand.over):
        return replace(so_far, hand=hand, played=so_far.played + 1)
    try:
        _require_turn(so_far, hand.betting, play.street, seat)
        if len(hand.runout) < play.street.cards:
            missing = Street(max(len(hand.runout) - 1, 1)).word
            return replace(so_far, hand=hand, doubt=Doubt(part=Part.CARDS, sentence=f"The {missing} is missing."))
        so_far = replace(so_far, hand=hand)
        return replace(so_far, hand=hand.act(_action(so_far, play)), played=so_far.played + 1)
    except Illegal as error:
        return replace(so_far, doubt=Doubt(part=Part.ACTION, sentence=str(error)))


def gaps(draft: Draft) -> tuple[Doubt, ...]:
    """What must be added or mended before a draft can be graded. It is empty if the draft is complete."""
    so_far, found = replay_draft(draft), []
    if draft.hero is None:
        found.append(Doubt(part=Part.TABLE, sentence="Your position is missing."))
    if draft.cards is None:
        found.append(Doubt(part=Part.CARDS, sentence="Your cards are missing."))
    if so_far.doubt:
        found.append(so_far.doubt)
    elif so_far.hero is not None and draft.cards and not any(_up_to_hero(so_far).decisions(so_far.hero)):
        found.append(Doubt(part=Part.ACTION, sentence="The hand has no decision of yours."))
    return tuple(found)


def draft_history(draft: Draft, line: int = 1) -> History | Skip:
    """The hand that a draft tells, whatever is `unsure` in it. A draft with gaps comes back in a `Skip`.

    A draft that stops before the flop with the hero still to act is folded round to the hero.
    """
    if missing := gaps(draft):
        return Skip(line, " ".join(doubt.sentence for doubt in missing), draft=draft)
    so_far = replay_draft(draft)
    hand, transcript = _up_to_hero(so_far), _transcript(draft.table)
    for seat, player in enumerate(transcript.players):
        player.name = HERO if seat == so_far.hero else hand.setup.positions[seat]
    assumptions = tuple(each.sentence for each in draft.assumptions)
    transcript = replace(transcript, line=line, events=_events(so_far, hand, line), assumptions=assumptions)
    history = attempt(lambda: transcript, HERO)
    return history if isinstance(history, Skip) else replace(history, venue=_venue(draft.table), reads=draft.reads)


def _venue(table: Table) -> Venue | None:
    """Blinds of under 1 are played only online. A big blind of 1 with no currency may be just a unit."""
    if table.live:
        return "home" if table.venue == "home" else "live"
    return (
        "online"
        if table.venue == "online" or table.big_blind < 1 or (table.big_blind == 1 and table.currency)
        else None
    )


def accepted(read: History | Skip) -> History | Skip:
    """The hand of a draft that is taken as it stands. Anything else, and a draft with gaps, comes back unchanged."""
    if isinstance(read, Skip) and read.draft and not gaps(read.draft):
        return draft_history(read.draft, read.line)
    return read


def _transcript(table: Table) -> Transcript:
    """The table as a transcript with no events, and with no names yet."""
    count = table.players
    players = [SeatedPlayer("", table.effective or USUAL_STACK_BB * table.big_blind) for _ in range(count)]
    for position, stack in table.stacks.items():
        if (seat := position.seat(count)) is not None:
            players[seat].stack = stack
    small, big = (1, 0) if count == 2 else (0, 1)
    players[small].blind, players[big].blind, last_blind = table.small_blind, table.big_blind, big
    for player in [players[big]] if table.big_blind_ante else players:
        player.ante = table.ante or ZERO
    if table.straddle and count > 2 and (straddler := table.straddler.seat(count)):
        players[straddler].blind, last_blind = table.straddle, straddler
    return Transcript(
        site=SITE,
        reference="",
        line=1,
        currency="" if table.tournament else table.currency,
        limit=table.limit,
        tournament=table.tournament,
        big_blind=table.big_blind,
        last_blind=last_blind,
        players=players,
        events=(),
        authored=True,
        large_opens=table.live,
        rake=None if table.tournament else table.rake,
        rake_stated=table.rake_stated,
    )


def _table_fault(draft: Draft) -> str | None:
    table = draft.table
    if table.small_blind > table.big_blind:
        return "The small blind is larger than the big blind."
    if table.straddle and table.straddle <= table.big_blind:
        return "A straddle must be larger than the big blind."
    if table.straddle and (table.players == 2 or not table.straddler.seat(table.players)):
        return f"{table.straddler} can't straddle at a table of {table.players}."
    playing = [play.position for play in draft.plays if play.kind is not Kind.FOLD]
    seated: dict[Seat, Position] = {}
    for position in filter(None, [draft.hero, *playing]):
        if (seat := position.seat(table.players)) is None:
            return f"A table of {table.players} has no {position}."
        if seated.setdefault(seat, position) is not position and table.players > 2:
            return f"At a table of {table.players}, {seated[seat]} and {position} are the same seat."
    return None


def _with_folds(so_far: Replayed, street: Street, seat: Seat) -> Hand:
    """Fill in what opponents did before the flop, up to this seat's turn on this street: a fold, or a free check."""
    hand = so_far.hand
    while not hand.over and hand.betting.street is Street.PREFLOP and (street or hand.betting.actor != seat):
        free = not hand.betting.to_call
        if hand.betting.actor == so_far.hero and not (free and street):
            break
        hand = hand.act(CHECK if free else FOLD)
    return hand


def _up_to_hero(so_far: Replayed) -> Hand:
    """The hand folded round to the hero, if it stops before the flop with a decision of theirs still to come."""
    if so_far.hero is None:
        return so_far.hand
    hand = _with_folds(so_far, Street.PREFLOP, so_far.hero)
    return hand if hand.betting.actor == so_far.hero and hand.betting.street is Street.PREFLOP else so_far.hand


def when(street: Street) -> str:
    return f"on the {street.word}" if street else "before the flop"


def _require_turn(so_far: Replayed, betting: Betting, street: Street, seat: Seat) -> None:
    whose = "your" if seat == so_far.hero else f"{so_far.name(seat)}'s"
    if betting.folded[seat]:
        raise Illegal(f"The hand has {whose} action {when(street)}, but no call or raise to get there.")
    if betting.actor is None or betting.street > street:
        raise Illegal(f"The betting {when(street)} is over before {whose} action.")
    if (betting.street, betting.actor) != (street, seat):
        raise Illegal(f"What {so_far.name(betting.actor)} did {when(betting.street)} is missing.")


def _action(so_far: Replayed, play: Play) -> Action:
    betting = so_far.hand.betting
    who = so_far.name(betting.seat)
    if play.kind is Kind.FOLD:
        return FOLD
    if play.kind is Kind.CHECK:
        action = CHECK
    elif play.kind is Kind.CALL:
        action = betting.check_or_call() if betting.to_call else Action(Kind.CALL)
    else:
        action = _bet(so_far, play)
    if fault := betting.fault(action, so_far.money):
        raise Illegal(f"{'You' if who == 'you' else who} can't {action.kind} like that {when(play.street)}. {fault}")
    return action


def _bet(so_far: Replayed, play: Play) -> Action:
    betting = so_far.hand.betting
    bounds = betting.raise_bounds
    if play.all_in:
        nobody_to_raise = min(betting.all_in, betting.most_matched(betting.seat)) <= betting.current_bet
        return betting.check_or_call() if nobody_to_raise else betting.bet_or_raise(betting.all_in)
    if play.amount:
        return betting.bet_or_raise(int(play.amount / so_far.chip))
    if betting.setup.limit is Limit.FIXED_LIMIT:
        return betting.bet_or_raise(bounds[1] if bounds else 0)
    whose = "your" if betting.seat == so_far.hero else f"{so_far.name(betting.seat)}'s"
    raise Illegal(f"The size of {whose} {betting.bet_or_raise(0).kind} {when(play.street)} is missing.")


def _events(so_far: Replayed, hand: Hand, line: int) -> list[Event]:
    events = [Event(line, Verb.SHOW, seat, cards=cards) for seat, cards in enumerate(hand.holes) if cards]
    for move in hand.moves:
        if move.before.street:
            events.append(Event(line, Verb.BOARD, cards=hand.runout[: move.before.street.cards]))
        verb = _VERBS.get(move.action.kind, Verb.BET_OR_RAISE)
        events.append(Event(line, verb, move.seat, so_far.amount(move.action.to)))
    if hand.board:
        events.append(Event(line, Verb.BOARD, cards=hand.board))
    return events
