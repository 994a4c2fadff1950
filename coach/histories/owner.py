"""Finds the hero of a PHH file's showdowns, where several players are dealt their cards face up."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from coach.histories.history import History, Skip

_LOOK_AHEAD = 100


def with_owner_as_hero(reads: Iterator[History | Skip]) -> Iterator[History | Skip]:
    """Give the hands that have no hero to the file's owner, if it has one.

    That is the only player who is the hero of some hands, and whose cards are known in every hand that they are in.
    """
    heroes, hidden = dict[str, History](), set[str]()
    while batch := list(islice(reads, _LOOK_AHEAD)):
        named = {index: read for index, read in enumerate(batch) if isinstance(read, History) and _is_named_phh(read)}
        for history in named.values():
            hidden.update(name for name, hole in zip(history.names, history.hand.holes, strict=True) if not hole)
            if history.hero is not None:
                heroes[history.names[history.hero]] = history
        if len(owners := heroes.keys() - hidden) == 1:
            [owner] = owners
            for index, history in named.items():
                if history.hero is None and owner in history.names:
                    anonymous = history.anonymous or heroes[owner].anonymous
                    batch[index] = replace(history, hero=history.names.index(owner), anonymous=anonymous)
        yield from batch


def _is_named_phh(history: History) -> bool:
    """A hand that lists no players calls them p1, p2 and so on, which are only seats."""
    return history.site == "PHH" and history.names[:2] != ("p1", "p2")
