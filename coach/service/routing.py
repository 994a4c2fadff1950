"""Hands each command or choice to the feature that handles it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from coach.api.choices import AskingChoice, Go, parse_choice
from coach.api.commands import Command, generated_commands
from coach.api.wire import Chosen, Refusal, Screen
from coach.features import plan
from coach.features.account import routes as account
from coach.features.analyser import routes as analyser
from coach.features.browser import routes as browser
from coach.features.builder import routes as builder
from coach.features.community import routes as community
from coach.features.context import Coach
from coach.features.conversation import routes as conversation
from coach.features.course import routes as course
from coach.features.drills import routes as drills
from coach.features.progress import routes as progress
from coach.features.review import routes as review
from coach.features.routes import Routes
from coach.features.study import routes as study
from coach.features.table import routes as table
from coach.features.tools import routes as tools
from coach.features.tournaments import routes as tournaments

_FEATURES = (account, builder, conversation, course, drills, plan, progress, review, study, table, tools, tournaments)
ROUTES: list[Routes] = [feature.ROUTES for feature in (*_FEATURES, analyser, browser, community)]
_COMMANDS = {name: handler for routes in ROUTES for name, handler in routes.commands.items()}
_WITH_TEXT = {name: handler for routes in ROUTES for name, handler in routes.commands_with_text.items()}
_WITH_TABLE = {name: handler for routes in ROUTES for name, handler in routes.commands_with_table.items()}
CHOICE_HANDLERS = {route.kind: route.handler for routes in ROUTES for route in routes.choices}


def require_handlers(commands: Iterable[Command], features: Sequence[Routes]) -> None:
    """Raises unless the features bind a handler to each command, and to each kind of option that it declares."""
    for command in commands:
        needed = ["commands"]
        if command.text_options or command.sends_server:
            needed.append("commands_with_text")
        if command.takes_table:
            needed.append("commands_with_table")
        for field in needed:
            if not any(command.name in getattr(routes, field) for routes in features):
                raise LookupError(f"/{command.name} has no handler. Add one to `{field}` in its feature's routes.py.")


require_handlers(generated_commands(), ROUTES)  # On import, so that the service can't start with a handler missing.


async def run(coach: Coach, player: str, command: str, table: int | None = None, about: str = "") -> Screen:
    """Runs a command. `about` is the text typed with it. An option that the command doesn't take is ignored."""
    if table is not None and command in _WITH_TABLE:
        return await _WITH_TABLE[command](coach, player, table)
    if about.strip() and command in _WITH_TEXT:
        return await _WITH_TEXT[command](coach, player, about)
    return await _COMMANDS[command](coach, player)


def kind_of(choice_id: str) -> str:
    """Returns a choice's label in the request metric: its form up to the first field, such as `p.act`.

    The label says nothing about the player.
    """
    kind = type(parse_choice(choice_id))
    return re.split(r"[{\[]", kind.form)[0].rstrip(".") if kind in CHOICE_HANDLERS else "other"


async def choose(coach: Coach, player: str, chosen: Chosen) -> Screen:
    choice = parse_choice(chosen.id)
    if isinstance(choice, Go) and choice.command in _COMMANDS:
        return (await run(coach, player, choice.command)).model_copy(update={"fresh": True})
    if not (handler := CHOICE_HANDLERS.get(type(choice))):
        raise Refusal("Railbird doesn't know that choice.")
    if isinstance(choice, AskingChoice):
        choice = replace(choice, answer=chosen.answer or "")
    return await handler(coach, player, choice)
