"""Puts a story's table, cards and actions together as a draft, with all that was assumed and all that is unsure."""

from coach.api.words import listed
from coach.histories.draft import Doubt, Draft, Part, Position, Read
from coach.histories.draft_replay import gaps
from coach.histories.quotes import quoted
from coach.histories.typed.actors import described, owner
from coach.histories.typed.attempt import Attempt
from coach.histories.typed.playing import best_attempt
from coach.histories.typed.setting import Setting
from coach.histories.typed.story import VILLAIN, Role, Story
from coach.histories.typed.suits import deal, shown_cards
from engine.rules.betting import Street
from engine.rules.cards import Cards

_MOST_QUOTES = 3


def draft_of(story: Story) -> Draft:
    (hole, board), setting = deal(story), Setting(story)
    attempt = best_attempt(setting)
    unstated = {attempt.hero, *attempt.entered()} - {*attempt.stated, *attempt.learnt.stacks}
    if unstated and not story.effective and (usual := attempt.table.effective):
        story.assume(Part.TABLE, f"Stacks that aren't given are taken as {setting.words(usual)}.")
    for seat, stack in attempt.learnt.stacks.items():
        story.assume(Part.TABLE, f"{setting.positions[seat]} is taken to have started with {setting.words(stack)}.")
    reads = _reads(attempt)
    draft = Draft(
        table=attempt.table,
        hero=setting.positions[attempt.hero],
        cards=hole or None,
        board=board,
        shown=_shown(attempt, hole, board),
        plays=tuple(attempt.plays),
        reads=reads,
        assumptions=tuple(dict.fromkeys((*story.assumptions, *attempt.assumptions))),
    )
    doubts, found_by_the_rules = dict.fromkeys((*_unread(story), *story.doubts, *attempt.doubts)), gaps(draft)
    return draft.model_copy(update={"unsure": tuple(each for each in doubts if each not in found_by_the_rules)})


def _shown(attempt: Attempt, hole: Cards, board: Cards) -> dict[Position, Cards]:
    shown: dict[Position, Cards] = {}
    for who, told in ((who, who.cards) for who in attempt.story.others if who.cards):
        seat, cards = owner(attempt, who), shown_cards(told, sum(shown.values(), hole + board), board)
        if seat is None or seat == attempt.hero or not cards:
            attempt.doubt(Part.CARDS, "The cards that an opponent is said to have don't fit the hand.")
        else:
            shown[attempt.setting.positions[seat]] = cards
    return shown


def _reads(attempt: Attempt) -> tuple[Read, ...]:
    """One read for each opponent who is described. Of two ranges for one player, the later counts."""
    reads: dict[Position, Read] = {}
    acting = {id(who) for act in attempt.story.acts for who in act.who}
    for who in (who for who in attempt.story.others if who.habits or who.hands):
        if who.role is Role.OPPONENT and not (who.place or who.name.startswith(VILLAIN) or id(who) in acting):
            continue  # Words such as "a nit" that are said of nobody in the hand.
        if (seat := described(attempt, who)) is None or seat == attempt.hero:
            attempt.assume(Part.TABLE, "It isn't clear which opponent your read is on, so it is left out.")
            continue
        position = attempt.setting.positions[seat]
        read = reads.get(position, Read(position=position))
        street, hands = who.hands or (read.street, read.hands)
        habits = tuple(dict.fromkeys((*read.habits, *who.habits)))
        reads[position] = Read(position=position, habits=habits, hands=hands, street=Street(min(street, Street.RIVER)))
    return tuple(reads.values())


def _unread(story: Story) -> list[Doubt]:
    quotes = [*map(quoted, story.unread)]
    if len(quotes) > _MOST_QUOTES:
        quotes[_MOST_QUOTES:] = [f"{len(quotes) - _MOST_QUOTES} more"]
    return [Doubt(part=Part.WORDS, sentence=f"I couldn't place {listed(quotes)}.")] if quotes else []
