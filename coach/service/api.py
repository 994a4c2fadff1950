"""The HTTP API. Its OpenAPI page is at /docs."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from importlib.metadata import version
from typing import Annotated, Any, Literal, cast

from fastapi import APIRouter, Depends, FastAPI, Header, HTTPException, Path, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from coach.api.commands import MAX_TABLES, generated_commands
from coach.api.wire import (
    MAX_ANSWER,
    PLAYER,
    ChartRequest,
    Chosen,
    Delivery,
    Origin,
    PostId,
    Posts,
    PostsWanted,
    Reminder,
    Reminders,
    ReviewRequest,
    RulesChange,
    Said,
    Schedule,
    ScheduleChange,
    Screen,
    Section,
    ServerRules,
    Snowflake,
    Unavailable,
)
from coach.features.community.delivery import claim_posts, record_delivery
from coach.features.community.poll_button import with_poll_button
from coach.features.community.schedules import change_schedule
from coach.features.context import Coach
from coach.features.conversation.last_shown import shown
from coach.features.conversation.say import say
from coach.features.drills.choices import ReminderSent, RetryReminder
from coach.features.drills.reminders import STOP, due_reminders
from coach.features.polish.polish import polish
from coach.features.review.review import review
from coach.features.tools.chart import chart
from coach.platform.erasure.deletion import guarded_against_erasure
from coach.platform.erasure_guard import Operation
from coach.platform.health import check_postgres, check_redis, disk_fault
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR, REQUESTER
from coach.platform.settings import LOOPBACK
from coach.service.admission import admit
from coach.service.disconnects import StopOnDisconnect
from coach.service.errors import PROBLEMS, malformed
from coach.service.metrics import Metrics
from coach.service.requests import AroundRequests
from coach.service.routing import choose, kind_of, run
from coach.service.server_rules import change_rules

_WRONG_TOKEN = (
    "The coach service refused the token. Set the same COACH_TOKEN on both sides or, "
    "on one machine, run both as the same user with the same RAILBIRD_HOME."
)

PlayerId = Annotated[str, Path(pattern=PLAYER, examples=["discord:1234"])]
TableNumber = Annotated[
    int | None, Query(ge=1, le=MAX_TABLES, description="For play and quit. By default, the last played.")
]
About = Annotated[str, Query(max_length=MAX_ANSWER, description="For a command that takes words, such as a topic.")]


def create_app(coach: Coach, token: str | None = None) -> FastAPI:
    """Build the HTTP app. Whoever has the token may act for any player, so it is for front ends and never for players.

    Only an app that is called within its own process, and listens on no socket, goes without a token.
    """

    async def authorise(
        request: Request, given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
    ) -> None:
        if token and not (given and secrets.compare_digest(given.credentials.encode(), token.encode())):
            raise HTTPException(401, _WRONG_TOKEN)
        # With no token, a web page in the operator's browser must not be able to reach in.
        origin = request.headers.get("origin", str(request.base_url).rstrip("/"))
        if not token and (request.url.hostname not in LOOPBACK or origin != str(request.base_url).rstrip("/")):
            raise HTTPException(401, "Without COACH_TOKEN the coach service answers only as localhost.")

    app = FastAPI(title="Railbird coach", version=version("railbird"), redoc_url=None)
    metrics = Metrics(coach.scheduler)
    for routes in (_player_routes(coach), _host_routes(coach, metrics)):
        app.include_router(routes, dependencies=[Depends(authorise)], responses=PROBLEMS)
    app.include_router(_probes(coach))
    app.add_middleware(AroundRequests, metrics, coach.data_folders)
    app.add_middleware(StopOnDisconnect)
    app.exception_handler(RequestValidationError)(malformed)
    return app


def _player_routes(coach: Coach) -> APIRouter:
    async def guard_against_erasure(request: Request, player: PlayerId) -> AsyncIterator[None]:
        async with guarded_against_erasure(coach.database, coach.redis, Operation(player, request.state.arrived)):
            yield

    async def admit_request(
        player: PlayerId,
        railbird_server: Annotated[Snowflake | None, Header(description="The Discord server asked in.")] = None,
        railbird_channel: Annotated[Snowflake | None, Header(description="Its channel, or a thread's parent.")] = None,
        railbird_roles: Annotated[str, Header(pattern=r"^[0-9,]*$", max_length=6_000)] = "",
    ) -> None:
        roles = [int(each[:20]) for each in railbird_roles.split(",") if each]
        REQUESTER.set(await admit(coach, player, Origin(server=railbird_server, channel=railbird_channel, roles=roles)))

    async def sent_out(player: str, screen: Screen) -> Screen:
        return with_poll_button(await shown(coach, player, screen))

    routes = APIRouter(
        prefix="/v1/players/{player}",
        dependencies=[Depends(guard_against_erasure, scope="function"), Depends(admit_request)],
    )

    @routes.post("/choose", operation_id="choose", summary="Make one of a screen's choices")
    async def make_choice(request: Request, player: PlayerId, chosen: Chosen) -> Screen:
        request.state.kind = kind_of(chosen.id)
        return await sent_out(player, await choose(coach, player, chosen))

    @routes.post("/say", operation_id="say", summary="Send a message in the player's own words")
    async def send_message(request: Request, player: PlayerId, said: Said) -> Screen:
        request.state.kind = "say"
        return await sent_out(player, await say(coach, player, said.text))

    @routes.post("/review", operation_id="review", summary="Review hand histories")
    async def start_review(request: Request, player: PlayerId, sent: ReviewRequest) -> Screen:
        request.state.kind = "review"
        await enforce_rate_limit(coach.redis, player, "reviews", coach.limits.player_reviews_an_hour, HOUR)
        return await sent_out(player, await review(coach, player, sent))

    @routes.post("/chart", operation_id="chart", summary="Draw a preflop chart")
    async def draw_chart(request: Request, player: PlayerId, asked: ChartRequest) -> Screen:
        request.state.kind = "chart"
        return await chart(coach, asked)

    @routes.post("/polish", operation_id="polish", summary="Ask for better words for a section that is a draft")
    async def polish_draft(request: Request, player: PlayerId, section: Section) -> Section:
        request.state.kind = "polish"
        return await polish(coach, player, section)

    command_name: Any = cast(Any, Literal)[tuple(command.name for command in generated_commands())]

    @routes.post("/{command}", operation_id="command", summary="Play, drill, see stats, post a poll, and so on")
    async def run_command(
        request: Request, player: PlayerId, command: command_name, table: TableNumber = None, about: About = ""
    ) -> Screen:
        request.state.kind = command
        return await sent_out(player, await run(coach, player, command, table, about))

    return routes


def _host_routes(coach: Coach, metrics: Metrics) -> APIRouter:
    routes = APIRouter()

    @routes.post("/v1/reminders", operation_id="reminders")
    async def claim_reminders(leased: bool = False) -> Reminders:
        """Hand out the reminders that are due, for the caller to send.

        Each is given once. With `leased`, it is given again after two minutes unless its `sent` has been chosen.
        """
        due = await due_reminders(coach, leased=leased)
        reports = {"sent": ReminderSent().id, "stop": STOP.id, "retry": RetryReminder().id}
        return Reminders(due=[Reminder(player=player, screen=screen, **reports) for player, screen in due])

    @routes.post("/v1/servers/{server}", operation_id="rules", summary="Change a server's rules, or just read them")
    async def set_rules(server: Annotated[Snowflake, Path()], change: RulesChange) -> ServerRules:
        """The caller must check that one of the server's admins is asking."""
        return await change_rules(coach, server, change)

    @routes.post("/v1/servers/{server}/schedule", operation_id="schedule", summary="Change or read what is posted")
    async def set_schedule(server: Annotated[Snowflake, Path()], change: ScheduleChange) -> Schedule:
        """The caller must check that one of the server's admins is asking."""
        return await change_schedule(coach, server, change)

    @routes.post("/v1/posts", operation_id="posts", summary="Claim the public messages to send or edit")
    async def hand_out_posts(wanted: PostsWanted) -> Posts:
        return Posts(due=await claim_posts(coach, wanted))

    @routes.post("/v1/posts/{post}", operation_id="delivery", summary="Say what became of a post", status_code=204)
    async def report_post(post: Annotated[PostId, Path()], delivery: Delivery) -> None:
        await record_delivery(coach, post, delivery)

    @routes.get("/metrics", operation_id="metrics", summary="For Prometheus", response_class=PlainTextResponse)
    async def read_metrics() -> bytes:
        return metrics.text()

    return routes


def _probes(coach: Coach) -> APIRouter:
    """The health checks. They need no token, so they take turns, and use only one connection to each store."""
    routes = APIRouter()
    probing = asyncio.Lock()

    @routes.get("/healthz", operation_id="health", summary="Whether the process answers")
    async def health() -> bool:
        return True

    @routes.get("/readyz", operation_id="ready", summary="Whether both stores can save", responses={503: PROBLEMS[503]})
    async def ready() -> bool:
        if fault := disk_fault(coach.data_folders):
            raise Unavailable(fault)
        async with probing:
            await check_postgres(coach.database)
            await check_redis(coach.redis)
        return True

    return routes
