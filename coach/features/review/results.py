"""Words for what a review's grading has found so far, and for what it has still to do."""

from dataclasses import dataclass

from coach.api.wire import Line, Section
from coach.api.words import counted, number
from coach.explain.explain import headline
from coach.explain.story import holding
from coach.features.review.store import GradingProgress, Review, Stage, costliest_hands, progress_of
from coach.features.study.decision import costliest
from coach.platform.connections import Connection
from coach.record.hands import load_hands

_WHEN = {Stage.PREFLOP: "before the flop", Stage.POSTFLOP: "after the flop"}


@dataclass(frozen=True, slots=True)
class Results:
    """What has been found at one stage of a review's hands."""

    stage: Stage
    progress: GradingProgress
    costliest: dict[int, Line]
    """The costliest hands, by their index in the review."""

    @property
    def priced(self) -> int:
        return self.progress.decisions - self.progress.pending

    def totals(self) -> list[Line]:
        found = self.progress
        cost = f"{found.costly:,} cost {number(found.cost_bb, 1)} bb in all" if found.costly else "none cost anything"
        lines = [f"{counted(found.graded, 'decision')} graded" + (f": {cost}." if found.graded else ".")]
        if ungraded := self.priced - found.graded:
            lines.append(" ".join([f"{ungraded:,} not graded.", *(found.reasons or [])[:3]]))
        return [Line(text=text) for text in lines]

    def section(self, more: list[Line]) -> Section:
        heading = _WHEN[self.stage].capitalize() + (", so far" if self.progress.pending else "")
        return Section(heading=heading, lines=[*self.totals(), *more, *self.costliest.values()])


async def results_of(connection: Connection, player: str, review: Review, stage: Stage, most: int) -> Results:
    """Lists up to `most` hands. It reads only the verdicts that are saved, so it never waits for a solve."""
    places = {review.hand_ids[place]: place for place in await costliest_hands(connection, review.id, stage, most)}
    lines = {}
    for stored in await load_hands(connection, player, list(places)):
        made = zip(stored.decisions, stored.verdicts, strict=True)
        ready = [(spot, verdict) for (spot, _), verdict in made if verdict and stage.covers(spot.betting.street)]
        if ready:  # The hand may have just been replaced by a fuller copy.
            (spot, verdict), place = ready[costliest([verdict for _, verdict in ready])], places[stored.id]
            text = f"{holding(spot.cards)} · {headline(verdict, spot.betting)}"
            lines[place] = Line(label=f"Hand {place + 1}", text=text)
    return Results(stage, await progress_of(connection, review.id, stage), lines)


def still_grading(preflop: Results, postflop: Results) -> Section:
    before, after = (counted(each.progress.pending, "decision") for each in (preflop, postflop))
    if not preflop.progress.pending:
        stage, text = Stage.POSTFLOP, f"{after} to go, the largest pots first."
    elif postflop.progress.pending:
        stage, text = Stage.PREFLOP, f"{before} to go. Then {after} after the flop, the largest pots first."
    else:
        stage, text = Stage.PREFLOP, f"{before} to go."
    return Section(heading=f"Still grading {_WHEN[stage]}", lines=[Line(text=text)])


def not_priced(whole: GradingProgress, preflop: GradingProgress) -> Line:
    """For a review that was stopped."""
    if preflop.pending:
        return Line(text=f"{whole.pending:,} not priced yet, {preflop.pending:,} of them before the flop.")
    return Line(text=f"{whole.pending:,} not priced yet, all after the flop. The largest pots are priced first.")
