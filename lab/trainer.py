"""Answers the trainer's questions at random, on a coach of its own, and measures the waits and what was dealt."""

import asyncio
import random
import tempfile
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from pathlib import Path

import httpx
import numpy as np

from coach.api.client import CoachClient
from coach.api.wire import Screen
from coach.features.drills.choices import AnswerTopic
from coach.features.drills.puzzle import is_right
from coach.judge.verdict import Grade, Verdict
from coach.judge.warm_up import warm_up
from coach.platform import embedded
from coach.record.hands import load_hand
from coach.service.api import create_app
from coach.service.lifecycle import open_coach
from engine.rules.betting import CHECK, Action, Street
from engine.rules.hand import Spot
from engine.rules.notation import read_action
from engine.rules.symmetry import canonical
from lab.harness import OnProgress, Row

_TOPIC, _ANSWERS, _THOUGHT = "BTN vs BB flop c-bets", 40, 3


@dataclass(frozen=True, slots=True)
class _Asked:
    spot: Spot
    question_wait: float
    verdict_wait: float
    verdicts: dict[Action, Verdict]
    """On every play that was offered."""


def trainer(hands: int | None, seed: int, report: OnProgress) -> list[Row]:
    """Every play is as likely as any other, all-in included. The player thinks for three seconds at a question, and
    taps on from its verdict at once.
    """
    warm_up()
    with (
        tempfile.TemporaryDirectory(prefix="railbird-lab-") as home,
        embedded.postgres(Path(home), lambda _: None) as database_url,
        embedded.redis(Path(home), lambda _: None) as redis_url,
    ):
        return _rows(asyncio.run(_train(database_url, redis_url, max(hands or _ANSWERS, 2), seed, report)))


async def _train(database_url: str, redis_url: str, answers: int, seed: int, report: OnProgress) -> list[_Asked]:
    player, chance, waits, asked = f"lab:{seed}", random.Random(seed), [], []
    async with (
        open_coach(database_url, redis_url, worker=False) as coach,
        CoachClient.connect("http://localhost", None, httpx.ASGITransport(create_app(coach))) as http,
    ):
        client = CoachClient(http)
        screen, question_wait = await _timed(client.command(player, "drill", None, _TOPIC))
        for number in range(answers):
            plays = [play for choice in screen.choices if (play := AnswerTopic.parse(choice.id))]
            await asyncio.sleep(_THOUGHT)
            screen, verdict_wait = await _timed(client.choose(player, chance.choice(plays).id))
            waits.append((plays, question_wait, verdict_wait))
            question_wait = 0
            while not AnswerTopic.parse(screen.choices[0].id):  # A round's score comes between two questions.
                screen, wait = await _timed(client.choose(player, screen.choices[0].id))
                question_wait += wait
            report(number + 1, answers)
        for plays, *seconds in waits:
            async with coach.database.transaction() as connection:
                [(spot, _)] = (await load_hand(connection, player, plays[0].question_id)).decisions
            actions = [read_action(play.action, spot.betting) for play in plays]
            verdicts = {action: await coach.verdicts.on(spot, action, None) for action in actions}
            asked.append(_Asked(spot, seconds[0], seconds[1], verdicts))
    return asked


async def _timed(request: Awaitable[Screen]) -> tuple[Screen, float]:
    start = time.perf_counter()
    return await request, time.perf_counter() - start


def _rows(asked: list[_Asked]) -> list[Row]:
    checks, later = [each.verdicts[CHECK] for each in asked], asked[1:]
    bets = [[verdict for action, verdict in each.verdicts.items() if action.aggressive] for each in asked]
    figures: dict[str, float] = {
        "answers": len(asked),
        "on the flop": sum(each.spot.betting.street is Street.FLOP for each in asked),
        "different flops": len({canonical(each.spot).situation.board for each in asked}),
        "checking is right": sum(map(is_right, checks)),
        "betting is right": sum(any(map(is_right, each)) for each in bets),
        "checking is in the mix": sum(each.grade is Grade.BEST for each in checks),
        "betting is in the mix": sum(any(verdict.grade is Grade.BEST for verdict in each) for each in bets),
        "checking is the advice": sum(each.evaluation.advice == CHECK for each in checks),
        "betting is the advice": sum(each.evaluation.advice != CHECK for each in checks),
        "first question, s": asked[0].question_wait,
        "first verdict, s": asked[0].verdict_wait,
    }
    for name, waits in {
        "later questions": [each.question_wait for each in later],
        "later verdicts": [each.verdict_wait for each in later],
        "verdict and question together": [each.question_wait + each.verdict_wait for each in later],
    }.items():
        figures |= {f"{name}, 95th percentile, s": float(np.percentile(waits, 95)), f"{name}, slowest, s": max(waits)}
    return [{"measure": name, "value": round(value, 2)} for name, value in figures.items()]
