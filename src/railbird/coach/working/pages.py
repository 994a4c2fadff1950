"""The pages of a decision's working, and which of them decides it."""

from collections.abc import Callable
from typing import NamedTuple

from railbird.coach.explaining.judged import Judged
from railbird.coach.explaining.tags import BLUFFS, Tag, tag_of
from railbird.coach.reference.glossary import glossed
from railbird.coach.wire import Section
from railbird.coach.working.bluffs import bluff_page
from railbird.coach.working.examined import Examined
from railbird.coach.working.hand import hand_page
from railbird.coach.working.prices import price_page
from railbird.coach.working.sizing import sizing_page


class Page(NamedTuple):
    name: str
    sections: Callable[[Examined], list[Section]]


PAGES = (
    Page("Hand and outs", hand_page),
    Page("The price", price_page),
    Page("Bluffs and blockers", bluff_page),
    Page("Bet sizes", sizing_page),
)
"""By the digit in a choice's id."""
_HAND, _PRICE, _BLUFFS, _SIZES = range(4)


def page(at: Examined, number: int) -> list[Section]:
    sections = PAGES[number].sections(at)
    return glossed(sections) if at.judged.plain else sections


def first_page(judged: Judged) -> int:
    tag, compared = tag_of(judged.spot, judged.verdict), judged.compared
    if compared and all(value.action.aggressive for value in compared):
        return _SIZES
    if judged.betting.street and (tag in BLUFFS or (tag is Tag.BLUFF_CATCH and judged.bluff_count)):
        return _BLUFFS
    return _PRICE if judged.betting.to_call and not judged.unraised else _HAND
