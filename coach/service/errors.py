"""Turns every error into an HTTP response with a sentence for the player."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

import structlog
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from redis import RedisError

from coach.api.wire import MAX_UPLOAD_BYTES, TOO_LARGE, Problem, Refusal, Unavailable
from coach.platform.database import DatabaseDown
from coach.platform.health import disk_fault, redis_fault
from coach.platform.rate_limits import RateLimitExceeded
from engine.errors import PokerError

PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem, "description": meaning}
    for status, meaning in {
        400: "Refused, and nothing changed. The detail is a sentence for the player.",
        401: "The token is missing or wrong.",
        413: "Too large.",
        422: "The request is malformed.",
        429: "The player has asked too often. Retry-After has the seconds to wait.",
        503: "Postgres or Redis is down or full, or the coach is overloaded. The same request will work later.",
    }.items()
}
_MAX_REVIEW = MAX_UPLOAD_BYTES * 3 // 2  # Files travel as base64.
_MAX_BODY = 100_000


async def problem_with(
    request: Request, handle: Callable[[], Awaitable[None]], data_folders: Sequence[Path]
) -> Response | None:
    """Handle a request, and return the answer to any error that it raises. A body too large is refused unread."""
    length = int(request.headers.get("content-length", 0))
    if "transfer-encoding" in request.headers:
        return _problem(411, "Send the request with its length.")
    if request.url.path.endswith("/review") and length > _MAX_REVIEW:
        return _problem(413, TOO_LARGE)
    if not request.url.path.endswith("/review") and length > _MAX_BODY:
        return _problem(413, f"A request can have up to {_MAX_BODY:,} bytes, unless it is a review.")
    try:
        await handle()
    except RateLimitExceeded as error:
        return _problem(429, str(error), {"Retry-After": str(error.seconds)})
    except DatabaseDown as error:
        return _problem(503, disk_fault(data_folders) or str(error))
    except (Refusal, PokerError) as error:
        return _problem(503 if isinstance(error, Unavailable) else 400, str(error))
    except RedisError as error:
        return _problem(503, disk_fault(data_folders) or redis_fault(error))
    except Exception:
        structlog.get_logger().exception("a request failed", kind=getattr(request.state, "kind", None))
        return _problem(500, "Something went wrong inside Railbird. It has been logged.")
    return None


async def malformed(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    return _problem(422, f"The request is malformed at {'.'.join(map(str, first['loc']))}: {first['msg']}.")


def _problem(status: int, detail: str, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse(Problem(detail=detail).model_dump(), status, headers)
