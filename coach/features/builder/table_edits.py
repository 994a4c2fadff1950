"""Changes a draft's table: its size, its game, its stakes, and who sat where with how much."""

from decimal import Decimal

from coach.api.wire import Refusal
from coach.features.builder.choices import GameKind
from coach.features.builder.notes import Topic, changed, doubting
from coach.features.builder.typed_answers import read_rake, read_stack, read_stakes
from coach.histories.draft import Draft, Part, Position, Table
from coach.histories.rake import RakeTerms
from engine.rules.betting import Kind
from engine.rules.setup import MAX_SEATS, Limit, Setup

_SMALLEST_OPEN_BB = Decimal("2.5")
_LIVE_BLINDS, _SMALLEST_TOURNAMENT_BLIND = (2, 3, 5, 10), 20
"""The first stakes that a hand is given suggest its kind of game, which the player is shown and can change."""


def positions(players: int) -> list[Position]:
    """The seats at a table of that size, in the order of play before the flop."""
    names = Setup.standard([1] * players).positions
    return [each for each in Position if each in names]


def in_the_hand(draft: Draft) -> list[Position]:
    """The hero, and everyone who does more than fold before the flop."""
    named = {
        draft.hero,
        *draft.shown,
        *(play.position for play in draft.plays if play.street or play.kind != Kind.FOLD),
    }
    return [each for each in Position if each in named]


def is_in_big_blinds(table: Table) -> bool:
    return table.big_blind == 1 and not table.currency


def with_players(draft: Draft, players: int) -> Draft:
    """Resizes the table. Everyone in the hand keeps their position, and the seats between them fold."""
    if not 2 <= players <= MAX_SEATS:
        raise Refusal(f"Hold'em is dealt to 2 to {MAX_SEATS} players.")
    if draft.table.players == 2 < players:
        draft = _renamed(draft, {Position.SB: Position.BTN})
    playing = {*in_the_hand(draft), Position.BB}
    stacks = {position: stack for position, stack in draft.table.stacks.items() if position in playing}
    return _with_table(_without_bystanders(draft), Topic.PLAYERS, players=players, stacks=stacks)


def with_game(draft: Draft, game: GameKind) -> Draft:
    limit = Limit.FIXED_LIMIT if game == "limit" else Limit.NO_LIMIT
    if limit is not draft.table.limit:
        plays = tuple(play.model_copy(update={"amount": None, "all_in": False}) for play in draft.plays)
        draft = draft.model_copy(update={"plays": plays})
    return _with_table(draft, Topic.GAME, limit=limit, tournament=game == "tournament", live=game == "live")


def with_stakes(draft: Draft, text: str) -> Draft:
    """Sets the blinds. Amounts in money stay as they are, and amounts in big blinds are turned into money.

    A hand with no stakes may have been told in money all the same. It is taken so if its first raise is a real one.
    """
    table = read_stakes(text, draft.table)
    if not is_in_big_blinds(draft.table) or table.big_blind == 1:
        return changed(draft, Topic.STAKES, table=table)
    tournament = table.tournament or (table.big_blind >= _SMALLEST_TOURNAMENT_BLIND and not table.currency)
    live = not tournament and (table.live or table.big_blind in _LIVE_BLINDS)
    draft = changed(draft, Topic.STAKES, table=table.model_copy(update={"tournament": tournament, "live": live}))
    first_raise = next((play.amount for play in draft.plays if play.amount and not play.street), None)
    if first_raise and table.big_blind > 1 and first_raise >= _SMALLEST_OPEN_BB * table.big_blind:
        return doubting(draft, Part.TABLE, "The amounts are now taken as money, and not as big blinds.")
    return _scaled(draft, table.big_blind)


def with_stack(draft: Draft, text: str, position: Position | None = None) -> Draft:
    """Sets one player's stack, or with no position everyone's."""
    table = draft.table
    stack = read_stack(text, table.big_blind)
    if position is None:
        return _with_table(draft, Topic.STACKS, effective=stack, stacks={})
    seat = position.seat(table.players)
    others = {each: chips for each, chips in table.stacks.items() if each.seat(table.players) != seat}
    return _with_table(draft, Topic.STACKS, stacks=others | {position: stack})


def with_rake(draft: Draft, text: str) -> Draft:
    return _with_table(draft, Topic.GAME, rake=read_rake(text, draft.table.big_blind), rake_stated=True)


def with_own_seat(draft: Draft, position: Position) -> Draft:
    """Seats the hero. If the draft had them elsewhere, their actions move with them."""
    if draft.hero:
        return with_seat(draft, draft.hero, position)
    position = _as_known(draft, position)
    shown = {each: cards for each, cards in draft.shown.items() if each is not position}
    return changed(draft, Topic.SEATS, hero=position, cards=draft.cards or draft.shown.get(position), shown=shown)


def with_seat(draft: Draft, position: Position, to: Position) -> Draft:
    """Moves a player with their actions, stack and cards. Whoever had that seat gets theirs."""
    to = _as_known(draft, to)
    return changed(_renamed(_without_bystanders(draft), {position: to, to: position}), Topic.SEATS)


def without_player(draft: Draft, position: Position) -> Draft:
    plays = tuple(play for play in draft.plays if play.position is not position)
    shown = {each: cards for each, cards in draft.shown.items() if each is not position}
    reads = tuple(read for read in draft.reads if read.position is not position)
    return changed(draft, Topic.PREFLOP, plays=plays, shown=shown, reads=reads)


def _as_known(draft: Draft, position: Position) -> Position:
    """The name that the draft already has for this position's seat, if it has one."""
    players = draft.table.players
    if (seat := position.seat(players)) is None:
        raise Refusal(f"A table of {players} has no {position}. Change the number of players first.")
    return next((each for each in in_the_hand(draft) if each.seat(players) == seat), position)


def _with_table(draft: Draft, topic: Topic, **fields: object) -> Draft:
    return changed(draft, topic, table=draft.table.model_copy(update=fields))


def _without_bystanders(draft: Draft) -> Draft:
    """Leaves out those who only fold, since the replay fills them in. The big blind's fold may end the hand."""
    playing = {*in_the_hand(draft), Position.BB}
    return draft.model_copy(update={"plays": tuple(play for play in draft.plays if play.position in playing)})


def _renamed(draft: Draft, names: dict[Position, Position]) -> Draft:
    stacks = {names.get(position, position): stack for position, stack in draft.table.stacks.items()}
    plays = (play.model_copy(update={"position": names.get(play.position, play.position)}) for play in draft.plays)
    return draft.model_copy(
        update={
            "hero": draft.hero and names.get(draft.hero, draft.hero),
            "table": draft.table.model_copy(update={"stacks": stacks}),
            "shown": {names.get(position, position): cards for position, cards in draft.shown.items()},
            "plays": tuple(plays),
            "reads": tuple(
                read.model_copy(update={"position": names.get(read.position, read.position)}) for read in draft.reads
            ),
        }
    )


def _scaled(draft: Draft, times: Decimal) -> Draft:
    table = draft.table
    plays = tuple(play.model_copy(update={"amount": play.amount and play.amount * times}) for play in draft.plays)
    return _with_table(
        draft.model_copy(update={"plays": plays}),
        Topic.STAKES,
        effective=table.effective and table.effective * times,
        stacks={position: stack * times for position, stack in table.stacks.items()},
        rake=table.rake and RakeTerms(table.rake.percent, table.rake.cap * times),
    )
