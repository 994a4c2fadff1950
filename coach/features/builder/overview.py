"""The screen that shows a draft back as a hand, with what is unsure, and asks whether it is right."""

from coach.api.wire import Line, Screen, Section
from coach.features.builder.choices import CarryOn, ConfirmDraft, ShowPart, Undo
from coach.features.builder.store import Saved
from coach.features.builder.telling import action_lines, own_line, read_lines, shown_lines, table_line, waiting_lines
from coach.histories import Skip
from coach.histories.draft import Draft
from coach.histories.draft_replay import draft_history, gaps, replay_draft

_MOST_DOUBTS = 4


def overview(saved: Saved, note: str = "") -> Screen:
    """`note` is a line of small print on where the draft came from."""
    draft, token = saved.draft, saved.token
    so_far, missing = replay_draft(draft), gaps(draft)
    lines = [table_line(draft), own_line(draft, so_far), *action_lines(draft, so_far), *waiting_lines(draft, so_far)]
    lines += shown_lines(draft) + read_lines(draft)
    if _stops_on_the_hero(draft):
        lines.append(Line(text="It stops on your turn, so each of your options gets a value."))
    if draft.assumptions:
        lines.append(Line(text=f"Assumed: {' '.join(each.sentence for each in draft.assumptions)}", quiet=True))
    if note:
        lines.append(Line(text=note, quiet=True))
    sections = [Section(lines=lines)]
    if doubts := list(dict.fromkeys(doubt.sentence for doubt in (*missing, *draft.unsure))):
        listed = [Line(text=sentence) for sentence in doubts[:_MOST_DOUBTS]]
        if len(doubts) > _MOST_DOUBTS:
            listed.append(Line(text=f"And {len(doubts) - _MOST_DOUBTS} more, so check every line above.", quiet=True))
        sections.append(Section(heading="Check this", tone="warning", lines=listed))
    onward = CarryOn(token).button("Fill the gaps", primary=True)
    choices = [
        onward if missing else ConfirmDraft(token).button("Yes, review it", primary=True),
        ShowPart(token, "cards").button("Fix the cards"),
        ShowPart(token, "action").button("Fix the action"),
        ShowPart(token, "table").button("Fix the table"),
    ]
    if saved.step.previous:
        choices.append(Undo(saved.step.previous).button("Undo"))
    return Screen(title="The hand so far" if missing else "Is this the hand?", sections=sections, choices=choices)


def _stops_on_the_hero(draft: Draft) -> bool:
    read = draft_history(draft)
    if isinstance(read, Skip) or read.hero is None:
        return False
    return any(action is None for _, action in read.hand.decisions(read.hero))
