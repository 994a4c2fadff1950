"""What a review's screen says of its opponent model, and the menu that switches it."""

from coach.api.wire import Choice, Line
from coach.api.words import counted, sentence
from coach.explain.opponents import habits_sentence, model_name, range_sentence
from coach.features.review.choices import AS_READ, SwitchOpponents
from coach.judge.people import MODELS, has_pool
from coach.judge.verdict import SOLVER
from coach.record.stored_hand import StoredHand
from engine.bots.pool_model import TYPICAL
from engine.bots.pools import HOME, LIVE, ONLINE, POOLS
from engine.bots.types import TYPES
from engine.rules.betting import FOLD

MENU = "Grade against…"
_LABELS = {SOLVER: "A solver", **{key: sentence(model_name(key)) for key in POOLS}}
_SOURCES = {
    ONLINE: "fitted to one site's micro stakes",
    HOME: "fitted to one club's hands",
    LIVE: "a mix of loose and passive types, not fitted to real hands",
}


def read_sentences(stored: StoredHand) -> list[str]:
    """How each of the player's reads was taken."""
    bots, positions = stored.bots, stored.hand.setup.positions
    if not bots or stored.details.against:
        return []
    said = [habits_sentence(positions[seat], habits) for seat, habits in stored.details.reads.items()]
    return said + [range_sentence(positions[seat], street, hands) for seat, street, hands in bots.ranges]


def opponent_lines(stored: StoredHand) -> list[Line]:
    """The reads as they were taken, and one quiet line that names the model for everyone else."""
    bots, hand = stored.bots, stored.hand
    lines = [Line(label="Your read", text=" ".join(said))] if (said := read_sentences(stored)) else []
    played = {move.seat for move in hand.moves if move.action != FOLD} - {stored.seat}
    others = played - set(bots.stated if bots else ())
    if lines and not others:
        return lines
    seated = [each for seat, each in enumerate(bots.characters) if each and seat not in bots.stated] if bots else []
    key = seated[0].key if seated else SOLVER
    text = f"{'The others are' if lines else 'Your opponents are'} taken "
    text += "to play well" if key == SOLVER else f"{'each ' if key in TYPES else ''}as {model_name(key)}"
    text += f", {_SOURCES[key]}." if key in POOLS else "."
    for seat in sorted(others & stored.details.hands_seen.keys()):
        if bots and (each := bots.characters[seat]) and each.deviation != TYPICAL:
            seen = counted(stored.details.hands_seen[seat], "earlier hand")
            text += f" {hand.setup.positions[seat]} is adjusted for {seen}."
    return [*lines, Line(text=text, quiet=True)]


def switches(review_id: str, index: int | None, stored: StoredHand) -> list[Choice]:
    """The menu of models, for one hand of a review or, with no index, for all of them. `stored` is one of those."""
    models = [key for key in MODELS if key not in POOLS or has_pool(stored.hand.setup)]
    labels = {AS_READ: "As the hand says"} if stored.details.against else {}
    labels |= {key: _LABELS.get(key) or TYPES[key].name for key in models}
    return [SwitchOpponents(review_id, key, index).in_menu(label, MENU) for key, label in labels.items()]
