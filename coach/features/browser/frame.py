"""What every screen of the browser has: its title, the line so far, and the buttons that lead elsewhere."""

from itertools import groupby

from coach.api.wire import Choice, Line, Screen, Section
from coach.api.words import bb, sentence
from coach.explain.story import street_lines
from coach.features.browser.choices import StepBack
from coach.features.browser.drill_topics import formation_topic
from coach.features.browser.place import Place
from coach.features.browser.tables import TableKind
from coach.record.matchup import Matchup
from engine.rules.cards import show
from engine.rules.games import Game
from engine.rules.notation import write_action


def browser_screen(place: Place, sections: list[Section], choices: list[Choice]) -> Screen:
    hand, formation, origin = place.hand, place.formation, place.origin
    name = formation.name if formation else "Multiway pot" if hand.betting.street else "Before the flop"
    return Screen(
        title=" · ".join(filter(None, (name, show(hand.runout)))),
        sections=sections,
        choices=[*choices, *([origin.leave] if origin else [])],
        table=origin.table if origin else None,
        expiry=origin.expiry if origin else None,
    )


def step_back(place: Place, token: str) -> list[Choice]:
    return [StepBack(token).button("Step back")] if place.hand.moves else []


def train_this(place: Place) -> list[Choice]:
    """Trains the player's own seat, or the one that is shown if they have stepped into a pot without it."""
    if not (formation := place.formation):
        return []
    hand = place.hand
    seat = place.hero if hand.setup.positions[place.hero] in (formation.raiser, formation.caller) else place.seat
    matchup = Matchup(formation, formation.raiser == hand.setup.positions[seat])
    return [formation_topic(matchup.key, TableKind.of(hand, seat)).button("Train this")]


def last_actions(place: Place) -> list[Line]:
    """The actions of the latest street, in words. There are none at its first decision."""
    hand = place.hand
    if not hand.moves or not (place.needs_cards or hand.moves[-1].before.street is hand.betting.street):
        return []
    told = street_lines(hand.moves, hand.runout, place.hero if place.cards else None)[-1]
    return [Line(text=sentence(told.text.rpartition(" · ")[2]))]


def terms_of(place: Place) -> str:
    """The table, and the actions of the streets that are over, as in "100 bb deep · 6 players · flop x b1.8 c"."""
    hand, setup = place.hand, place.hand.setup
    depth = sorted(setup.stacks[seat] for seat in hand.betting.live)[-2]
    parts = [f"{bb(depth, setup.big_blind)} bb deep", f"{setup.seats} players"]
    unusual = {"fixed-limit": Game.of(setup) is Game.LIMIT, "antes": any(setup.antes), "raked": bool(setup.rake)}
    parts += filter(unusual.get, unusual)
    for street, moves in groupby(hand.moves, lambda move: move.before.street):
        if street and street < hand.betting.street - place.needs_cards:
            actions = (move.action for move in moves)
            words = (
                write_action(each)[0] + (bb(each.to, setup.big_blind) if each.aggressive else "") for each in actions
            )
            parts.append(f"{street.word} {' '.join(words)}")
    return " · ".join(parts)
