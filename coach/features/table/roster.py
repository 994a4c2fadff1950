"""What a table shows about its opponents. It comes from their HUD stats, as far as the information level allows."""

from coach.api.wire import Line, Screen, Section
from coach.api.words import counted, listed, percent
from coach.features.dealing.live_table import LiveTable, Opponent
from coach.features.dealing.table_config import Information
from coach.features.table.choices import ShowTable
from coach.hud import patterns
from coach.hud.classifier import FEWEST_HANDS, Guess
from coach.judge.case import Bots
from engine.bots.character import Character
from engine.bots.types import PlayerType
from engine.rules.setup import Limit, Seat

_HINT_EVERY = 3  # In hands.
_BELIEVED = 0.6
_MOST_VILLAINS = 3
_WITH_NUMBERS = (Information.STATS, Information.ON_REQUEST, Information.FULL)


def villains(table: LiveTable) -> list[Seat]:
    """Returns the live opponents who have acted in this hand, with the last to bet or raise first."""
    hand = table.deal.hand
    moves = sorted(hand.moves, key=lambda move: move.action.aggressive)[::-1]
    return [
        seat
        for seat in dict.fromkeys(move.seat for move in moves)
        if seat in hand.betting.live and seat != table.deal.hero
    ]


def known_villains(table: LiveTable) -> list[tuple[str, PlayerType]]:
    """Returns the name and type of each villain whose type the player knows."""
    bots = table.deal.bots
    known = ((seat, bots.characters[seat]) for seat in villains(table) if seat in bots.known)
    return [(table.opponent(seat).name, each.type) for seat, each in known if each]


def known_lines(table: LiveTable) -> list[Line]:
    """Names the known types, since the verdict will be against them."""
    known = [f"{name} is {kind.a_name}" for name, kind in known_villains(table)[:_MOST_VILLAINS]]
    return [Line(text=f"{listed(known)}.")] if known else []


def villain_lines(table: LiveTable, *, guessing: bool = True, plain: bool = False) -> list[Line]:
    """Describes the villains on the hero's turn. Without `guessing`, it leaves out their likely types."""
    level = table.config.information
    watched = [each for each in map(table.opponent, villains(table)) if each.stats.counts][:_MOST_VILLAINS]
    if level is Information.HINTS and table.deal.number % _HINT_EVERY == 0:
        hints = [
            f"{each.name} {pattern}." for each in watched for pattern in patterns.patterns(each.stats, table.format)
        ]
        return [Line(label="Hint", text=hints[table.deal.number // _HINT_EVERY % len(hints)])] if hints else []
    lines = []
    for each in watched if level in _WITH_NUMBERS else ():
        guess = each.guess(table.format) if guessing and level.reveals_types else None
        seen = patterns.in_plain_words(each.stats) if plain else patterns.numbers(each.stats, brief=True)
        parts = (_likely(guess) if guess else "", seen)
        lines.append(Line(label=each.name, text=" · ".join(filter(None, parts))))
    return lines


def roster_screen(table: LiveTable) -> Screen:
    deal = table.deal
    positions = deal.hand.setup.positions
    sections = [
        Section(
            heading=f"{table.opponent(seat).name} · {positions[seat]} this hand",
            lines=_about(table.opponent(seat), table),
        )
        for seat in sorted(set(range(len(positions))) - {deal.hero}, key=deal.chair_of)
    ]
    title = f"Your opponents, after {counted(max(each.stats.hands for each in table.opponents), 'hand')}"
    return Screen(
        title=title,
        sections=[*sections, Section(lines=[Line(text=patterns.MEANINGS, quiet=True)])],
        choices=[ShowTable(table.id).button("Back", primary=True)],
    )


def has_roster(level: Information) -> bool:
    return level in _WITH_NUMBERS


def believed(table: LiveTable) -> Bots | None:
    """Returns the opponent as the HUD guesses them to be, which may be wrong.

    It is None unless the pot is heads-up after the flop and the player is shown a confident guess.
    """
    betting = table.deal.hand.betting
    if not table.config.information.reveals_types or not betting.street or len(betting.live) > 2:
        return None
    [villain] = (seat for seat in betting.live if seat != table.deal.hero)
    if not (guess := table.opponent(villain).guess(table.format)) or guess.confidence < _BELIEVED:
        return None
    return Bots(
        tuple(Character(guess.type.key) if seat == villain else None for seat in range(betting.setup.seats)),
        known=(villain,),
    )


def evidence(table: LiveTable) -> str | None:
    """Says in a sentence what the player has seen of the main opponent that matters to this decision."""
    betting, level = table.deal.hand.betting, table.config.information
    if level is Information.NONE or not (watched := [*map(table.opponent, villains(table))]):
        return None
    name, stats = watched[0].name, watched[0].stats
    if level is Information.HINTS:
        return next((f"{name} {pattern}." for pattern in patterns.patterns(stats, table.format)), None)
    if not betting.street:
        stat, words = (
            ("pfr", "raised {} of {} hands")
            if betting.current_bet > betting.setup.big_blind
            else ("vpip", "played {} of {} hands")
        )
    elif betting.to_call:
        stat, words = "aggression", "bet or raised on {} of {} chances after the flop"
    else:
        stat, words = "fold_to_bet", "folded to {} of {} bets after the flop"
    return f"{name} has {words.format(*stats.of(stat))}." if stats.of(stat)[1] else None


def _about(opponent: Opponent, table: LiveTable) -> list[Line]:
    stats = opponent.stats
    sizes = patterns.sizes(stats) if table.format.limit is Limit.NO_LIMIT else ""
    parts = {"Stats": patterns.numbers(stats), "Bets": sizes, "Timing": patterns.timing(stats)}
    if table.config.information.reveals_types:
        guess, found = opponent.guess(table.format), patterns.patterns(stats, table.format)[:3]
        kind = (
            f"{_likely(guess)}. This type {guess.type.about}. {guess.type.exploit}"
            if guess
            else f"no guess before {FEWEST_HANDS} hands"
        )
        parts = {"Type": kind, "Patterns": listed(found) if found else "", **parts}
    return [Line(label=label, text=text) for label, text in parts.items() if text] or [Line(text="Nothing seen yet.")]


def _likely(guess: Guess) -> str:
    return guess.type.name if guess.confidence == 1 else f"{guess.type.name} ({percent(guess.confidence)} sure)"
