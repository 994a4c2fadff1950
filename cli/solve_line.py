"""`railbird solve --line` with no spot: a line in shorthand, solved from the coach's own ranges."""

import json
import time

from cli.compiling import start_engine
from cli.solve_reports import by_combo
from cli.terminal import run_command
from coach.api.wire import Refusal
from coach.features.browser.shorthand import EXAMPLE, names_a_formation, read_line
from coach.features.browser.strategies import strategy_at
from coach.judge.cache import IN_MEMORY
from engine.rules.notation import write_action


def run_line(text: str, *, as_json: bool) -> None:
    """Open the browser at the line or, for `--json`, print its decision in big blinds with no database."""
    if not names_a_formation(text):
        raise Refusal(f'Give --board, --oop, --ip, --pot and --stack, or start the line with the seats: "{EXAMPLE}".')
    place = read_line(text)
    if not as_json:
        run_command("solve", None, text)
        return
    hand, betting = place.hand, place.hand.betting
    if place.needs_cards:
        raise Refusal(f"For --json, the line has to stop at a decision. Add the {betting.street.word}.")
    start_engine()()
    start, blind = time.perf_counter(), hand.setup.big_blind
    found = strategy_at(place, IN_MEMORY)
    assert found.values_bb is not None
    own, values = found.ranges[betting.seat], (found.strategy * found.values_bb).sum(axis=0)
    answer = {
        "player": hand.setup.positions[betting.seat],
        "actions": [
            write_action(each)[0] + (f"{each.to / blind:g}" if each.aggressive else "") for each in found.actions
        ],
        "frequencies": (found.strategy @ own / own.sum()).tolist(),
        **by_combo(own > 0, values, found.values_bb, found.strategy),
        "seconds": time.perf_counter() - start,
    }
    print(json.dumps(answer))
