"""Saving verdicts, with the leaks that they show and the ratings that they move."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from coach.judge.grade import grade
from coach.judge.verdict import Grade, Verdict
from coach.platform.connections import Connection
from coach.record.facts import decision_facts
from coach.record.hands import lock_player
from coach.record.leaks.catalogue import leaks_at
from coach.record.leaks.habits import habits_at
from coach.record.own_spots import save_spot
from coach.record.ratings.decisions import match_of, possible_loss, rated_loss
from coach.record.ratings.glicko import Rating
from coach.record.ratings.store import OVERALL, load_ratings, rated, save_ratings
from coach.record.stored_hand import StoredHand
from engine.rules.games import Game
from engine.rules.hand import Spot
from engine.rules.notation import write_hand

# A hand may have been sent again and replaced meanwhile, or been given other opponents, so its line and its
# opponents must still be those that were judged.
_SAVE = """
    UPDATE decisions SET verdict = new.verdict, chances = string_to_array(new.chances, ' '), leak = new.leak,
                         habits = new.habits, facts = new.facts, charge_bb = new.charge_bb, doubt_bb = new.doubt_bb
    FROM unnest($1::text[], $2::smallint[], $3::text[], $4::jsonb[], $5::text[], $6::text[], $7::jsonb[],
                $8::jsonb[], $9::float[], $10::float[], $11::text[])
         AS new (id, number, line, verdict, chances, leak, habits, facts, charge_bb, doubt_bb, opponents)
    WHERE hand_id = new.id AND decisions.number = new.number AND decisions.verdict IS NULL
      AND (new.line, new.opponents) = (
          SELECT line, concat(about ->> 'opponents', about ->> 'against') FROM hands WHERE id = new.id
      )
    RETURNING hand_id, new.number
"""
_SAVE_RATINGS = "UPDATE decisions SET street_rating = $3, overall_rating = $4 WHERE hand_id = $1 AND number = $2"


class Judged(NamedTuple):
    """One of a stored hand's decisions, with its verdict."""

    stored: StoredHand
    number: int
    verdict: Verdict

    @property
    def spot(self) -> Spot:
        return self.stored.decisions[self.number][0]

    @property
    def unaided(self) -> bool:
        """Whether it has a grade, and was made without a look at the recommendation."""
        return self.verdict.grade is not None and len(self.spot.situation.moves) not in self.stored.details.peeks


async def save_verdicts(connection: Connection, player: str, stored: StoredHand, verdicts: Sequence[Verdict]) -> None:
    """Save the verdicts on all of one hand's decisions."""
    numbered = zip(range(len(stored.decisions)), verdicts, strict=True)
    await save_judged(connection, player, [Judged(stored, number, verdict) for number, verdict in numbered])


async def save_judged(connection: Connection, player: str, decisions: Sequence[Judged]) -> None:
    """Save verdicts on any of a player's decisions, and update their leaks and Glicko ratings by them.

    Each decision counts once, however often it is saved. A mistake in a reviewed hand also joins the player's own
    drill.
    """
    if not decisions:
        return
    rows = [_row(each) for each in decisions]
    if any(_is_rated(each) or each.stored.source == "review" for each in decisions):
        # An upload or /forget may be deleting reviewed hands in another order, which without the lock could deadlock.
        await lock_player(connection, player)
    saved = {tuple(row) for row in await connection.fetch(_SAVE, *zip(*rows, strict=True))}
    new = [each for each in decisions if (each.stored.id, each.number) in saved]
    for each in new:
        if each.stored.source == "review" and _is_a_mistake_against_anyone(each):
            await save_spot(connection, player, each.spot, again=False)
    if to_rate := list(filter(_is_rated, new)):
        await _rate(connection, player, to_rate)


def _row(judged: Judged) -> tuple[object, ...]:
    """The columns of `new` in `_SAVE`."""
    spot, verdict, unaided = judged.spot, judged.verdict, judged.unaided
    chances, leak = leaks_at(spot, verdict) if unaided else ([], None)
    return (
        *(judged.stored.id, judged.number, write_hand(judged.stored.hand), verdict.model_dump_json()),
        *(" ".join(chances), leak, json.dumps(habits_at(spot, verdict) if unaided else {})),
        json.dumps(decision_facts(spot, verdict)),
        *((rated_loss(spot, verdict), 0) if unaided else (None, possible_loss(spot, verdict))),
        judged.stored.details.opponents + judged.stored.details.against,
    )


def _is_a_mistake_against_anyone(judged: Judged) -> bool:
    """A player's own drill is against the solver, so a play that only fails against these opponents stays out of it."""
    verdict, betting = judged.verdict, judged.spot.betting
    if verdict.grade not in (Grade.MISTAKE, Grade.BLUNDER):
        return False
    solved = verdict.gto and verdict.gto.value(verdict.taken)
    return not (verdict.gto and solved) or grade(verdict.gto, solved, betting.pot / betting.setup.big_blind).marked


def _is_rated(judged: Judged) -> bool:
    stored = judged.stored
    counts = stored.standard or (stored.source == "drill" and stored.rated)
    return counts and judged.unaided and Game.of(stored.hand.setup) is Game.CASH


async def _rate(connection: Connection, player: str, decisions: Sequence[Judged]) -> None:
    """The player must be locked, so that two hands that are saved at once both count."""
    ratings, history = await load_ratings(connection, player), []
    for each in decisions:
        street, difficulty = each.spot.betting.street, each.stored.details.difficulty
        ratings = rated(ratings, street, match_of(each.spot, each.verdict, Rating(*difficulty) if difficulty else None))
        history.append((each.stored.id, each.number, ratings[street.word].value, ratings[OVERALL].value))
    await connection.executemany(_SAVE_RATINGS, history)
    await save_ratings(connection, player, ratings)
