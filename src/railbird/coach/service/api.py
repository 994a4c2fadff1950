"""The HTTP API. Its OpenAPI page is at /docs."""

import secrets
from collections.abc import Awaitable, Callable
from importlib.metadata import version
from typing import Annotated, Any

import structlog
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Path, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from redis import RedisError

from railbird.coach.charts.chart import chart
from railbird.coach.client import Command
from railbird.coach.coach import Coach
from railbird.coach.drills.reminders import STOP, due_reminders
from railbird.coach.polishing.polish import polish
from railbird.coach.reviews.review import review
from railbird.coach.service.choices import choose, run
from railbird.coach.storage.database import Unavailable
from railbird.coach.wire import (
    MAX_ANSWER,
    MAX_TABLES,
    MAX_UPLOAD_BYTES,
    TOO_LARGE,
    ChartRequest,
    Chosen,
    Problem,
    Refusal,
    Reminder,
    Reminders,
    ReviewRequest,
    Screen,
    Section,
)
from railbird.engine.errors import PokerError

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_MAX_BODY = MAX_UPLOAD_BYTES * 3 // 2  # Files travel as base64.

Player = Annotated[str, Path(pattern=r"^[a-z]{1,20}:[A-Za-z0-9_.-]{1,64}$", examples=["discord:1234"])]
Table = Annotated[int | None, Query(ge=1, le=MAX_TABLES, description="For play and quit. By default, the last played.")]
About = Annotated[str, Query(max_length=MAX_ANSWER, description="For a command that takes words, such as a topic.")]
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "Refused, and nothing changed. The detail is a sentence for the player.",
        401: "The token is missing or wrong.",
        413: "Too large.",
        422: "The request is malformed.",
        503: "Postgres or Redis is down. The same request will work when it is back.",
    }.items()
}


def create_app(coach: Coach, token: str | None = None) -> FastAPI:
    """Whoever has the token may act for any player: it is for front ends, and never for the players themselves."""

    async def authorise(
        request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
    ) -> None:
        if token and not (given and secrets.compare_digest(given.credentials.encode(), token.encode())):
            raise HTTPException(401, "The coach service refused the token. Set the same COACH_TOKEN on both sides.")
        # With no token, a web page in the operator's browser must not be able to reach in.
        origin = request.headers.get("origin", str(request.base_url).rstrip("/"))
        if not token and (request.url.hostname not in LOOPBACK or origin != str(request.base_url).rstrip("/")):
            raise HTTPException(401, "Without COACH_TOKEN the coach service answers only as localhost.")

    players = APIRouter(prefix="/v1/players/{player}", dependencies=[Depends(authorise)], responses=_PROBLEMS)

    @players.post("/choose", operation_id="choose", summary="Make one of a screen's choices")
    async def make_choice(player: Player, chosen: Chosen) -> Screen:
        return await choose(coach, player, chosen)

    @players.post("/review", operation_id="review", summary="Review hand histories")
    async def start_review(player: Player, request: ReviewRequest) -> Screen:
        return await review(coach, player, request)

    @players.post("/chart", operation_id="chart", summary="Draw a preflop chart")
    async def draw_chart(player: Player, request: ChartRequest) -> Screen:
        return await chart(coach, request)

    @players.post("/polish", operation_id="polish", summary="Ask for better words for a section that is a draft")
    async def polish_draft(player: Player, section: Section) -> Section:
        return await polish(coach, player, section)

    @players.post("/{command}", operation_id="command", summary="Play, drill, see stats, post a poll, and so on")
    async def run_command(player: Player, command: Command, table: Table = None, about: About = "") -> Screen:
        return await run(coach, player, command, table, about)

    app = FastAPI(title="Railbird coach", version=version("railbird"), redoc_url=None)
    app.include_router(players)

    @app.post("/v1/reminders", operation_id="reminders", dependencies=[Depends(authorise)], responses=_PROBLEMS)
    async def claim_reminders() -> Reminders:
        """Each is given once, for the caller to send."""
        due = await due_reminders(coach)
        return Reminders(due=[Reminder(player=player, screen=screen, stop=STOP.id) for player, screen in due])

    app.middleware("http")(_guard)
    app.exception_handler(RequestValidationError)(_malformed)
    return app


async def _guard(request: Request, handle: Callable[[Request], Awaitable[Response]]) -> Response:
    """The one place where an error becomes a sentence."""
    if "transfer-encoding" in request.headers:
        return _problem(411, "Send the request with its length.")
    if int(request.headers.get("content-length", 0)) > _MAX_BODY:
        return _problem(413, TOO_LARGE)
    try:
        return await handle(request)
    except (Refusal, PokerError) as error:
        return _problem(503 if isinstance(error, Unavailable) else 400, str(error))
    except RedisError:
        return _problem(503, "The store for live tables (Redis) isn't answering. Try again in a moment.")
    except Exception:
        structlog.get_logger().exception("request failed", path=request.url.path)
        return _problem(500, "Something went wrong inside Railbird. It has been logged.")


async def _malformed(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return _problem(422, f"The request is malformed at {'.'.join(map(str, first['loc']))}: {first['msg']}.")


def _problem(status: int, detail: str) -> Response:
    return JSONResponse(Problem(detail=detail).model_dump(), status)
