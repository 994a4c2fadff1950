"""Answers an upload that can't be graded as it stands: a story in the player's own words, or a screenshot."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from coach.api.choices import ChoiceId, Go
from coach.api.wire import CAPTION, Line, Refusal, ReviewRequest, Screen, Section, in_a_terminal
from coach.api.words import counted
from coach.explain.story import holding
from coach.features.builder.choices import OpenDraft
from coach.features.builder.claude_drafts import draft_of, fill_form
from coach.features.builder.opening import show_draft
from coach.features.builder.store import Step, close_draft, save
from coach.features.consent import consent_screen, may_share
from coach.features.context import Coach
from coach.features.review.choices import ShareUpload
from coach.features.review.intake import Intake
from coach.features.review.uploads import PendingUpload, UploadSlot
from coach.grading.scheduler import Priority
from coach.histories.draft import Draft
from coach.histories.reading import is_a_sites_text
from coach.histories.refusals import NO_HAND, READS, is_image
from coach.histories.text import read_lines
from coach.platform.claude_pictures import Picture, UnusablePicture, fit_picture

MOST_DRAFTS = 10
_LONGEST_STORY = 12_000  # In bytes.
_FEWEST_WORDS = 8
"""A shorter text in which no hand was found is not taken for a story."""
_NO_ANSWER = "Claude couldn't read it just now."


@dataclass(frozen=True, slots=True)
class Story:
    """One hand as a player sent it: words, screenshots or both."""

    text: str
    pictures: Sequence[bytes]
    draft: Draft | None
    """As much of the words as Railbird reads by itself."""


def story_in(request: ReviewRequest, intake: Intake) -> Story | None:
    """What an upload that gave no hand holds, if it may be one hand's story. A site's own text never is."""
    pictures = [file.content for file in request.files if is_image(file.content)]
    texts = [file for file in request.files if not is_image(file.content)]
    if len(texts) > 1 or len(intake.drafts) > 1 or (pictures and texts and texts[0].name != CAPTION):
        return None
    content, draft = texts[0].content if texts else b"", next(iter(intake.drafts), None)
    if not (pictures or draft or intake.skipped == [NO_HAND]):
        return None
    if len(content) > _LONGEST_STORY or is_a_sites_text(content):
        content = b""
    text = "\n".join(line.text for line in read_lines(content))
    return Story(text, pictures, draft) if pictures or draft or len(text.split()) >= _FEWEST_WORDS else None


async def read_story(coach: Coach, player: str, sent: PendingUpload, story: Story) -> Screen:
    """Shows the story as a draft: Claude's if the player allows that and it answers, and otherwise Railbird's own."""
    sharing = bool(story.text or story.pictures) and await may_share(coach, player)
    show = partial(show_draft, coach, player, prizes=sent.request.prizes, against=sent.request.against)
    picture = await _fitted(coach, story.pictures[0]) if story.pictures and sharing is not False else None
    if sharing is None:
        token = (await UploadSlot.holding(coach, player, sent)).token
        return consent_screen(ShareUpload(token, allowed=True), ShareUpload(token, allowed=False))
    form = await fill_form(coach, player, story.text, picture) if sharing else None
    if form and form.found == "holdem_hand":
        source = "your words" if not picture else "your picture" if len(story.pictures) == 1 else "your first picture"
        draft = await coach.scheduler.quick(draft_of, form)
        return await show(draft, note=f"Claude read this from {source}.")
    if story.draft:
        note = f"{_NO_ANSWER} This is what I could read by myself." if sharing and not form else ""
        return await show(story.draft, note=note)
    if form:
        return _not_read(
            player,
            f"That looks like another game. {READS}" if form.found == "another_game" else "I found no hand in that.",
        )
    if sharing:
        return _not_read(player, _NO_ANSWER)
    if not story.pictures:
        return _not_read(player, "I found no hand in that. By myself, I read only English.")
    why = "/settings can allow that" if coach.claude else "it isn't turned on here"
    return _not_read(player, f"Only Claude can read a screenshot, and {why}.")


async def drafts_list(
    coach: Coach, player: str, intake: Intake, request: ReviewRequest, rest: ChoiceId | None
) -> Screen:
    """Offers each of several drafts to be checked. `rest` opens the review of the hands that needed no checking."""
    choices, lines = [], [Line(text="I am not sure how to read these. Open each one, and confirm it or fix it.")]
    drafts = list({draft.model_dump_json(): draft for draft in intake.drafts}.values())  # Twins would share a button.
    for number, draft in enumerate(drafts[:MOST_DRAFTS], 1):
        saved = await save(coach, player, Step(draft=draft, prizes=request.prizes, against=request.against))
        lines.append(Line(label=f"Draft {number}", text=holding(draft.cards) if draft.cards else "cards unknown"))
        choices.append(OpenDraft(saved.token).button(f"Draft {number}", primary=True))
    await close_draft(coach, player)
    if left := len(intake.skipped) - len(intake.drafts) + len(drafts) - len(choices):
        lines.append(Line(text=f"{counted(left, 'more hand')} couldn't be read. Send those alone.", quiet=True))
    if rest:
        choices.append(rest.button(f"Review the other {counted(len(intake.hands), 'hand').removeprefix('1 ')}"))
    title = f"Review · {counted(min(len(drafts), MOST_DRAFTS), 'hand')} to check"
    return Screen(title=title, sections=[Section(lines=lines)], choices=choices)


async def _fitted(coach: Coach, file: bytes) -> Picture:
    try:
        return await coach.scheduler.run(lambda: fit_picture(file), Priority.LIGHT)
    except UnusablePicture as error:
        raise Refusal(str(error)) from None


def _not_read(player: str, why: str) -> Screen:
    """Says why there is no draft, and offers the builder. In a terminal it is a refusal, so that a script can tell."""
    if in_a_terminal(player):
        raise Refusal(f"{why} To enter the hand step by step, run railbird build.")
    lines = [Line(text=why), Line(text="You can enter the hand with buttons, or paste its history as text.")]
    return Screen(
        title="Review · not read",
        sections=[Section(lines=lines)],
        choices=[Go("build").button("Enter the hand", primary=True)],
    )
