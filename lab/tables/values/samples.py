"""Draws leaves from the iterations of real solves, and labels each with a slow solve of the betting after it."""

import random
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats, Ints
from engine.rules.betting import Betting, Street
from engine.rules.cards import Cards
from engine.rules.ranges import COMBO_TO_CLASS
from engine.rules.setup import USUAL_CAP, Limit, Rake
from engine.solver.postflop.live_tree import Menu
from engine.solver.preflop.advice import class_ranges
from engine.solver.street.cells import Cells, cells_of
from engine.solver.street.hands import TRAITS, Hands, prepare_hands, trimmed
from engine.solver.street.learned_betting import LearnedBetting
from engine.solver.street.live import live_moves, menu_of
from engine.solver.street.network import LARGEST_BET, STANDINGS, Network
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import MOST_PLAYERS, Tree, build_tree, start_of_street
from lab.tables.realisation.pots import bots_ranges, draw_pot
from lab.tables.values.later_streets import LaterStreets

COLUMNS = 112
REACH, ROOT, LABEL = range(STANDINGS, STANDINGS + 3)
"""The rows of `Samples.columns` that follow the standings."""
_LABEL_ITERATIONS = 45  # A label is then within about 1% of the pot of a long solve's, with no bias to speak of.
_LOOKS = ((3, 15), (5, 15), (5, 15))
"""A solve's leaves are drawn three times, each after a number of further iterations in that range."""
_LEAVES_A_LOOK = {Street.FLOP: 4, Street.TURN: 3}
_TURNS_A_FLOP = {2: 2, 3: 2, 4: 4}
"""By the number of players."""
_FOUR_WAY = 2  # How much likelier a leaf is to be drawn if four are still in, as few leaves are like that.
_SHARE = 1_000  # What each player has put in, in chips.


class Samples(NamedTuple):
    """A row is one player at one leaf. A leaf's players are in consecutive rows, in their order of play."""

    traits: Floats
    """[ranges, COLUMNS, TRAITS]"""
    ranges: Ints
    """[rows]: the index of each row's traits."""
    columns: Floats
    """[rows, COLUMNS, STANDINGS + 3]: the standings, the range at the leaf and at the root, and the label in pots."""
    terms: Floats
    """[rows, TERMS]"""
    roles: Ints
    """[rows, MOST_PLAYERS]: the role of each of the leaf's rows, and then -1."""
    first: Ints
    """[rows]: the first row of each row's leaf."""

    def leaves(self, street: Street, players: int = 0) -> Ints:
        """The first rows of the leaves at the end of that street, and with that many players if it is given."""
        first = np.unique(self.first)
        first = first[self.terms[first, -1] == (street is Street.TURN)]
        return np.asarray(first[(self.roles[first] >= 0).sum(axis=1) == players] if players else first)

    @classmethod
    def joined(cls, parts: "list[Samples]") -> "Samples":
        ranges, rows = np.cumsum([(0, 0), *((len(part.traits), len(part.first)) for part in parts)], axis=0).T
        moved = (
            part._replace(ranges=part.ranges + before, first=part.first + start)
            for part, before, start in zip(parts, ranges, rows, strict=False)
        )
        return cls(*map(np.concatenate, zip(*moved, strict=True)))


def draw_samples(seed: int, players: int, networks: dict[Street, Network]) -> Samples:
    """The leaves of one flop between that many players, and of some of its turns."""
    chance, found = random.Random(seed), list[Samples]()
    betting, weights = draw_flop(chance, players)
    while _is_held_out(board := tuple(chance.sample(range(52), 3))):
        pass
    flop = _sampled_solve(chance, betting, board, weights, networks, found)
    for _ in range(_TURNS_A_FLOP[players] if flop.tree.onward else 0):
        turn = (*board, chance.choice([card for card in range(52) if card not in board]))
        betting, narrowed = next_street(chance, flop, weights)
        _sampled_solve(chance, betting, turn, narrowed, networks, found)
    return Samples.joined(found)


def held_out_runout(chance: random.Random) -> Cards:
    """Five cards whose flop the model is never trained on, in any suits."""
    while not _is_held_out(runout := tuple(chance.sample(range(52), 5))):
        pass
    return runout


def _is_held_out(board: Cards) -> bool:
    return sum(card // 4 for card in board[:3]) % 7 == 0


def draw_flop(chance: random.Random, players: int) -> tuple[Betting, Floats]:
    """A pot as it sees a flop, and weights[players, 1326]. Stacks may be uneven, and a player all-in."""
    ranges_at = class_ranges if chance.random() < 0.75 else partial(bots_ranges, chance)
    pot = draw_pot(chance, ranges_at, players)
    stack, uneven = pot.depth * players * _SHARE, chance.choice((0.1, 0.1, 0.6))
    put_in, behind = [_SHARE] * players, [round(stack * chance.lognormvariate(0, uneven)) + 1 for _ in range(players)]
    if players > 2 and chance.random() < 0.15:
        short = chance.randrange(players)
        put_in[short], behind[short] = chance.choice((_SHARE, chance.randint(_SHARE // 5, _SHARE))), 0
    limit = chance.random() < 0.1
    blind = round(_SHARE / chance.uniform(1.2, 4.5)) if limit else _SHARE // 10
    betting = start_of_street(Street.FLOP, put_in, behind, blind)
    rake = Rake(chance.choice((450, 500, 500, 1000)), round(_SHARE * 10 ** chance.uniform(-1, 0.8)))
    setup = replace(betting.setup, rake=rake if chance.random() < 0.3 else None)
    setup = replace(setup, limit=Limit.FIXED_LIMIT, cap=USUAL_CAP) if limit else setup
    return replace(betting, setup=setup), pot.likelihoods[:, COMBO_TO_CLASS]


def next_street(chance: random.Random, solved: StreetSolver, weights: Floats) -> tuple[Betting, Floats]:
    """Draw a line that goes on from a finished solve, and return its betting and its live players' ranges."""
    tree = solved.tree
    [leaf] = chance.choices(tree.onward, _shares(solved).prod(axis=0) ** 0.6 * _favour(tree))
    narrowed = np.zeros(weights.shape)
    for player, hands in enumerate(solved.hands):
        reach = solved.reach[player]
        often = reach[tree.nodes["reach"][leaf, player], hands.columns] / reach[0, hands.columns]
        # The coach adds a few of the hands that the solution leaves out, and so does this.
        narrowed[player, hands.combos] = weights[player, hands.combos] * (
            often + chance.uniform(0, 0.04) * often.mean()
        )
    return tree.states[leaf], narrowed[[tree.seats.index(seat) for seat in tree.states[leaf].live]]


def _sampled_solve(
    chance: random.Random,
    betting: Betting,
    board: Cards,
    weights: Floats,
    networks: dict[Street, Network],
    found: list[Samples],
) -> StreetSolver:
    """Solve a street, and add some of its leaves to `found`."""
    weights, menu = np.array([trimmed(row) for row in weights * possible(board)]), menu_of(betting)
    if menu.bets and (len(weights) > 2 or chance.random() < 0.5):
        # People bet any size, and one size is quicker to solve.
        menu = Menu((chance.uniform(0.2, LARGEST_BET),), 1, ())
    tree, hands = build_tree(betting, live_moves(betting, (), 0, menu)), prepare_hands(board, weights, COLUMNS)
    solver = StreetSolver(tree, board, hands, networks[betting.street])
    cells = cells_of(board, weights, hands, _one_of_each_rank(chance, board), fine=True)
    leaves = []
    for fewest, most in _LOOKS if tree.onward else ():
        solver.iterate(chance.randint(fewest, most))
        shares = _shares(solver)
        # A leaf counts for a player by how often the others go there, whether or not that player does.
        appeal = (shares.prod(axis=0) / shares.min(axis=0)) ** 0.5 * (shares.min(axis=0) + 0.01) ** 0.25 * _favour(tree)
        for leaf in sorted(set(chance.choices(tree.onward, appeal, k=_LEAVES_A_LOOK[betting.street]))):
            leaves.append(labelled(solver, leaf, cells))
    if leaves:
        found.append(Samples.joined(leaves)._replace(traits=traits_of(hands)))
    solver.finish()
    return solver


def _one_of_each_rank(chance: random.Random, board: Cards) -> list[int]:
    """Thirteen turn cards that are spread evenly over the suits. Their luck averages out over many leaves."""
    suits = chance.sample(chance.sample(range(4), 4) * 3 + [chance.randrange(4)], 13)
    return [card for rank, suit in enumerate(suits) if (card := 4 * rank + suit) not in board]


def _favour(tree: Tree) -> Ints:
    return np.array([_FOUR_WAY if len(tree.states[leaf].live) == 4 else 1 for leaf in tree.onward])


def _shares(solver: StreetSolver) -> Floats:
    """[players, onward leaves]: the share of each player's range that is at each leaf."""
    rows = solver.tree.nodes["reach"][solver.tree.onward]
    return np.array(
        [each[rows[:, player]].sum(axis=1) / each[0].sum() for player, each in enumerate(solver.reach)], float
    )


def entering(solver: StreetSolver, leaf: int, players: Ints) -> Floats:
    """[players, columns]: their reach at the leaf."""
    reach = np.zeros((len(players), max(each.width for each in solver.hands)), np.float32)
    for row, player in zip(reach, players, strict=True):
        row[: solver.hands[player].width] = solver.reach[player][solver.tree.nodes["reach"][leaf, player]]
    return reach


def traits_of(hands: list[Hands]) -> Floats:
    traits = np.zeros((len(hands), COLUMNS, TRAITS), np.float16)
    for row, each in zip(traits, hands, strict=True):
        row[: each.width] = each.traits.T
    return traits


def labelled(solver: StreetSolver, leaf: int, cells: Cells) -> Samples:
    """The leaf as the solve has it now. The traits are left out, since all of a solve's leaves share them."""
    state, later = solver.tree.states[leaf], solver.later
    assert isinstance(later, LearnedBetting)
    later.look(np.equal(solver.tree.onward, leaf), solver.facing, solver.reach)
    players = np.array([solver.tree.seats.index(seat) for seat in state.live])
    slow, reach = LaterStreets(state, cells, players), entering(solver, leaf, players)
    slow.solve(reach, _LABEL_ITERATIONS)
    columns, roles = np.zeros((len(players), LABEL + 1, COLUMNS), np.float32), np.full((len(players), MOST_PLAYERS), -1)
    terms = []
    for row, (player, label) in enumerate(zip(players, slow.average(), strict=True)):
        working = later.working[player]
        [place], root = np.flatnonzero(later.gains[player].leaves["leaf"] == leaf), solver.reach[player][0]
        own, standings = reach[row, : len(root)], working.standings[place * STANDINGS : (place + 1) * STANDINGS]
        columns[row, :, : len(root)] = np.vstack([standings, own / own.sum(), root / root.sum(), label[: len(root)]])
        roles[row, : len(players)] = working.roles[place, players]
        terms.append(working.terms[place])
    by_column = columns.swapaxes(1, 2).astype(np.float16, order="C")
    return Samples(traits_of([]), players, by_column, np.array(terms), roles, np.zeros(len(players), int))
