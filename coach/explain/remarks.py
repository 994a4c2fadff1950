"""The prose of an explanation: the poker reasons, and then anything that the grade needs said about it."""

from coach.api.words import listed, number
from coach.explain.costs import cost_includes_error, cost_was_waived, marked_only_as_off_book, shows_a_cost, softened
from coach.explain.games import game_remark
from coach.explain.judged import Judged
from coach.explain.opponents import opponents_of, pool_behind
from coach.explain.reasons.catalogue import Given
from coach.explain.story import DOING, label, uncapitalised
from coach.explain.sums import digits_for, gap_shown
from coach.judge.verdict import ActionEV, Grade, OffBook
from engine.rules.betting import FOLD, Kind

_OFF_THE_BOOK = {
    OffBook.UNUSED: "good players hardly ever {} here, with any hand",
    OffBook.WRONG_HAND: "good players don't {} here with a hand like this",
    OffBook.MIN_BET: "good players don't bet so little into a pot of this size",
    OffBook.DEEP_SHOVE: "good players don't risk so deep a stack for so small a pot",
    OffBook.ODD_SIZE: "good players don't raise to that size here",
}


def remark(judged: Judged, reasons: list[Given]) -> str:
    verdict = judged.verdict
    best, chosen = verdict.best, verdict.chosen
    if best is None:
        return verdict.reason or ""
    notes = []
    if chosen and cost_includes_error(verdict):
        notes.append("This grade is from an earlier release, which added the error to the gap.")
    elif chosen and chosen.off_book is not OffBook.FREE_FOLD:
        right = verdict.grade is Grade.BEST or verdict.is_standard_but_tipped
        notes += (_for_best if right else _below_best)(chosen, best, judged)
    if verdict.missed_bb:
        missed = number(verdict.missed_bb, digits_for(judged.betting))
        notes.append(f"It gave up {missed} bb to the bots at that table, which wasn't graded.")
    notes += filter(None, [game_remark(judged)])
    # A note takes the second reason's place, so that the paragraph stays short.
    return " ".join([*poker_reasons(judged, reasons[:1] if notes else reasons), *notes])


def poker_reasons(judged: Judged, reasons: list[Given]) -> list[str]:
    """The reasons' sentences, of which a beginner gets one. A mix is a close decision, with a word for the play."""
    if not (kinds := judged.equally_right):
        return [reason.sentence for reason in (reasons[:1] if judged.plain else reasons)]
    fine = f"{listed([DOING[kind] for kind in kinds])} are {'both' if len(kinds) == 2 else 'all'} fine"
    merit = [f"The case for {DOING[each.facts.right.action.kind]}: {uncapitalised(each.short)}" for each in reasons[:1]]
    return [f"This is a close decision: {fine}.", *merit]


def _for_best(chosen: ActionEV, best: ActionEV, judged: Judged) -> list[str]:
    verdict, betting, evaluation, sentences = judged.verdict, judged.betting, judged.evaluation, []
    if chosen in evaluation.mix and not judged.equally_right:
        sentences.append("More than one size is fine.")
    if shows_a_cost(verdict, betting):
        gap = gap_shown(best, chosen, betting)
        rough = "but your play is standard too, and the figures are too rough to choose between them"
        why = "which is too close to tell" if evaluation.cost(chosen) <= chosen.error_bb else rough
        sentences.append(f"{label(best.action, betting)} shows {gap} bb more, {why}.")
    if not (verdict.against_solver or _solver_agrees(judged)):
        others = "a strong player" if pool_behind(verdict) else "a stranger"
        sentences.append(f"This works against {opponents_of(verdict)}, but don't count on it against {others}.")
    return sentences


def _below_best(chosen: ActionEV, best: ActionEV, judged: Judged) -> list[str]:
    verdict, betting, sentences = judged.verdict, judged.betting, []
    play = f"The {'standard' if verdict.against_solver else 'best'} play is: {label(best.action, betting).lower()}."
    if cost_was_waived(verdict, betting):
        lead = f"{label(best.action, betting)} shows {gap_shown(best, chosen, betting)} bb more."
        return [lead, "This grade is from an earlier release, which charged nothing for a gap that was in doubt."]
    yours = "Your play" if chosen.action.kind is best.action.kind else DOING[chosen.action.kind].capitalize()
    if chosen.off_book and marked_only_as_off_book(verdict, betting):
        cost = "costs next to nothing"
        if shows_a_cost(verdict, betting):
            cost = f"costs only {gap_shown(best, chosen, betting)} bb"
        elif round(chosen.ev_bb - best.ev_bb, digits_for(betting)) > 0:
            cost = "shows no loss"
        return [f"{yours} {cost}, but {_OFF_THE_BOOK[chosen.off_book].format(_verb(chosen, judged))}."]
    if not shows_a_cost(verdict, betting):
        return [] if chosen is best else [f"{yours} does about as well with this hand, though.", play]
    if FOLD not in (best.action, chosen.action) and betting.to_call > 0 and best.ev_bb <= best.error_bb:
        sentences.append(f"Folding is about as good as {DOING[best.action.kind]}.")
    if softened(verdict, betting):
        sentences.append("The gap is within the error of these figures, so you get the benefit of the doubt.")
    elif verdict.grade is Grade.GOOD:
        sentences.append("The difference is small.")
    if not verdict.against_solver and _solver_agrees(judged):
        sentences.append("Against a stranger your play is fine, so it doesn't lower your rating.")
    return [*sentences, play] if verdict.grade is Grade.GOOD else sentences


def _solver_agrees(judged: Judged) -> bool:
    """Whether the action taken is standard against opponents who play well, as far as the verdict can say."""
    gto = judged.verdict.gto
    value = gto and gto.value(judged.verdict.taken)
    return not (gto and value) or gto.is_standard(value)


def _verb(chosen: ActionEV, judged: Judged) -> str:
    return "just call" if judged.unraised and chosen.action.kind is Kind.CALL else chosen.action.kind
