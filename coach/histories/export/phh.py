"""Writes a hand in the Poker Hand History (PHH) format."""

from collections.abc import Iterator, Sequence

from coach.histories.export.facts import at_showdown, blind_seats, mucked_by, names_of, paid_out, streets_of
from engine.rules.betting import Kind, Street
from engine.rules.cards import spell
from engine.rules.hand import Hand, Move
from engine.rules.pots import at_stake
from engine.rules.setup import Chips, Limit, Seat, Setup


def write_phh(hand: Hand, hero: Seat | None, results: Sequence[Chips] | None = None) -> str:
    """Write a hand with its amounts in chips. `results` is what each seat won or lost, if a site has said.

    PHH can't express a live post, such as a newcomer's, because any blind changes who acts first. So a post is left out
    of the blinds. It goes in with its player's first call or raise, or as an ante if they fold. Two extra fields,
    `_live_posts` and `_antes`, give the forced bets as they really were.
    """
    setup, names, posts = hand.setup, names_of(hand.setup, hero), _live_posts(hand.setup)
    blinds = [blind - post for blind, post in zip(setup.blinds, posts, strict=True)]
    first_actions = {move.seat: move.action.kind for move in reversed(hand.moves)}
    antes = [
        ante + posts[seat] if first_actions.get(seat) is Kind.FOLD else ante for seat, ante in enumerate(setup.antes)
    ]
    step = -1 if setup.seats == 2 else 1  # Forced bets are listed small blind first, but heads-up p1 is the big blind.
    fixed = setup.limit is Limit.FIXED_LIMIT
    fields: dict[str, object] = {
        "variant": "'FT'" if fixed else "'NT'",
        "ante_trimming_status": "true" if len(set(antes)) == 1 else "false",
        "antes": antes[::step],
        "blinds_or_straddles": blinds[::step],
        **({"small_bet": setup.big_blind, "big_bet": 2 * setup.big_blind} if fixed else {"min_bet": setup.big_blind}),
        "starting_stacks": list(setup.stacks),
        "players": names,
    }
    if setup.payouts is not None:
        fields["level"] = 1  # The only mark of a tournament that the format has.
    if any(posts):
        fields |= {"_live_posts": posts[::step], "_antes": list(setup.antes[::step])}
    if setup.small_raises:
        fields["_small_raises"] = 1
    fields["actions"] = "[\n" + "".join(f"  '{action}',\n" for action in _actions(hand, mucked_by(hand, results))) + "]"
    if (won := paid_out(hand, 1, results)) is not None:
        betting = hand.betting
        fields["finishing_stacks"] = [
            stack + won[seat] - at_stake(betting, seat) for seat, stack in enumerate(setup.stacks)
        ]
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def _live_posts(setup: Setup) -> list[Chips]:
    """Each seat's live post: a blind that doesn't change who acts first, such as a newcomer's."""
    last, in_turn = (setup.blinds[setup.last_blind], setup.last_blind), blind_seats(setup)
    posts = [
        0 if seat in in_turn or (blind > setup.big_blind and (blind, seat) <= last) else blind
        for seat, blind in enumerate(setup.blinds)
    ]
    if setup.blinds[0] == setup.blinds[1] and not setup.last_blind:  # In PHH the later of two equal blinds acts last.
        posts[1] = setup.blinds[1]
    return posts


def _actions(hand: Hand, mucked: frozenset[Seat]) -> Iterator[str]:
    yield from (f"d dh p{seat + 1} {spell(hole) if hole else '????'}" for seat, hole in enumerate(hand.holes))
    for street, moves in streets_of(hand):
        if street:
            yield f"d db {spell(hand.board[Street(street - 1).cards : street.cards])}"
        yield from map(_move, moves) if street else _preflop(hand, moves)
        if street is hand.last_street or (not hand.moves and not street):
            yield from (f"p{seat + 1} sm {spell(hole)}" for seat in at_showdown(hand) if (hole := hand.holes[seat]))
    # Unknown cards that aren't known to have lost were neither shown nor mucked, and the history stops short of them.
    yield from (f"p{seat + 1} sm" for seat in at_showdown(hand) if seat in mucked)


def _preflop(hand: Hand, moves: Sequence[Move]) -> Iterator[str]:
    """The preflop actions. A player whose live post put them all-in had no turn, so a call is written for them."""
    setup, start = hand.setup, hand.before(0).betting

    def place(seat: Seat) -> int:
        return (seat - setup.last_blind - 1) % setup.seats

    all_in = sorted(
        (seat for seat, post in enumerate(_live_posts(setup)) if post and start.bets[seat] and not start.stacks[seat]),
        key=place,
    )
    for move in moves:
        while all_in and place(all_in[0]) < place(move.seat):
            yield f"p{all_in.pop(0) + 1} cc"
        yield _move(move)
    if hand.betting.street:
        yield from (f"p{seat + 1} cc" for seat in all_in)


def _move(move: Move) -> str:
    word = f"cbr {move.action.to}" if move.action.aggressive else "f" if move.action.kind is Kind.FOLD else "cc"
    return f"p{move.seat + 1} {word}"
