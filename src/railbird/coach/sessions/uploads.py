"""An upload's place in Redis, while a question is asked about it or it is still being read.

Any process can then show its progress, stop it, or take over from one that died.
"""

import asyncio
import secrets
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any

import structlog
from redis import RedisError
from redis.asyncio import Redis

from railbird.coach.reviews.intake import Intake
from railbird.coach.storage.shelves import UPLOADS
from railbird.coach.wire import Choice, Line, Refusal, ReviewRequest, Screen, Section, Wire

_KEPT = UPLOADS.kept
_LEASE = timedelta(seconds=20)
"""How long progress stands without word from its reader."""
_PULSE, _PULSES_A_LOOK = 0.5, 6
_FAILED = "Something went wrong inside Railbird. It has been logged."


class Kept(Wire):
    request: ReviewRequest
    answers: Sequence[int]
    names: Sequence[str] = ()
    """If there are any, the question is which of them is the hero. Otherwise it is how to read a typed hand."""


class Slot:
    def __init__(self, redis: Redis, player: str, token: str) -> None:
        self._redis, self.token = redis, token
        self._upload, self._screen, self._stop = (f"{kind}:{player}:{token}" for kind in ("upload", "read", "drop"))

    @classmethod
    async def holding(cls, redis: Redis, player: str, kept: Kept) -> "Slot":
        slot = cls(redis, player, secrets.token_hex(6))
        await UPLOADS.put(redis, slot._upload, kept.model_dump_json())
        return slot

    async def load(self) -> Kept:
        if not (stored := await self._redis.get(self._upload)):
            raise Refusal("Railbird no longer has what you sent. Send it again.")
        return Kept.model_validate_json(stored)

    def progress(self, intake: Intake, sections: list[Section]) -> Screen:
        stop, look = (
            Choice(id=f"r.drop.{self.token}", label="Cancel"),
            Choice(id=f"r.read.{self.token}", label="Refresh"),
        )
        of = f" of about {intake.expected:,}" * (intake.expected >= intake.read)
        title = f"Review · reading hand {intake.read:,}{of}…"
        return Screen(title=title, sections=sections, choices=[stop, look], follow=look.id, stop=stop.id)

    async def run(self, work: Coroutine[Any, Any, Screen], progress: Callable[[], Screen]) -> None:
        """Show the progress until the work ends or is stopped, and then its outcome."""
        task = asyncio.create_task(work)
        try:
            while not task.done():
                with suppress(RedisError):
                    if not await self._redis.exists(self._upload):  # It was stopped, or its player forgotten.
                        return
                    await self._redis.set(self._screen, progress().model_dump_json(), ex=_LEASE)
                await asyncio.wait([task], timeout=_PULSE)
            outcome = task.result()
        except Refusal as refusal:
            outcome = _ended(str(refusal))
        except Exception:
            structlog.get_logger().exception("an upload could not be read")
            outcome = _ended(_FAILED)
        finally:
            task.cancel()
        await self._redis.set(self._screen, outcome.model_dump_json(), ex=_KEPT)
        await self._redis.delete(self._upload)

    async def watch(self) -> Screen | None:
        """After a few seconds, or as soon as the reading ends. None if nobody is reading."""
        for _ in range(_PULSES_A_LOOK):
            await asyncio.sleep(_PULSE)
            if (screen := await self._shown()) and not self._is_progress(screen):
                break
        return screen

    async def stop(self) -> Screen:
        """If the reading has just ended, this is its outcome."""
        if (screen := await self._shown()) and not self._is_progress(screen):
            return screen
        screen = _ended("Cancelled. Send the hands again to review them.")
        await self._redis.set(self._stop, screen.model_dump_json(), ex=_KEPT)
        await self._redis.delete(self._upload)
        return screen

    async def _shown(self) -> Screen | None:
        stopped, latest = await self._redis.mget(self._stop, self._screen)
        return Screen.model_validate_json(stopped or latest) if stopped or latest else None

    def _is_progress(self, screen: Screen) -> bool:
        return screen.follow == f"r.read.{self.token}"


def _ended(reason: str) -> Screen:
    return Screen(title="Review · not read", sections=[Section(lines=[Line(text=reason)])])
