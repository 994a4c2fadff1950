"""Connects a command to a coach: the one at COACH_URL, or else one started in this process.

A coach in this process uses the embedded Postgres and Redis, unless DATABASE_URL and REDIS_URL name others.
"""

import asyncio
import ctypes
import gc
import os
import platform
import sys
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, aclosing, contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from cli.compiling import start_engine
from cli.console import report
from cli.logs import start_logging
from coach.api.client import CONNECTIONS, CoachClient
from coach.api.wire import Refusal
from coach.platform import embedded
from coach.platform.embedded import token
from coach.platform.settings import LOOPBACK, Settings, reveal

if TYPE_CHECKING:
    from coach.features.context import Coach

_M_ARENA_MAX = -8  # The option of glibc's mallopt that limits the number of heaps.


def with_client(settings: Settings, work: Callable[[CoachClient], Awaitable[None]]) -> None:
    """Run `work` with a client of the coach, whether that is remote or in this process."""

    async def over(http: httpx.AsyncClient) -> None:
        async with http:
            await work(CoachClient(http))

    async def in_process(coach: "Coach") -> None:
        from coach.service.api import create_app

        await over(CoachClient.connect("http://localhost", None, httpx.ASGITransport(create_app(coach))))

    if settings.coach_url:
        start_logging(as_json=settings.json_logs)
        asyncio.run(over(remote_coach(settings)))
    else:
        with_coach(settings, in_process)


def remote_coach(settings: Settings) -> httpx.AsyncClient:
    """An HTTP client for COACH_URL.

    With no COACH_TOKEN, a coach on this machine is sent the token from the home folder.
    """

    def with_the_homes_token(request: httpx.Request) -> httpx.Request:
        # It is read each time, since the coach may make it after we have started.
        if secret := token.read(home_of(settings)):
            request.headers["Authorization"] = f"Bearer {secret}"
        return request

    url = settings.coach_url or ""
    try:
        if (given := reveal(settings.coach_token)) or httpx.URL(url).host not in LOOPBACK:
            return CoachClient.connect(url, given)
        # Given a transport, httpx ignores HTTP_PROXY, which would take the token to another host.
        http = CoachClient.connect(url, None, httpx.AsyncHTTPTransport(limits=CONNECTIONS))
        http.auth = with_the_homes_token
        return http
    except (httpx.InvalidURL, UnicodeError) as error:
        raise Refusal("COACH_URL or COACH_TOKEN has a character that can't be used.") from error


def with_coach(settings: Settings, work: Callable[["Coach"], Awaitable[None]], *, spare_time: bool = False) -> None:
    """Start a coach in this process and run `work` with it. With `spare_time`, it runs at the lowest priority."""
    from coach.platform.claude import Claude
    from coach.service.lifecycle import open_coach

    async def run(database_url: str, redis_url: str) -> None:
        worker, folders = settings.in_process_worker, _data_folders(settings)
        async with open_coach(database_url, redis_url, worker=worker, data_folders=folders) as coach:
            claude = Claude(settings, coach.redis) if settings.anthropic_api_key else None
            async with aclosing(claude) if claude else nullcontext():
                await work(replace(coach, claude=claude, limits=settings))

    start_logging(as_json=settings.json_logs)
    _tune_for_threads()
    wait_for_engine = start_engine()
    with stores(settings) as urls:
        wait_for_engine()
        gc.freeze()  # Or each full collection would hold up every table to walk the objects of numba and the like.
        if spare_time:
            _lower_priority()  # Not earlier, or the embedded servers, which live play shares, would inherit it.
        asyncio.run(run(*urls))


@contextmanager
def stores(settings: Settings) -> Iterator[tuple[str, str]]:
    """Yield the URLs of Postgres and Redis, starting the embedded server for each that the settings don't name."""
    home = home_of(settings)
    with ExitStack() as stack:
        yield (
            reveal(settings.database_url) or stack.enter_context(embedded.postgres(home, report)),
            reveal(settings.redis_url) or stack.enter_context(embedded.redis(home, report)),
        )


def home_of(settings: Settings) -> Path:
    return (settings.railbird_home or embedded.default_home()).expanduser()


def _data_folders(settings: Settings) -> tuple[Path, ...]:
    """The folders of the embedded servers that are in use."""
    given = {"postgres": settings.database_url, "redis": settings.redis_url}
    return tuple(home_of(settings) / server for server, url in given.items() if not url)


def _tune_for_threads() -> None:
    # The event loop waits this long for the interpreter after each read or write, while a thread runs Python code.
    sys.setswitchinterval(0.001)
    if platform.libc_ver()[0] == "glibc":  # With a heap each, every thread would keep its largest solve's memory.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)


def _lower_priority() -> None:
    """Give this process only spare processor time.

    Linux moves waiting work onto a core that runs only the idle scheduling class, which it won't do for mere niceness.
    """
    os.nice(19)
    if sys.platform == "linux":
        with suppress(OSError):  # Some sandboxes have only the one class.
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
