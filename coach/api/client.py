"""The client through which a front end calls the coach's API."""

import asyncio
import json
from contextlib import suppress
from typing import TypeVar

import httpx
from pydantic import ValidationError

from coach.api.wire import (
    MAX_ANSWER,
    MAX_MESSAGE,
    MAX_UPLOAD_BYTES,
    MAX_UPLOADS,
    TOO_LARGE,
    ChartRequest,
    Chosen,
    Delivery,
    Origin,
    Post,
    Posts,
    PostsWanted,
    Problem,
    Refusal,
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
    Unavailable,
    Upload,
    Wire,
)

# Connections are unlimited, because each awaited verdict holds one and a tap mustn't queue behind those.
# Idle ones expire before the coach drops them, which it does after 5 s.
CONNECTIONS = httpx.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=3)

_NO_ANSWER = "The coach service isn't answering. Try again in a moment."

Answer = TypeVar("Answer", bound=Wire)


class CoachClient:
    """Calls the coach over HTTP, and raises Refusal for every failure. A player is named as in `discord:1234`."""

    def __init__(self, http: httpx.AsyncClient, origin: Origin | None = None) -> None:
        place = {"server": origin.server, "channel": origin.channel} if origin else {}
        self._http = http
        self._headers = {f"Railbird-{name}": str(value) for name, value in place.items() if value}
        if origin and origin.roles:
            self._headers["Railbird-roles"] = ",".join(map(str, origin.roles))

    def asked_in(self, origin: Origin) -> "CoachClient":
        """A client whose requests say where in Discord they were made, so that the server's rules apply to them."""
        return CoachClient(self._http, origin)

    @staticmethod
    def connect(url: str, token: str | None, transport: httpx.AsyncBaseTransport | None = None) -> httpx.AsyncClient:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        timeout = httpx.Timeout(600, connect=5)  # The largest upload takes minutes to read.
        return httpx.AsyncClient(
            base_url=url, headers=headers, timeout=timeout, limits=CONNECTIONS, transport=transport
        )

    async def command(self, player: str, command: str, table: int | None = None, about: str | None = None) -> Screen:
        """Run a command from coach/api/commands.py.

        `table` says which table to play at or quit, if not the one last played. `about` is the words typed with the
        command.
        """
        _require_short(about)
        given = {name: value for name, value in {"table": table, "about": about}.items() if value}
        return await self._post(player, f"{command}?{httpx.QueryParams(given)}")

    async def choose(self, player: str, choice_id: str, answer: str | None = None) -> Screen:
        _require_short(answer)
        return await self._post(player, "choose", Chosen(id=choice_id, answer=answer))

    async def say(self, player: str, text: str) -> Screen:
        if len(text) > MAX_MESSAGE:
            raise Refusal(f"A message can have up to {MAX_MESSAGE:,} characters. Send a longer history as a file.")
        return await self._post(player, "say", Said(text=text.encode(errors="replace").decode()))

    async def review(
        self,
        player: str,
        files: list[Upload],
        hero: str | None = None,
        prizes: str | None = None,
        accept_draft: bool = False,
        against: str | None = None,
    ) -> Screen:
        _require_short(prizes)
        _require_short(against)
        if sum(len(file.content) for file in files) > MAX_UPLOAD_BYTES:
            raise Refusal(TOO_LARGE)
        if len(files) > MAX_UPLOADS:
            raise Refusal(f"One review takes up to {MAX_UPLOADS} files.")
        request = ReviewRequest(
            files=files, hero=hero and hero[:100], prizes=prizes, accept_draft=accept_draft, against=against
        )
        return await self._post(player, "review", request)

    async def chart(self, player: str, request: ChartRequest) -> Screen:
        return await self._post(player, "chart", request)

    async def reminders(self) -> list[Reminder]:
        """Lease the reminders that are due. Each is handed out again until its `sent` or `stop` is chosen."""
        return (await self._request(Reminders, "/v1/reminders?leased=true", None)).due

    async def change_rules(self, server: int, change: RulesChange) -> ServerRules:
        return await self._request(ServerRules, f"/v1/servers/{server}", change)

    async def change_schedule(self, server: int, change: ScheduleChange) -> Schedule:
        return await self._request(Schedule, f"/v1/servers/{server}/schedule", change)

    async def claim_posts(self, post: str | None = None, channel: int | None = None) -> list[Post]:
        """Claim some of the posts that are due, or only `post`. `channel` is where that goes if it has no place yet."""
        return (await self._request(Posts, "/v1/posts", PostsWanted(id=post, channel=channel))).due

    async def report_post(self, post: str, delivery: Delivery) -> None:
        await self._send("POST", f"/v1/posts/{post}", delivery)

    async def check(self) -> None:
        """Raise Refusal unless the coach is ready and accepts our token."""
        for path in ("/readyz", "/metrics"):
            await self._send("GET", path, None)

    async def polished(self, player: str, screen: Screen) -> Screen | None:
        """The screen with its drafts reworded by Claude, or None if nothing changed. It never raises Refusal."""

        async def reworded(section: Section) -> Section:
            with suppress(Refusal):
                if section.draft:
                    sent = section.model_copy(update={"picture": None})
                    answer = await self._request(Section, f"/v1/players/{player}/polish", sent)
                    return section.model_copy(update={"lines": answer.lines})
            return section

        sections = await asyncio.gather(*map(reworded, screen.sections))
        return None if sections == screen.sections else screen.model_copy(update={"sections": sections})

    async def _post(self, player: str, route: str, body: Wire | None = None) -> Screen:
        return await self._request(Screen, f"/v1/players/{player}/{route}", body)

    async def _request(self, kind: type[Answer], path: str, body: Wire | None) -> Answer:
        try:
            return kind.model_validate_json(await self._send("POST", path, body))
        except ValidationError as error:
            raise Unavailable(_NO_ANSWER) from error

    async def _send(self, method: str, path: str, body: Wire | None) -> bytes:
        content = json.dumps(body.model_dump(mode="json")) if body else None
        headers = {"Content-Type": "application/json"}
        try:
            response = await self._http.request(method, path, content=content, headers=headers | self._headers)
            if response.is_success:
                return response.content
            kind = Unavailable if response.status_code in (429, 503) else Refusal
            raise kind(Problem.model_validate_json(response.content).detail)
        except (httpx.HTTPError, ValidationError) as error:
            raise Unavailable(_NO_ANSWER) from error


def _require_short(typed: str | None) -> None:
    if typed and len(typed) > MAX_ANSWER:
        raise Refusal(f"An answer can have up to {MAX_ANSWER} characters.")
