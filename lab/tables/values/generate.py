"""Trains the value model in rounds. Each round labels the leaves that solves reach with the last round's model.

A run that is stopped goes on from the last batch of deals, or the last model, that it saved.
"""

import io
from functools import partial

import numpy as np

from engine.rules.betting import Street
from engine.solver.street.network import FILE, Network
from lab.harness import OnProgress, Row, on_both_cores
from lab.resuming import SAVED, kept
from lab.tables.files import write_file
from lab.tables.values.samples import Samples, draw_samples
from lab.tables.values.training import miss, trained, untrained

Networks = dict[Street, Network]

FOLDER = SAVED / "values"
_MIXED, _CROWDED = (2, 3, 2, 2, 3, 2, 4, 2, 3, 2), (4, 3, 4, 4, 3)
"""How many see the flop in each deal of a batch."""
ROUNDS = ((8, _MIXED, 30), (42, _MIXED, 15), (200, _MIXED, 27), (16, _CROWDED, 24))
"""Each round's number of batches, their deals, and its passes over all the leaves so far."""
_HELD_OUT = 20  # One batch in so many is never trained on.
_RATE = 0.005


def generate(report: OnProgress) -> list[Row]:
    networks = dict.fromkeys((Street.FLOP, Street.TURN), untrained(0))
    batches: list[Samples] = []
    for number, (count, deals, epochs) in enumerate(ROUNDS):
        batches += on_both_cores(partial(_batch, networks, deals), range(len(batches), len(batches) + count), report)
        networks = kept(FOLDER / f"round-{number}", partial(fit, networks, batches, epochs))
    arrays = {f"{street.word}_{name}": each for street in networks for name, each in networks[street]._asdict().items()}
    np.savez(content := io.BytesIO(), allow_pickle=False, **arrays)
    return [*misses(networks, batches), write_file(FILE, content.getvalue())]


def fit(start: Networks, batches: list[Samples], epochs: int) -> Networks:
    """Train one model on the leaves of both streets, and then a copy of it on each street's alone."""
    samples = Samples.joined([batch for place, batch in enumerate(batches, 1) if place % _HELD_OUT])
    both = trained(start[Street.FLOP], samples, np.unique(samples.first), epochs=epochs, rate=_RATE, seed=len(batches))
    own = partial(trained, both, samples, epochs=epochs // 3, rate=_RATE / 3, seed=len(batches))
    return {street: own(samples.leaves(street)) for street in start}


def misses(networks: Networks, batches: list[Samples]) -> list[Row]:
    """How far the model is from the labels that it never saw, beside how far nothing at all would be."""
    everything, unseen = Samples.joined(batches), Samples.joined(batches[_HELD_OUT - 1 :: _HELD_OUT])
    return [
        {
            "street": street.word,
            "players": players,
            "leaves": len(everything.leaves(street, players)),
            "miss_pct": round(100 * miss(network, unseen, unseen.leaves(street, players)), 1),
            "with_no_model_pct": round(100 * miss(untrained(0), unseen, unseen.leaves(street, players)), 1),
        }
        for street, network in networks.items()
        for players in sorted(set(ROUNDS[0][1]))
    ]


def _batch(networks: Networks, deals: tuple[int, ...], number: int) -> Samples:
    def draw() -> Samples:
        seeded = enumerate(deals, number * len(_MIXED))
        return Samples.joined([draw_samples(seed, players, networks) for seed, players in seeded])

    return kept(FOLDER / f"deals-{number}", draw)
