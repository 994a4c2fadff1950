"""Reads uploads into rows to store. Each hand is packed as soon as it is read, so a large file needs little memory."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from coach.api.wire import MAX_HANDS, Refusal, ReviewRequest
from coach.features.review.opponents import Opponents, model_named
from coach.histories import History, Skip, each_history
from coach.histories.draft import Draft
from coach.histories.draft_replay import accepted
from coach.histories.history import UNIQUE_REFERENCE, where
from coach.histories.limits import TOO_MANY, within_limits
from coach.histories.prizes import PrizeStructure, with_prizes
from coach.histories.quotes import without_quotes
from coach.hud.classifier import TableFormat
from coach.hud.nearest_type import nearest_type
from coach.hud.stats import HudStats, seen_in
from coach.platform.ids import content_id
from coach.record.details import HandDetails
from coach.record.sessions import Session, position_of, result_of
from coach.record.stored_hand import HandRow, StoredHand
from engine.checkpoint import checkpoint
from engine.rules.notation import write_hand


@dataclass
class Intake:
    """Everything that has been read from an upload so far."""

    hands: dict[str, HandRow] = field(default_factory=dict)
    """The hands by id, in the order sent."""
    session: Session = field(default_factory=Session)
    skipped: list[str] = field(default_factory=list)
    skipped_to_store: list[str] = field(default_factory=list)
    """The same reasons, with no file's name and nothing quoted from it."""
    drafts: list[Draft] = field(default_factory=list)
    """The typed hands that the player must confirm before they are graded. They count as skipped too."""
    shown: Counter[str] = field(default_factory=Counter)
    """For the hands with no hero, how often each player could have been the hero."""
    opponents: dict[tuple[str, str], HudStats] = field(default_factory=dict)
    """Each opponent's stats by site and name, once all has been read."""
    expected: int = 0
    """About how many hands there are to read."""
    read: int = 0


def take_in(intake: Intake, player: str, request: ReviewRequest) -> Iterator[None]:
    """Fills the intake, and yields after each hand so that the caller can spread the work over several jobs."""
    likenesses, prizes = _Likenesses(), PrizeStructure.read(request.prizes) if request.prizes else None
    opponents = Opponents(model_named(request.against) if request.against else None)
    files, intake.expected = within_limits(request.files)
    for number, (name, content) in enumerate(files, 1):
        for read in [content] if isinstance(content, Skip) else each_history(content, request.hero):
            read = with_prizes(accepted(read) if request.accept_draft else read, prizes)
            if isinstance(read, Skip):
                intake.skipped.append(where(name if len(files) > 1 else "", read).replace("\0", ""))
                intake.skipped_to_store.append(without_quotes(where(f"File {number}" if len(files) > 1 else "", read)))
                intake.drafts += [read.draft] if read.draft else []
            elif (hand_id := _id(player, read)) not in intake.hands:
                _add(intake, opponents, likenesses, hand_id, read)
            if len(intake.hands) > MAX_HANDS or len(intake.skipped) > MAX_HANDS:
                raise Refusal(TOO_MANY)
            intake.read += 1
            yield
    likenesses.mark(intake.hands)
    intake.opponents = likenesses.stats


def intake_of(player: str, history: History, against: str | None) -> Intake:
    """An intake of just one hand."""
    intake = Intake()
    _add(intake, Opponents(against), _Likenesses(), _id(player, history), history)
    return intake


class _Likenesses:
    """Gathers each opponent's HUD stats by name. Only their nearest types are stored, and never the names or stats."""

    def __init__(self) -> None:
        self.stats: defaultdict[tuple[str, str], HudStats] = defaultdict(HudStats)
        self.tables: defaultdict[tuple[str, str], Counter[TableFormat]] = defaultdict(Counter)
        self.seated: dict[str, dict[int, tuple[str, str]]] = {}

    def mark(self, hands: dict[str, HandRow]) -> None:
        """Adds to each hand the type that each of its opponents is nearest to."""
        known = {}
        for who, stats in self.stats.items():
            checkpoint()
            [(usual_table, _)] = self.tables[who].most_common(1)
            known[who] = nearest_type(stats, usual_table)
        for hand_id, seated in self.seated.items():
            checkpoint()
            if nearest_types := {str(seat): known[who] for seat, who in seated.items() if known[who]}:
                hands[hand_id].about["likenesses"] = nearest_types


def _add(intake: Intake, opponents: Opponents, likenesses: _Likenesses, hand_id: str, history: History) -> None:
    hand, hero, result = history.hand, history.hero, result_of(history)
    details = HandDetails(
        site=history.site,
        reference=history.reference,
        chip=history.chip,
        currency=history.currency,
        assumptions=history.assumptions,
        won=history.won,
        played_at=history.played_at.isoformat() if history.played_at else None,
        tournament=history.tournament_number,
        position=None if hero is None else position_of(hand, hero),
        adjusted_bb=round(result[1], 3) if result else None,
    )
    seating = opponents.seat(history)
    about_them: dict[str, object] = {"opponents": seating.bots and str(seating.bots), "against": opponents.against}
    about_them |= {"hands_seen": seating.hands_seen, "reads": seating.reads}
    details = details.model_copy(update={name: value for name, value in about_them.items() if value})
    stored = StoredHand(id=hand_id, source="review", hand=hand, seat=hero, details=details, net_bb=result and result[0])
    intake.hands[hand_id], moves = stored.as_row(), seen_in(hand)
    if hero is None:
        intake.shown.update(
            name for name, hole in zip(history.names, hand.holes, strict=True) if hole or history.unclaimed
        )
    else:
        intake.session.add(history, result)
    if hand.over and not history.anonymous:
        likenesses.seated[hand_id] = {
            seat: (history.site, name) for seat, name in enumerate(history.names) if seat != hero
        }
        for seat, who in likenesses.seated[hand_id].items():
            likenesses.stats[who].add(moves, seat, showdown=len(hand.betting.live) > 1)
            likenesses.tables[who][TableFormat.of(hand.setup)] += 1


def _id(player: str, history: History) -> str:
    """Identifies a hand by its site's own number where it has one, so that two copies match even if one was cut short.

    Rake, prizes and the game's sizes of raise don't change the id. `hand_identity` in Postgres finds a stored hand by
    the same rule.
    """
    hand, hero, setup = history.hand, history.hero, history.hand.setup
    if len(history.reference) >= UNIQUE_REFERENCE:
        content: object = (setup.stacks, hero is not None and hand.holes[hero])
    else:
        payouts = None if setup.payouts is None else ()
        plain = replace(setup, rake=None, payouts=payouts, field=(0, 0), large_opens=False, small_raises=False)
        content = write_hand(replace(hand, setup=plain))
    return content_id("review", player, history.site, history.reference, content, hero)
