"""The list of labs that `railbird lab NAME` runs.

`railbird --help` reads this list, so it imports nothing slow: each lab's module is imported only when the lab is run.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name


@dataclass(frozen=True, slots=True)
class Lab:
    target: str
    """The function to call, as `module:name`. It takes `report` and its options by keyword, and returns its rows."""
    help: str
    options: tuple[str, ...] = ()
    """Which of `hands`, `seed`, `game`, `peer`, `folder`, `players` and `seconds` the function takes."""

    def function(self) -> Callable[..., list[dict[str, object]]]:
        function: Callable[..., list[dict[str, object]]] = resolve_name(self.target)
        return function


_SAMPLE = ("hands", "seed")

EXPERIMENTS = {
    "honesty": Lab("lab.honesty:honesty", "Rollout values against the results of playing on.", _SAMPLE),
    "balance": Lab("lab.balance:balance", "The EV loss that the judge finds in GTO play.", _SAMPLE),
    "exploit": Lab("lab.exploit:exploit", "What exploitative advice wins from weak players.", _SAMPLE),
    "speed": Lab("lab.speed:speed", "The time that equity, verdicts and solves take.", (*_SAMPLE, "peer")),
    "bots": Lab("lab.bots:bots", "Each bot type's stats and win rate, at each skill.", _SAMPLE),
    "tricks": Lab("lab.bots:tricks", "Whether a trick such as always shoving beats the bots.", _SAMPLE),
    "risk": Lab("lab.sweeps:risk", "How the risk setting changes a bot's play.", _SAMPLE),
    "misread": Lab("lab.sweeps:misread", "What it costs a bot to misread its cards.", _SAMPLE),
    "ranges": Lab("lab.reading:ranges", "Bots' ranges against the hands that they show down.", _SAMPLE),
    "classifier": Lab("lab.reading:confusion", "How often the HUD names a bot's type correctly.", _SAMPLE),
    "pool": Lab(
        "lab.pool.measure:measure", "The pools, on real hands that they were not fitted to.", (*_SAMPLE, "folder")
    ),
    "histories": Lab("lab.histories:histories", "How fast hand histories are read.", _SAMPLE),
    "calibrate": Lab(
        "lab.calibrate:calibrate", "The ratings and leaks of players with known flaws.", (*_SAMPLE, "game")
    ),
    "reasons": Lab(
        "lab.reasons.measure:reasons", "Which poker reasons verdicts give, and whether each is true.", _SAMPLE
    ),
    "stats": Lab("lab.stats:long_record", "The time that /stats takes on a long record.", _SAMPLE),
    "trainer": Lab("lab.trainer:trainer", "The waits in the trainer, and what it deals.", _SAMPLE),
    "analyser": Lab("lab.analyser:large_upload", "The time that the report on a large upload takes.", ("folder",)),
    "load": Lab("lab.load:load", "A coach of its own, serving many players at once.", (*_SAMPLE, "players", "seconds")),
}
GENERATORS = {
    "golden": Lab("lab.golden:rewrite", "The golden verdicts that the tests compare with."),
    "golden-sensitive": Lab("lab.golden:mark_sensitive", "Which golden verdicts depend on the processor."),
    "preflop-equities": Lab("lab.tables.equities:generate", "All-in equity of each hand class against each other."),
    "realisation": Lab("lab.tables.realisation.rounds:generate", "The preflop solver's equity realisation model."),
    "preflop-tables": Lab("lab.tables.preflop:generate", "The common preflop decisions, solved ahead of time."),
    "values": Lab("lab.tables.values.generate:generate", "The value model of the betting after a flop or a turn."),
    "errors": Lab("lab.tables.errors.generate:generate", "Each method's error, against a slower and better one."),
    "pool-fit": Lab("lab.tables.pools.generate:generate", "The pools, from one --folder of real hands.", ("folder",)),
    "matchups": Lab("lab.tables.matchups:generate", "Equity of each of the bots' buckets against each other."),
    "classifier-rates": Lab("lab.tables.classifier:generate", "The stats by which the HUD recognises each type."),
    "pool-stats": Lab("lab.tables.pool_stats:generate", "The pools' stats, from one --folder of hands.", ("folder",)),
    "starter-drills": Lab("lab.tables.starter_drills:generate", "The drills that ship, for one --format.", ("game",)),
    "pool-drills": Lab("lab.tables.pool_drills:generate", "The drills on spots where a pool and the solver part."),
    "scale": Lab("lab.tables.scale:generate", "The rating scale, for one --format.", ("game",)),
}
"""Each overwrites a file that ships with Railbird. Their sizes and seeds are fixed, so that a run can be repeated."""
LABS = EXPERIMENTS | GENERATORS


def describe_labs() -> str:
    """List every lab with its line of help, for the end of `railbird lab --help`."""
    groups = {"Experiments:": EXPERIMENTS, "Generators, which overwrite a file that ships with Railbird:": GENERATORS}
    width = max(map(len, LABS))
    # A paragraph that starts with \b is printed without being wrapped again.
    return "\n\n".join(
        "\n".join(("\b", title, *(f"  {name:{width}}  {lab.help}" for name, lab in labs.items())))
        for title, labs in groups.items()
    )
