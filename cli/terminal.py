"""The terminal front end: the coach's screens, with numbered choices and messages read from standard input."""

import asyncio
import getpass
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from cli.backend import with_client
from cli.console import complain, err, out, print_screen, report, styled
from cli.keyboard import Keyboard
from coach.api.client import CoachClient
from coach.api.wire import QUESTIONS, Choice, Download, Expiry, Refusal, Screen
from coach.platform.settings import Settings

_Typed = tuple[str, str | None] | str
"""A choice's id with the answer to its question, or else a message to the coach."""


def run_command(command: str, table: int | None, about: str) -> None:
    run_screens(lambda coach, player: coach.command(player, command, table, about))


def run_message(text: str, *, as_json: bool) -> None:
    if not as_json:
        run_screens(lambda coach, player: coach.say(player, text))
        return

    async def run(coach: CoachClient) -> None:
        screen = await coach.say(_player(), text)
        while screen.follow:
            screen = await coach.choose(_player(), screen.follow)
        print(screen.model_dump_json())

    with_client(Settings(), run)


def run_screens(begin: Callable[[CoachClient, str], Awaitable[Screen]]) -> None:
    """Show screens and take choices and messages, until a screen has no choice or the input ends."""

    async def run(coach: CoachClient) -> None:
        player, keyboard = _player(), Keyboard()
        screen = await _complete(coach, player, begin(coach, player))
        standing = None if screen.aside else screen
        print_screen(screen)
        while screen.choices and (typed := await _while_polishing(coach, player, screen, keyboard)):
            request = coach.say(player, typed) if isinstance(typed, str) else coach.choose(player, *typed)
            try:
                screen = await _complete(coach, player, request)
            except Refusal as refusal:
                complain(str(refusal))
            else:
                standing = standing if screen.aside else screen
                screen = _beside(standing, screen) if standing and screen.aside else screen
                print_screen(screen)

    with_client(Settings(), run)


def _beside(standing: Screen, aside: Screen) -> Screen:
    """An aside with the earlier screen's clock and choices. Those keep their numbers, and its own come after them."""
    ids, labels = {each.id for each in standing.choices}, {each.label for each in standing.choices}
    own = [each for each in aside.choices if each.id not in ids and each.label not in labels]
    return aside.model_copy(update={"choices": [*standing.choices, *own], "expiry": standing.expiry})


def _player() -> str:
    name = ""
    with suppress(KeyError, OSError):  # A container's user may have no name.
        name = getpass.getuser()
    return "terminal:" + (re.sub(r"[^A-Za-z0-9_.-]", "_", name)[:64] or "player")


async def _complete(coach: CoachClient, player: str, request: Awaitable[Screen]) -> Screen:
    """Await a screen and all that follow it, and return the last, since a terminal can't edit what it has printed."""
    with err.status("Thinking…") as status:
        screen = await request
        if screen.notice:
            complain(screen.notice)
        for download in screen.downloads:
            _save(download)
        if screen.stop:
            status.stop()
            print_screen(screen.model_copy(update={"choices": []}))
            report("Ctrl-C stops it. Send the same hands again to carry on from there.")
            status.start()
        shown = {section.heading for section in screen.sections}
        try:
            while screen.follow:
                status.update(styled(screen.title if screen.title.endswith("…") else "Pricing…"))
                screen = await coach.choose(player, screen.follow)
                # A long job's results are printed as they come, each heading once.
                if screen.stop and (new := [each for each in screen.sections if each.heading not in shown]):
                    shown.update(each.heading for each in new)
                    status.stop()
                    print_screen(screen.model_copy(update={"sections": new, "choices": []}))
                    status.start()
        except asyncio.CancelledError:
            if screen.stop:
                status.stop()
                print_screen((await coach.choose(player, screen.stop)).model_copy(update={"choices": []}))
            raise
    return screen


def _save(download: Download) -> None:
    """Save a download in the current folder. If its name is taken, a number is added."""
    name = Path(Path(download.name).name)
    numbered = (name.with_stem(f"{name.stem}-{number}") for number in count(2))
    path = next(path for path in chain([name], numbered) if not path.exists())
    try:
        path.write_bytes(download.content)
    except OSError as error:
        raise Refusal(f"Can't save {path} in this folder: {error.strerror}.") from error
    out.print(styled(f"Saved {path}"))


async def _while_polishing(coach: CoachClient, player: str, screen: Screen, keyboard: Keyboard) -> _Typed | None:
    """Wait for the player's choice. If Claude's paragraph comes first, print it below the screen."""

    async def add_better_words() -> None:
        better = await coach.polished(player, screen) or screen
        for old, new in zip(screen.sections, better.sections, strict=True):
            if old != new and new.heading and new.prose:
                out.print(styled(f"\nIn other words: {new.prose.text}", "italic"), "\n> ", end="", soft_wrap=True)

    polishing = asyncio.create_task(add_better_words())
    try:
        return await _pick_in_time(screen, keyboard)
    finally:
        polishing.cancel()


async def _pick_in_time(screen: Screen, keyboard: Keyboard) -> _Typed | None:
    if screen.expiry is None:
        return await _pick(screen, keyboard)
    try:
        async with asyncio.timeout(max(screen.expiry.seconds_left, 1)):
            return await _pick(screen, keyboard, screen.expiry)
    except TimeoutError:
        out.print()
        return screen.expiry.id, None


async def _pick(screen: Screen, keyboard: Keyboard, clock: Expiry | None = None) -> _Typed | None:
    """Ask for a choice or a message. Returns None if the player leaves."""
    while (typed := await keyboard.read("> ", clock)) is not None:
        if not (choice := _named(typed, screen.choices)):
            if _is_a_message(typed, screen.choices):
                return typed
            complain(f"Type a number from 1 to {len(screen.choices)}, a question, or q to leave.")
        elif not choice.asks:
            return choice.id, None
        else:
            question = QUESTIONS[choice.asks]
            answer = await keyboard.read(f"{question.prompt} (such as {question.example}): ", clock)
            if answer is None or answer.endswith("?"):  # A question for the coach, in place of an answer.
                return answer
            return choice.id, answer
    return None


def _named(typed: str, choices: list[Choice]) -> Choice | None:
    """The choice that the player typed: by its number, or by the start of its label if only one label starts so."""
    if number := re.fullmatch(r"\[?([0-9]{1,3})[].)]?", typed):
        return choices[int(number[1]) - 1] if 1 <= int(number[1]) <= len(choices) else None
    matches = [choice for choice in choices if typed and choice.label.lower().startswith(typed.lower())]
    return matches[0] if len(matches) == 1 else None


def _is_a_message(typed: str, choices: list[Choice]) -> bool:
    """It isn't if it has no letter, or if it is the start of several labels."""
    return any(map(str.isalpha, typed)) and not any(each.label.lower().startswith(typed.lower()) for each in choices)
