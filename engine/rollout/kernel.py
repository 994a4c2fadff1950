"""The rollout's kernels, which play the hero's one hand against every opponent's whole range, a runout at a time.

Carrying whole ranges means that the opponents' cards add no noise. An unlikely branch is followed only some of the
time, with its weight raised to match. The hero's cards and the runout are removed from the opponents' ranges, but card
removal between one opponent and another is ignored.
"""

import numpy as np

from engine.bots.action_rows import ACTIONS, CALLS, FOLDS
from engine.bots.betting_state import BETTING_STATE, NOBODY, fold, put_in
from engine.bots.buckets import bucket_count, sort_into_buckets
from engine.bots.realised_equity import WORK_ROWS
from engine.bots.strategy import fill_strategy
from engine.bots.thresholds import dot
from engine.equity.evaluator import COMBO_BITS
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.rollout.lines import is_due, line_after, visit
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.setup import MAX_SEATS

MAX_DEPTH, ICM_POINTS = 200, 65
_SLOTS, _MOST_STRATEGIES = 2048, 512
_GROWTH = (
    1.5  # About how much later betting multiplies what is won or lost. Any figure is unbiased; a good one is quiet.
)
_BEATEN, _TIED, _POSSIBLE, _BLOCKED = range(4)
"""How an opponent's combo fares: the hero beats it, ties it, loses to it, or a card of it is already dealt.

Once a range is summed by `_enter`, the _POSSIBLE row also includes the _BEATEN and _TIED rows.
"""

DEAL = np.dtype(
    [
        *((name, np.int64) for name in ("hero", "held", "street", "round", "lines_used", "strategies_used")),
        # On the first street no runout has been seen yet, so a line's strategy is the same on all of them.
        ("strategies", np.float32, (_MOST_STRATEGIES, ACTIONS, N_HAND_CLASSES)),
        ("sizes", np.float64, (_MOST_STRATEGIES, ACTIONS)),
        ("cutoff", np.float64),  # A branch whose chance times its pot is below this is only sampled.
        *((name, np.float64) for name in ("rake", "rake_cap")),
        # Under ICM, icm_gains[n] is what the hero gains by ending with n times icm_step chips. Otherwise icm_step is 0.
        ("icm_step", np.float64),
        ("icm_gains", np.float64, ICM_POINTS),
        ("buckets", np.uint8, (4, 1326)),
        ("strengths", np.int16, 1326),
        # Combos that share every bucket on this runout, and fare alike against the hero, are a group.
        ("groups", np.int64),
        ("group_of", np.uint16, 1326),
        ("group_buckets", np.uint8, (4, 1326)),
        ("outcomes", np.uint8, 1326),
        # `keys` and `slots` are a hash table from a group's buckets and outcome to its number.
        ("keys", np.int64, _SLOTS),
        ("slots", np.uint16, _SLOTS),
        # By street and seat, the range as the street began: by group, by bucket, and by outcome and bucket.
        ("weights", np.float32, (4, MAX_SEATS, 1326)),
        ("public", np.float32, (4, MAX_SEATS, N_HAND_CLASSES)),
        ("private", np.float32, (4, MAX_SEATS, 4, N_HAND_CLASSES)),
        ("seen", np.float32, (MAX_SEATS, N_HAND_CLASSES)),
        ("work", np.float32, (WORK_ROWS, N_HAND_CLASSES)),
        *((name, np.float64, MAX_SEATS + 1) for name in ("beats", "ties", "split")),
    ],
    align=True,
)
NODE = np.dtype(
    [
        ("state", BETTING_STATE),
        # The street whose buckets index `scale`. An all-in's showdown stays on the street of the call.
        ("street", np.int64),
        ("scale", np.float32, (MAX_SEATS, N_HAND_CLASSES)),  # What this street's actions have multiplied each range by.
        ("strategy", np.float32, (ACTIONS, N_HAND_CLASSES)),
        *((name, np.float64, ACTIONS) for name in ("sizes", "chances")),
        ("reach", np.float64),
        ("line", np.int64),
        ("tried", np.int64),
        ("raised", np.int64),  # Whether an opponent has bet or raised on the first street.
    ],
    align=True,
)


@allocating_kernel
def roll_out_runouts(
    starts: Record,
    ranges: Floats,
    runouts: Ints,
    styles: Record,
    matchups: Floats,
    orders: Ints,
    deal: Record,
    nodes: Record,
    lines: Record,
    sums: Floats,
) -> int:
    """Roll out each action on each runout, add the results to sums[5, actions], and return the decisions played.

    starts[actions] and ranges[actions, seats, 1326] are the betting and the ranges just after each action. Row 0 of the
    sums is the runouts' total weight. The other rows are weighted by it: the chips won, the chance that everyone folds,
    the chance that an opponent bets or raises on this street, and the chips won when one does.
    """
    played = 0
    for boards in runouts:
        _deal_runout(deal, boards)
        for action in range(len(starts)):
            root = nodes[0]
            root.state, root.line = starts[action], 1 + action
            root.state.boards[:] = boards
            weight = _begin(deal, root, ranges[action])
            sums[0, action] += weight
            played += _roll_out_tree(deal, nodes, lines, styles, matchups, orders, weight, sums[1:, action])
    return played


@kernel
def _deal_runout(deal: Record, boards: Ints) -> None:
    """Sort the combos into buckets on each street of this runout, and merge those that play alike into groups."""
    for street in range(deal.street, 4):
        sort_into_buckets(boards[street], street, deal.strengths, deal.buckets[street])
    ours, held = deal.strengths[deal.held], COMBO_BITS[deal.held]
    deal.groups, deal.keys[:] = 0, -1
    for index in range(1326):
        theirs = deal.strengths[index]
        outcome = _BEATEN if theirs < ours else _TIED if theirs == ours else _POSSIBLE
        key = outcome = _BLOCKED if theirs < 0 or COMBO_BITS[index] & held else outcome
        for street in range(deal.street, 4):
            key = key << 8 | deal.buckets[street, index]
        slot = key * 0x9E3779B1 >> 20 & _SLOTS - 1
        while deal.keys[slot] >= 0 and deal.keys[slot] != key:
            slot = slot + 1 & _SLOTS - 1
        if deal.keys[slot] < 0:
            deal.keys[slot], deal.slots[slot], deal.outcomes[deal.groups] = key, deal.groups, outcome
            for street in range(deal.street, 4):
                deal.group_buckets[street, deal.groups] = deal.buckets[street, index]
            deal.groups += 1
        deal.group_of[index] = deal.slots[slot]


@kernel
def _begin(deal: Record, root: Record, ranges: Floats) -> float:
    """Set up the root node, and return the runout's weight: how much of the opponents' ranges it leaves possible."""
    street, weight = root.state.street, 1.0
    root.street, root.reach, root.tried, root.raised = street, 1, -1, 0
    for seat in range(root.state.seats):
        if root.state.live[seat]:
            weights = deal.weights[street, seat]
            weights[: deal.groups] = 0
            for index in range(1326):
                weights[deal.group_of[index]] += ranges[seat, index]
            _enter(deal, root, seat)
            if seat != deal.hero:
                weight *= _mass(deal.private[street, seat, _POSSIBLE], root.scale[seat], street)
    return weight


@kernel
def _roll_out_tree(
    deal: Record,
    nodes: Record,
    lines: Record,
    styles: Record,
    matchups: Floats,
    orders: Ints,
    weight: float,
    sums: Floats,
) -> int:
    """Search depth first from nodes[0], adding to the last four of an action's sums. Return the decisions played."""
    root, depth, played = nodes[0].state, 0, 0
    while depth >= 0:
        node = nodes[depth]
        state = node.state
        if state.actor == NOBODY or not state.live[deal.hero]:
            chance = weight * node.reach
            won = chance * _result(deal, root, node)
            sums[0] += won
            if state.live[deal.hero] and state.left == 1 and state.pot == root.pot and node.street == deal.street:
                sums[1] += chance
            sums[2] += chance * node.raised
            sums[3] += won * node.raised
            depth -= 1
            continue
        line = lines[node.line]
        if node.tried < 0:
            visit(lines, node.line, deal.round)
            played += _find_strategy(deal, node, line, styles[state.actor], matchups, orders)
            _find_chances(deal, node)
        node.tried += 1
        if node.tried == ACTIONS or depth + 1 == MAX_DEPTH:
            depth -= 1
            continue
        child = nodes[depth + 1]
        child.reach = node.reach * node.chances[node.tried]
        if child.reach < 1e-7:
            continue
        _act(deal, node, child)
        if child.state.live[deal.hero] and child.state.left > 1:
            _narrow(node, child)
            chance = child.reach * child.state.pot / deal.cutoff
            if chance < 1 and child.state.actor != NOBODY:
                # A control variate: a guess at the branch's result is counted every time, and only the difference from
                # that guess is left to the sample.
                sampled = is_due(line, node.tried, chance) / chance
                sums[0] += weight * child.reach * (1 - sampled) * _GROWTH * _result(deal, root, child)
                child.reach *= sampled
                if not sampled:
                    continue
            if child.state.actor != NOBODY and child.state.street != child.street:
                _start_street(deal, child)
        child.line = line_after(lines, node.line, node.tried, deal.lines_used)
        deal.lines_used += child.line == deal.lines_used
        depth += 1
    return played


@kernel
def _find_strategy(deal: Record, node: Record, line: Record, style: Record, matchups: Floats, orders: Ints) -> bool:
    """Fill in the actor's strategy and sizes at the node. Return whether they had to be worked out."""
    street = node.street
    if line.strategy:
        _copy_strategy(deal.strategies[line.strategy - 1], deal.sizes[line.strategy - 1], node.strategy, node.sizes)
        return False
    for seat in range(node.state.seats):
        if node.state.live[seat]:
            share = np.float32(1 / _mass(deal.public[street, seat], node.scale[seat], street))
            for bucket in range(bucket_count(street)):
                deal.seen[seat, bucket] = deal.public[street, seat, bucket] * node.scale[seat, bucket] * share
    fill_strategy(
        node.state, style, deal.seen[:], matchups[street], orders[street], deal.work[:], node.strategy[:], node.sizes[:]
    )
    if street == deal.street and node.line and deal.strategies_used < _MOST_STRATEGIES:
        _copy_strategy(
            node.strategy, node.sizes, deal.strategies[deal.strategies_used], deal.sizes[deal.strategies_used]
        )
        deal.strategies_used += 1
        line.strategy = deal.strategies_used
    return True


@kernel
def _copy_strategy(strategy: Floats, sizes: Floats, to_strategy: Floats, to_sizes: Floats) -> None:
    for action in range(ACTIONS):
        to_sizes[action] = sizes[action]
        for bucket in range(N_HAND_CLASSES):
            to_strategy[action, bucket] = strategy[action, bucket]


@kernel
def _find_chances(deal: Record, node: Record) -> None:
    """Fill in each action's chance at the node, given the cards that the hero knows."""
    street, actor = node.street, node.state.actor
    if actor == deal.hero:
        for action in range(ACTIONS):
            node.chances[action] = node.strategy[action, deal.buckets[street, deal.held]]
        return
    possible = deal.work[0]
    for bucket in range(bucket_count(street)):
        possible[bucket] = deal.private[street, actor, _POSSIBLE, bucket] * node.scale[actor, bucket]
    whole = _mass(deal.private[street, actor, _POSSIBLE], node.scale[actor], street)
    for action in range(ACTIONS):
        node.chances[action] = _mass(possible, node.strategy[action], street) / whole


@kernel
def _act(deal: Record, node: Record, child: Record) -> None:
    """Give `child` the betting after the action being tried. Its ranges stay on the node's street for now."""
    action = node.tried
    child.raised = node.raised or (action > CALLS and node.street == deal.street and node.state.actor != deal.hero)
    child.state, child.street, child.tried = node.state, node.street, -1
    if action == FOLDS:
        fold(child.state)
    else:
        put_in(child.state, node.sizes[action])


@kernel
def _narrow(node: Record, child: Record) -> None:
    """Give `child` the ranges after the action being tried."""
    actor, count = node.state.actor, bucket_count(node.street)
    for seat in range(child.state.seats):
        if child.state.live[seat] and seat != actor:
            for bucket in range(count):
                child.scale[seat, bucket] = node.scale[seat, bucket]
    before, taken, after = node.scale[actor], node.strategy[node.tried], child.scale[actor]
    for bucket in range(count):
        after[bucket] = before[bucket] * (taken[bucket] + np.float32(1e-8))


@kernel
def _start_street(deal: Record, node: Record) -> None:
    """Carry the node's ranges on to the street that its betting has reached."""
    street, node.street = node.street, node.state.street
    for seat in range(node.state.seats):
        if node.state.live[seat]:
            scale, before, after = node.scale[seat], deal.weights[street, seat], deal.weights[node.street, seat]
            scale[bucket_count(street) :] = 0
            for group in range(deal.groups):
                after[group] = before[group] * scale[deal.group_buckets[street, group]]
            _enter(deal, node, seat)


@kernel
def _enter(deal: Record, node: Record, seat: int) -> None:
    """Sum a seat's range by the buckets of the node's street."""
    weights, buckets = deal.weights[node.street, seat], deal.group_buckets[node.street]
    public, private = deal.public[node.street, seat], deal.private[node.street, seat]
    for outcome in range(4):
        for bucket in range(N_HAND_CLASSES):
            private[outcome, bucket] = 0
    for group in range(deal.groups):
        private[deal.outcomes[group], buckets[group]] += weights[group]
    for bucket in range(N_HAND_CLASSES):
        private[_POSSIBLE, bucket] += private[_BEATEN, bucket] + private[_TIED, bucket]
        public[bucket] = private[_POSSIBLE, bucket] + private[_BLOCKED, bucket]
        node.scale[seat, bucket] = 1


@kernel
def _mass(weights: Floats, scale: Floats, street: int) -> float:
    return max(dot(weights, scale, bucket_count(street)), 1e-36)


@kernel
def _result(deal: Record, root: Record, node: Record) -> float:
    """What the hero gains since the betting was `root`, if no more is bet."""
    state, share = node.state, _showdown(deal, node)
    return (
        _icm_gain(deal, state, share)
        if deal.icm_step
        else float(state.stacks[deal.hero] - root.stacks[deal.hero] + share)
    )


@kernel
def _showdown(deal: Record, node: Record) -> float:
    """The hero's expected chips from every pot, and from a bet that comes back uncalled."""
    state, hero, split = node.state, deal.hero, deal.split
    if not state.live[hero]:
        return 0.0
    won, floor, antes = 0.0, 0.0, state.pot
    for seat in range(state.seats):
        antes -= state.committed[seat]
        if state.live[seat] and seat != hero:
            private, scale = deal.private[node.street, seat], node.scale[seat]
            whole = _mass(private[_POSSIBLE], scale, node.street)
            deal.beats[seat] = _mass(private[_BEATEN], scale, node.street) / whole
            deal.ties[seat] = _mass(private[_TIED], scale, node.street) / whole
    while floor < state.committed[hero] or antes:
        top = state.committed[hero]
        for seat in range(state.seats):
            if state.live[seat] and state.committed[seat] > floor:
                top = min(top, state.committed[seat])
        # split[n] is the chance of losing to nobody and tying with n.
        pot, villains, split[0] = antes, 0, 1.0
        for seat in range(state.seats):
            pot += min(state.committed[seat], top) - min(state.committed[seat], floor)
            if state.live[seat] and seat != hero and state.committed[seat] >= top:
                villains += 1
                split[villains] = 0
                for tied in range(villains, 0, -1):
                    split[tied] = split[tied] * deal.beats[seat] + split[tied - 1] * deal.ties[seat]
                split[0] *= deal.beats[seat]
        for tied in range(villains + 1):
            won += pot * split[tied] / (1 + tied)
        floor, antes = top, 0.0
    return _after_rake(deal, state, won) if deal.rake and state.street else won


@kernel
def _icm_gain(deal: Record, state: Record, won: float) -> float:
    """Convert the hero's expected chips from the pot, `won`, to an ICM gain.

    The hero is taken to win either all that they can or nothing, with the chance that gives the same expected chips.
    """
    own, matched, most = state.committed[deal.hero], 0.0, state.pot
    for seat in range(state.seats):
        most -= max(0, state.committed[seat] - own)
        matched = max(matched, min(own, state.committed[seat]) * (seat != deal.hero))
    least, gain = (own - matched) * state.live[deal.hero], 0.0
    wins = (won - least) / max(most - least, 1e-9)
    for chance, taken in ((wins, most), (1 - wins, least)):
        place = min((state.stacks[deal.hero] + taken) / deal.icm_step, ICM_POINTS - 1.000001)
        below = deal.icm_gains[int(place)]
        gain += chance * (below + (place - int(place)) * (deal.icm_gains[int(place) + 1] - below))
    return gain


@kernel
def _after_rake(deal: Record, state: Record, won: float) -> float:
    most = second = 0.0
    for seat in range(state.seats):
        most, second = max(most, state.committed[seat]), max(second, min(most, state.committed[seat]))
    pot, returned = state.pot - (most - second), (most - second) * (state.committed[deal.hero] == most)
    return float(returned + (won - returned) * (1 - min(deal.rake, deal.rake_cap / pot)))
