"""Builds the screen that reviews one hand."""

from collections.abc import Sequence

from coach.api.wire import Line, Screen, Section, in_a_terminal
from coach.api.words import counted
from coach.explain.brief import answer
from coach.explain.costs import cost_shown
from coach.explain.judged import ReadingLevel
from coach.explain.money import Money
from coach.explain.story import spot_section, street_lines, you_are
from coach.features.browser.handlers import MY_WHOLE_RANGE
from coach.features.builder.choices import FixHand
from coach.features.builder.stored_hands import step_of
from coach.features.review.choices import ShowReviewHand, ShowSummary
from coach.features.review.opponent_lines import opponent_lines, switches
from coach.features.review.store import Review
from coach.features.study.choices import ShowHindsight, ShowMore, ShowMyRange, WithPrizes
from coach.features.study.decision import StudiedDecision, costliest, why_choice
from coach.features.study.hindsight import HINDSIGHT, hindsight, with_cards_shown
from coach.features.study.what_if import nearest_type_choice
from coach.histories.draft_replay import SITE
from coach.judge.verdict import Verdict
from coach.record.stored_hand import StoredHand
from engine.rules.hand import Spot
from engine.rules.pots import total_pot
from engine.rules.setup import Chips
from engine.rules.sizes import effective_stack


def hand_screen(
    player: str, review: Review, index: int, stored: StoredHand, verdicts: Sequence[Verdict] | None, level: ReadingLevel
) -> Screen:
    """Shows one hand of a review, with the answer first. `verdicts` is None while they are being worked out.

    It has to fit a phone, so hindsight is a tap away, except in a terminal.
    """
    hand, count, on_a_phone = stored.hand, len(review.hand_ids), not in_a_terminal(player)
    here, money = (
        ShowReviewHand(review.id, index),
        Money(stored.details.chip, stored.details.currency, hand.setup.big_blind),
    )
    spots, sections, choices = [spot for spot, _ in stored.decisions], [], []
    if verdicts:
        number = key_decision(spots, verdicts)
        decision = StudiedDecision(stored, verdicts, number, here)
        lead = answer(decision.spot, decision.verdict, level, money)
        choices.append(why_choice(*decision.place))
        if decision.verdict.best:
            choices.append(ShowMyRange(*decision.place).button(MY_WHOLE_RANGE))
        choices.append(ShowMore(*decision.place).button("More…"))
        if with_cards_shown(hand, stored.decisions) and on_a_phone:
            choices.append(ShowHindsight(*decision.place).button(HINDSIGHT))
        if hand.setup.payouts == ():
            choices.append(WithPrizes(*decision.place).button("Add the prizes…"))
        lines = [*lead.lines, *opponent_lines(stored)]
        if nearest := stored.details.likenesses.get(decision.villain):
            lines.append(Line(text=nearest.sentence(decision.villain_name), quiet=True))
            choices += nearest_type_choice(decision, nearest)
        sections.append(lead.model_copy(update={"lines": lines, "picture": spot_section(decision.spot).picture}))
    elif stored.seat is None:
        sections.append(Section(lines=[Line(text="This hand doesn't show your cards, so there is nothing to grade.")]))
    else:
        waiting = "Pricing each decision…" if stored.decisions else "You had no decision to make in this hand."
        sections.append(Section(lines=[Line(text=waiting, quiet=True)]))
    story = street_lines(hand.moves, hand.runout, stored.seat, verdicts or (), money=money)
    sections.append(Section(lines=[*story, _as_read(stored, money)]))
    sections += hindsight(hand, stored.decisions, money) if verdicts and not on_a_phone else []
    if stored.decisions and (count == 1 or stored.details.site == SITE) and step_of(stored):
        choices.append(FixHand(stored.id).button("Fix the hand"))
    if count > 1:
        steps = [(index + 1, "Next hand"), (index - 1, "Previous hand")]
        choices += [ShowReviewHand(review.id, to).button(label) for to, label in steps if 0 <= to < count]
        choices.append(ShowSummary(review.id).button("Summary"))
    choices += switches(review.id, index, stored) if verdicts else []
    return Screen(
        title="Review"
        + (f" · hand {index + 1} of {count}" if count > 1 else "")
        + _outcome(verdicts or (), spots, money),
        sections=sections + (skipped_sections(review) if count == 1 else []),
        choices=choices,
        follow=here.id if verdicts is None and stored.decisions else None,
    )


def key_decision(spots: Sequence[Spot], verdicts: Sequence[Verdict]) -> int:
    """The index of the decision that matters most.

    That is the costliest mistake. With none, it is the one that the hand stops at, which the player is asking about,
    or else the one with the most chips riding on it.
    """
    if any(verdict.marked for verdict in verdicts):
        return costliest(verdicts)

    def weight(number: int) -> tuple[bool, bool, Chips, Chips]:
        betting, verdict = spots[number].betting, verdicts[number]
        put_in = min(verdict.taken.to, effective_stack(betting)) - betting.bets[betting.seat] if verdict.taken else 0
        return verdict.best is not None, verdict.taken is None, max(put_in, betting.to_call), betting.pot

    return max(range(len(verdicts)), key=weight)


def _as_read(stored: StoredHand, money: Money) -> Line:
    """One quiet line on how the hand was read, and what was assumed."""
    setup, details = stored.hand.setup, stored.details
    parts = [
        f"{details.site} #{details.reference}" if details.reference else details.site,
        f"{setup.limit} {'cash game' if setup.payouts is None else 'tournament'}",
        f"{setup.seats} players",
        f"big blind {money.exactly(setup.big_blind)}",
        f"pot {money.exactly(total_pot(stored.hand.betting))}",
    ]
    if stored.seat is not None:
        seat = you_are(setup, stored.seat, stored.hand.holes[stored.seat] or ())
        parts.append(f"{seat} and {money.exactly(setup.stacks[stored.seat])}")
    assumed = f" Assumed: {' '.join(details.assumptions)}" if details.assumptions else ""
    return Line(text=f"{' · '.join(parts)}.{assumed}", quiet=True)


def _outcome(verdicts: Sequence[Verdict], spots: Sequence[Spot], money: Money) -> str:
    """Each mistake counts for what its own verdict prints, so that the title agrees with the answer under it."""
    if not (graded := sum(verdict.grade is not None for verdict in verdicts)):
        return ""
    costs = [
        cost_shown(verdict, spot.betting) for verdict, spot in zip(verdicts, spots, strict=False) if verdict.marked
    ]
    cost = money.worth(sum(costs)) + (" bb" if money.is_big_blinds else "") if sum(costs) else "next to nothing"
    return f" · {counted(graded, 'decision')}, {f'mistakes cost {cost}' if costs else 'no mistakes'}"


def skipped_sections(review: Review) -> list[Section]:
    lines = [Line(text=reason) for reason in review.skipped[:3]]
    if len(review.skipped) > len(lines):
        lines.append(Line(text=f"And {len(review.skipped) - len(lines):,} more.", quiet=True))
    return [Section(heading=f"Skipped {len(review.skipped):,}", tone="warning", lines=lines)] if lines else []
