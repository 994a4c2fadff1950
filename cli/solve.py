"""`railbird solve`."""

import json
import math
import re
import time
from functools import partial
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from cli.batches import read_batch
from cli.compiling import start_compiling
from cli.solve_decision import decision_of, print_decision
from cli.solve_reports import heads_up_answer, multiway_answer, print_solve
from coach.api.wire import Refusal
from coach.api.words import listed
from engine.errors import PokerError
from engine.jit.kernel import Floats
from engine.rules.cards import parse_cards
from engine.rules.ranges import Range
from engine.solver.postflop.offline import OfflineSolve, solve_offline
from engine.solver.postflop.offline_line import words_of
from engine.solver.postflop.realtime import warm_solver
from engine.solver.street.offline import MultiwaySolve, solve_multiway, warm_multiway
from engine.solver.street.tree import MOST_PLAYERS

_EXAMPLE = '[{"board": "Ks7h2d4c9s", "oop_range": "AA,QJs", "ip_range": "KQ", "pot": 10, "stack": 50}]'
_MOST_SIZES = 12


class _SolveRequest(BaseModel):
    board: str
    oop_range: str = ""
    ip_range: str = ""
    ranges: list[str] = []
    pot: float
    stack: float
    bets: list[float | str] | None = None
    raises: list[float | str] | None = None
    line: str = ""


def run_solve(
    *,
    board: str,
    oop: str,
    ip: str,
    ranges: list[str],
    pot: float | None,
    stack: float | None,
    bets: str,
    raises: str,
    line: str,
    accuracy: float,
    threads: int,
    batch: Path | None,
    as_json: bool,
) -> None:
    players = {"--range": ranges} if ranges else {"--oop": oop, "--ip": ip}
    flags = {"--board": board, **players, "--pot": pot, "--stack": stack}
    missing = [flag for flag, given in flags.items() if given in ("", None)]
    if line and not batch and len(missing) == len(flags):
        from cli.solve_line import run_line

        run_line(line, as_json=as_json)
        return
    if batch and (line or len(missing) < len(flags)):
        raise Refusal("Give either a spot or --batch, and not both.")
    if batch:
        questions = read_batch(batch, _SolveRequest, _EXAMPLE)
    elif missing or pot is None or stack is None:
        raise Refusal(f"A spot to solve needs {listed(missing)}. See railbird solve --help.")
    else:
        questions = [
            _SolveRequest(board=board, oop_range=oop, ip_range=ip, ranges=ranges, pot=pot, stack=stack, line=line)
        ]
    sizes = _words(bets), _words(raises)
    warm_ups = {}
    if any(len(each.ranges) <= 2 for each in questions):
        warm_ups["the postflop solver"] = warm_solver
    if any(len(each.ranges) > 2 for each in questions):
        warm_ups["the multiway solver"] = warm_multiway
    start_compiling(warm_ups)()
    answers = []
    for count, question in enumerate(questions, 1):
        start = time.perf_counter()
        try:
            board_cards, weights = parse_cards(question.board), _ranges(question)
            solved = _solve(question, weights, *sizes, accuracy, threads)
            seconds, pot = time.perf_counter() - start, question.pot
            decision = decision_of(solved, question.line, board_cards, question.pot, question.stack, weights)
        except (PokerError, Refusal) as error:
            raise Refusal(f"Question {count}: {error}" if batch else str(error)) from error
        answer = (
            heads_up_answer(solved, pot, at_root=not question.line.strip())
            if isinstance(solved, OfflineSolve)
            else multiway_answer(solved, pot)
        )
        answers.append({**answer, "seconds": seconds})
        if not as_json:
            print_solve(solved, answers[-1], board_cards, pot, question.stack, accuracy)
            print_decision(decision)
    if as_json:
        print(json.dumps(answers if batch else answers[0]))


def _words(text: str) -> list[float | str]:
    return list(re.findall(r"all[\s_-]?in|[^\s,;]+", text.lower()))


def _size(size: float | str) -> float:
    """Parse a size written as `0.75`, `75%`, `3/4`, `2.5x` or `allin`."""
    if not isinstance(size, str):
        return size
    if re.fullmatch(r"all[\s_-]?in", size.lower()):
        return math.inf
    if not (match := re.fullmatch(r"(\d+\.?\d*|\.\d+)(?:x|(%)|/([1-9]\d*))?", size.lower())):
        raise Refusal(f'"{size[:20]}" is not a size. Write bets like 0.33,0.75 and raises like 3,allin.')
    return float(match[1]) / (100 if match[2] else float(match[3] or 1))


def _solve(
    question: _SolveRequest,
    weights: Floats,
    bets: list[float | str],
    raises: list[float | str],
    accuracy: float,
    threads: int,
) -> OfflineSolve | MultiwaySolve:
    """Solve one spot. `bets` and `raises` come from the flags, and are used if the spot gives no sizes of its own."""
    bets = bets if question.bets is None else question.bets
    raises = raises if question.raises is None else question.raises
    if max(len(bets), len(raises)) > _MOST_SIZES:
        raise Refusal(f"A tree takes up to {_MOST_SIZES} sizes of bet, and as many of raise.")
    words_of(question.line)  # A line that can't be read is refused before any solve.
    solve = partial(solve_offline, threads=threads, line=question.line) if len(weights) == 2 else solve_multiway
    return solve(
        parse_cards(question.board),
        weights,
        pot=question.pot,
        stack=question.stack,
        bets=tuple(map(_size, bets)),
        raises=tuple(map(_size, raises)),
        accuracy=accuracy,
    )


def _ranges(question: _SolveRequest) -> Floats:
    """Return [players, 1326]."""
    pair = [each for each in (question.oop_range, question.ip_range) if each]
    if pair and question.ranges:
        raise Refusal("Give either the ranges out of position and in position or a list of ranges, and not both.")
    if not 2 <= len(ranges := pair or question.ranges) <= MOST_PLAYERS:
        raise Refusal(f"A solve takes 2 to {MOST_PLAYERS} ranges, one for each player, and this has {len(ranges)}.")
    return np.array([Range.parse(text).weights for text in ranges])
