"""How many marked decisions get a poker reason, how often each reason is given, and whether it is true where it is."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from coach.explain.judged import Judged, ReadingLevel
from coach.explain.reasons.catalogue import REASONS, reasons_for
from lab.harness import OnProgress, Row
from lab.reasons.claims import CLAIMS
from lab.reasons.recount import Recount
from lab.reasons.sample import Sampled, decisions
from lab.resuming import SAVED

ANY = "any reason"


def reasons(report: OnProgress, hands: int | None, seed: int) -> list[Row]:
    """`hands` counts decisions. The first row is for all the reasons together."""
    sample, count = [], hands or 2_000
    for each in islice(decisions(seed, SAVED / "reasons"), count):
        sample.append(each)
        report(len(sample), count)
    return tally(sample)


def tally(sample: Iterable[Sampled]) -> list[Row]:
    said, on_marked, untrue, marked = Counter[str](), Counter[str](), Counter[str](), 0
    for each in sample:
        given = reasons_for(Judged(each.spot, each.verdict, ReadingLevel.STANDARD))
        keys = [one.reason.key for one in given]
        for key, facts in zip(keys, (one.facts for one in given), strict=True):
            said.update((key, ANY))
            if not CLAIMS[key](Recount(each, facts.right, facts.other), facts.their):
                untrue.update((key, ANY))
        if each.verdict.marked:
            marked += 1
            on_marked.update([*keys, ANY] if keys else [])
    return [
        {
            "reason": key,
            "said": said[key],
            "untrue": untrue[key],
            "marked": on_marked[key],
            "percent_of_marked": round(100 * on_marked[key] / max(marked, 1), 1),
        }
        for key in sorted((ANY, *REASONS), key=lambda key: (-on_marked[key], -said[key]))
    ]
