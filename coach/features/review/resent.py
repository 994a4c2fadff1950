"""Merges hands that a player has sent before with their stored copies, so that each is stored once under its old id."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from coach.judge.case import Bots
from coach.platform.connections import Connection
from coach.record.hands import load_hand
from coach.record.stored_hand import HandRow
from engine.bots.pool_model import TYPICAL


class _Stored(NamedTuple):
    id: str
    line: str
    opponents: str
    against: str | None


async def merge_with_stored(connection: Connection, player: str, hands: Sequence[HandRow]) -> list[HandRow]:
    """Returns the hands to save. A stored hand that one of them changes is deleted, with its verdicts."""
    stored = await _stored_versions(connection, player, hands)
    merged, changed = [], []
    for sent in hands:
        if not (versions := stored.get(sent.id)):
            merged.append(sent)
            continue
        kept, *repeats = versions
        for repeat in repeats:
            await replace_hand(connection, player, repeat.id, kept.id)
        (setup, play), (kept_setup, kept_play) = _parts(sent.line), _parts(kept.line)
        line = f"{kept_setup if _has_prizes(kept_setup) and not _has_prizes(setup) else setup} | "
        cut_short = _fullness(play) < _fullness(kept_play)
        line += kept_play if cut_short else play
        if line != kept.line or _has_other_opponents(sent, kept):
            changed.append(kept.id)
            if cut_short:
                fuller = (await load_hand(connection, player, kept.id)).as_row()
                sent = fuller._replace(
                    about=sent.about | {key: fuller.about.get(key) for key in ("won", "adjusted_bb")}
                )
        merged.append(sent._replace(id=kept.id, line=line))
    await connection.execute("DELETE FROM hands WHERE id = ANY($1)", changed)
    await _refresh(connection, [hand for hand in merged if hand.id not in changed])
    return merged


async def _stored_versions(connection: Connection, player: str, hands: Sequence[HandRow]) -> dict[str, list[_Stored]]:
    """Finds the stored copies of each hand, by the id of the hand sent.

    The one to keep comes first: the fullest, then one with prizes, then the latest. There are several where an older
    release stored a hand again for each set of prizes.
    """
    rows = await connection.fetch(
        """
        SELECT sent.id, stored.id, stored.line, coalesce(about ->> 'opponents', ''), about ->> 'against'
        FROM unnest($2::text[], $3::text[], $4::text[], $5::smallint[], $6::text[])
             AS sent (id, site, reference, seat, line),
        LATERAL (
            SELECT id, line, ordinal, about FROM hands
            WHERE player_id = $1 AND source = 'review'
              AND hand_identity(about ->> 'site', about ->> 'reference', seat, line)
                  = hand_identity(sent.site, sent.reference, sent.seat, sent.line)
            OFFSET 0  -- Keeps this a look-up in the index for each hand.
        ) AS stored
        ORDER BY length(substring(stored.line FROM '[|].*')) DESC, stored.line ~ 'payouts=[0-9]' DESC, ordinal DESC
        """,
        player,
        [hand.id for hand in hands],
        [hand.about["site"] for hand in hands],
        [hand.about["reference"] for hand in hands],
        [hand.seat for hand in hands],
        [hand.line for hand in hands],
    )
    versions = defaultdict(list)
    for sent_id, *stored in rows:
        versions[sent_id].append(_Stored(*stored))
    return versions


async def replace_hand(connection: Connection, player: str, old: str, kept: str) -> None:
    """Deletes a stored hand, and puts another in its place in the player's reviews."""
    await connection.execute(
        "UPDATE reviews SET hand_ids = array_replace(hand_ids, $2, $3) WHERE player_id = $1 AND $2 = ANY(hand_ids)",
        *(player, old, kept),
    )
    await connection.execute("DELETE FROM hands WHERE id = $1", old)


async def _refresh(connection: Connection, hands: Sequence[HandRow]) -> None:
    """Adds to the unchanged hands what this upload says about them, where that can't change a verdict."""
    news = [
        json.dumps({key: hand.about[key] for key in ("likenesses", "played_at", "tournament") if hand.about.get(key)})
        for hand in hands
    ]
    await connection.execute(
        """
        UPDATE hands SET about = about || news FROM unnest($1::text[], $2::jsonb[]) AS sent (id, news)
        WHERE hands.id = sent.id AND about || news <> about
        """,
        [hand.id for hand in hands],
        news,
    )


def _has_other_opponents(sent: HandRow, kept: _Stored) -> bool:
    """Whether it is now to be graded against another model. A switch that the player made stays until they ask anew.

    What other hands of the upload show of an opponent is no reason to grade a hand again.
    """
    if against := sent.about.get("against"):
        return bool(against != kept.against)
    return _as_typical(sent.about.get("opponents", "")) != _as_typical(kept.opponents)


def _as_typical(opponents: str) -> Bots | None:
    """The opponents, with each one that the player has given no read on as a typical player of their pool."""
    if not opponents:
        return None
    bots = Bots.read(opponents)
    characters = (
        replace(each, deviation=TYPICAL) if each and seat not in bots.stated else each
        for seat, each in enumerate(bots.characters)
    )
    return replace(bots, characters=tuple(characters))


def _parts(line: str) -> tuple[str, str]:
    """Splits a hand's line into its set-up, and its cards and actions."""
    setup, _, play = line.partition(" | ")
    return setup, play


def _fullness(play: str) -> tuple[int, int]:
    """How many actions a copy of a hand has, and then how much of the cards."""
    cards, _, actions = play.rpartition("|")
    return len(actions.split()), sum(map(str.isalnum, cards))


def _has_prizes(setup: str) -> bool:
    return setup.partition("payouts=")[2][:1].isdigit()
