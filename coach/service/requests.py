"""What happens around every request: it is timed, an upload waits for its turn, and any error is answered."""

import time
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coach.platform.semaphores import Semaphores
from coach.service.errors import problem_with
from coach.service.metrics import Metrics

_UPLOADS_AT_ONCE = 2


class AroundRequests:
    """Plain ASGI middleware. Starlette's simpler kind starts several tasks for each request."""

    def __init__(self, app: ASGIApp, metrics: Metrics, data_folders: Sequence[Path]) -> None:
        self._app, self._metrics, self._data_folders = app, metrics, data_folders
        self._uploading = Semaphores(_UPLOADS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request, answered = Request(scope), False
        request.state.arrived = time.monotonic()  # Taken before the body is read, which may take minutes.

        async def answer(message: Message) -> None:
            nonlocal answered
            if not answered and (kind := getattr(request.state, "kind", None)):
                self._metrics.requests.labels(kind, message["status"]).observe(time.monotonic() - request.state.arrived)
            answered = True
            await send(message)

        path = request.url.path
        # A review's files wait unread until the player's earlier ones are out of memory.
        async with self._uploading[path] if path.endswith("/review") else nullcontext():
            problem = await problem_with(request, lambda: self._app(scope, receive, answer), self._data_folders)
        if problem and not answered:
            await problem(scope, receive, answer)
