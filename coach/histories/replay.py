"""Replays a transcript by the rules, and checks it against the totals that it states. Every format ends up here."""

import re
from collections.abc import Callable

from coach.histories.bonus import donor_of, with_bonus
from coach.histories.hero import seat_face_up, seat_named
from coach.histories.history import History, Skip, Skipped
from coach.histories.rake import NO_RAKE
from coach.histories.replayer import Replayer
from coach.histories.transcript import ACTIONS, Transcript, Verb
from engine.checkpoint import checkpoint
from engine.errors import PokerError
from engine.rules.hand import Hand
from engine.rules.setup import Seat

_PLACEHOLDER = re.compile(r"hero|(?:player|seat|villain|p)[ _]?\d+", re.IGNORECASE)
_REVEALS = (Verb.DEALT, Verb.SHOW)


def attempt(transcribe: Callable[[], Transcript], hero: str | None) -> History | Skip:
    """Transcribe one hand and replay it. A refusal in either step becomes a `Skip`."""
    checkpoint()
    try:
        return replay(transcribe(), hero)
    except Skipped as refusal:
        return refusal.skip


def replay(transcript: Transcript, hero: str | None) -> History:
    donor = donor_of(transcript, hero)
    if transcript.bonus:
        transcript = with_bonus(transcript, donor)
    event = None
    try:
        replayer = Replayer(transcript)
        for event in transcript.events:
            if event.verb in _REVEALS:
                replayer.reveal(event)
            elif event.verb in ACTIONS:
                replayer.act(event)
            else:
                replayer.note(event)
    except PokerError as error:
        raise Skipped((event or transcript).line, str(error)) from error
    if transcript.final_stacks and replayer.betting.actor is None:
        replayer.close()

    holes = tuple([cards if len(cards) == 2 else None for cards in replayer.holes])
    hand = Hand(replayer.betting.setup, holes, replayer.board, tuple(replayer.moves), replayer.betting)
    names = tuple([player.name for player in transcript.players])
    seat = seat_named(transcript, hero) if hero else seat_face_up(replayer.dealt, names)
    if seat is not None and holes[seat] is None:
        seat = None
    if not (hand.over or transcript.authored or _holds_every_decision(hand, seat)):
        raise Skipped(
            max((event.line for event in transcript.events), default=transcript.line),
            f"This hand is incomplete: it stops with {replayer.name(hand.betting.seat)} still to act. "
            "Send all of it, or stop it on your own turn to have the options priced.",
        )
    if (won := replayer.ledger.results(hand)) and transcript.bonus:
        won[donor] += replayer.chips(transcript.bonus)
    return History(
        hand,
        transcript.site,
        transcript.reference,
        transcript.line,
        names,
        seat,
        replayer.chip,
        transcript.currency,
        assumptions=(*transcript.assumptions, *replayer.assumptions[:3], *_rake_assumed(transcript)),
        won=None if won is None else tuple(won),
        anonymous=transcript.anonymous
        or all(_PLACEHOLDER.fullmatch(name) for other, name in enumerate(names) if other != seat),
        played_at=transcript.played_at,
        tournament_number=transcript.tournament_number,
    )


def _rake_assumed(transcript: Transcript) -> list[str]:
    if transcript.tournament or transcript.rake_stated:
        return []
    return [transcript.rake.sentence(transcript.currency) if transcript.rake else NO_RAKE]


def _holds_every_decision(hand: Hand, hero: Seat | None) -> bool:
    """Whether an unfinished hand can be reviewed: it stops on the hero's turn, or the hero has folded or is all-in."""
    if hero is None:
        return False
    betting = hand.betting
    asked = betting.actor == hero and len(hand.board) == betting.street.cards
    return asked or betting.folded[hero] or not betting.stacks[hero]
