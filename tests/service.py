"""The real coach service on a loopback port, for tests that reach it as a front end does."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from dataclasses import replace
from datetime import timedelta

import uvicorn

from coach.service.api import create_app
from coach.service.lifecycle import open_coach
from tests.players import without_a_rate_limit


class Service:
    """Runs on a thread and event loop of its own. `stop` and `start` again is a restart on the same port.

    `ahead` moves its clock.
    """

    def __init__(self, database_url, redis_url, *, seed=None, token=None):
        self._urls, self._seed, self._token = (database_url, redis_url), seed, token
        self._port, self.ahead = 0, timedelta()

    @property
    def url(self):
        return f"http://127.0.0.1:{self._port}"

    def start(self):
        listener = socket.create_server(("127.0.0.1", self._port))
        self._port, ready = listener.getsockname()[1], Future()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(listener, ready),))
        self._thread.start()
        self._server = ready.result(30)
        return self

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    async def _serve(self, listener, ready):
        try:
            async with open_coach(*self._urls, seed=self._seed) as coach:
                skewed = replace(without_a_rate_limit(coach), now=lambda: coach.now() + self.ahead)
                server = uvicorn.Server(uvicorn.Config(create_app(skewed, self._token), log_level="warning"))
                ready.set_result(server)
                await server.serve([listener])
        except Exception as error:
            ready.set_exception(error)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()
