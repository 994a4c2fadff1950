"""Follows a line such as `x b5 c 4h x` through the trees of `railbird solve`, before anything is solved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from engine.errors import Illegal, Unreadable
from engine.rules.cards import Cards, parse_cards, require_distinct
from engine.solver.postflop.tree import NOBODY, BettingRound, Sizing, build_round

MOST_WORDS = 40
_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs]")
_WORD = re.compile(rf"[fxc]|allin|[br](?:\d+\.?\d*|\.\d+)|{_CARD.pattern}")
_ROUNDING = 0.01  # A size may be this far from the tree's, as a share of it.


@dataclass(frozen=True, slots=True)
class StreetPlayed:
    """One street of a line."""

    board: Cards
    betting: BettingRound
    path: list[int] = field(default_factory=lambda: [0])
    """The nodes that the line passes through, from the root."""


def words_of(line: str) -> list[str]:
    words = re.findall(r"[^\s,;/|-]+", re.sub(r"all[ _-]?in", "allin", line.lower()))
    if len(words) > MOST_WORDS:
        raise Illegal(f"A line has up to {MOST_WORDS} actions.")
    for word in words:
        if not _WORD.fullmatch(word):
            raise Unreadable(f'"{word[:20]}" is not an action. Write x, c, f, or b or r with its chips, as in "x b5".')
    return words


def place_among(word: str, actions: Sequence[str], stack: float) -> int:
    """Return which of a decision's actions the word means. A size may be rounded, and b and r are the same."""
    if word in actions:
        return actions.index(word)
    if word == "allin" or (word[0] in "br" and not _CARD.fullmatch(word)):
        to = stack if word == "allin" else float(word[1:])
        gaps = [abs(float(each[1:]) - to) if each[1:] else inf for each in actions]
        if min(gaps) <= _ROUNDING * to or (to >= 20 and min(gaps) <= 0.5):
            return gaps.index(min(gaps))
    raise Illegal(f'The tree has no "{word[:20]}" at that point of the line. It has {", ".join(actions)}.')


def actions_at(betting: BettingRound, index: int) -> tuple[str, ...]:
    """Return a decision's actions, in words such as `x`, `b66`, `f`, `c` and `r600`."""
    node = betting.nodes[index]
    passive, letter = (("f", "c"), "r") if max(node.put) else (("x",), "b")
    sizes = (betting.nodes[child].put[node.actor] for child in node.children[len(passive) :])
    return *passive, *(f"{letter}{float(f'{size:.12g}'):.15g}" for size in sizes)


def follow(line: str, board: Cards, pot: float, stack: float, sizing: Sizing) -> list[StreetPlayed]:
    """Return each street that the line reaches. The last path ends at a decision."""
    streets = [StreetPlayed(board, build_round(pot, stack, sizing))]
    for word in words_of(line):
        now = streets[-1]
        betting, node = now.betting, now.betting.nodes[now.path[-1]]
        if node.actor != NOBODY:
            now.path.append(node.children[place_among(word, actions_at(betting, now.path[-1]), betting.stack)])
        elif _CARD.fullmatch(word) and not _ends_the_hand(now):
            require_distinct(dealt := (*now.board, *parse_cards(word)))
            called = min(node.put)
            streets.append(StreetPlayed(dealt, build_round(betting.pot + 2 * called, betting.stack - called, sizing)))
        else:
            break
    last = streets[-1]
    if last.betting.nodes[last.path[-1]].actor != NOBODY:
        return streets
    if _ends_the_hand(last):
        raise Illegal("That line ends the betting, so nobody has a decision after it.")
    raise Illegal('That line ends a street. Put the next card after it, as in "x x 4h".')


def _ends_the_hand(street: StreetPlayed) -> bool:
    leaf = street.betting.nodes[street.path[-1]]
    return leaf.folder != NOBODY or min(leaf.put) >= street.betting.stack or len(street.board) == 5
