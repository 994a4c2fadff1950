"""A player who has used everything: each kind of button that they are shown is pressed once."""

import re
from collections import deque
from contextlib import suppress

from coach.api.choices import Go, parse_choice
from coach.api.wire import Choice, Origin, Refusal
from coach.service import routing
from tests.pastes import phh
from tests.players import Player
from tests.sessions import all_folded, folded

KINDS = set(routing.CHOICE_HANDLERS)
"""Every class of choice that a feature handles."""
NAMED = re.compile(r"(?<=\.)[0-9a-f]{8,}(?=\.|$)")
"""What a choice's id names: a table, hand, review, upload, replay, question or poll."""
_ANSWERS = {"size": "all-in", "range": "QQ+", "zone": "Chicago", "topic": "rfi", "prizes": "65, 35", "risk": "0.5"}
_UNDOING = ("x.forget", "d.leave", "l.pause", "d.remind.off")


def class_of(choice_id):
    return type(parse_choice(choice_id))


def variant_of(choice_id):
    """Tells apart the buttons that are worth pressing separately: by class, question asked and fields left out."""
    choice = parse_choice(choice_id)
    if isinstance(choice, Go):
        return choice
    return type(choice), choice.asks, tuple(value is None for value in vars(choice).values())


async def tour(player):
    """Presses one button of each variant that the player comes across, and returns those pressed."""
    pressed = {}

    async def explore(screen, player=player):
        screens = deque([screen])
        while screens:
            screen = screens.popleft()
            later = [Choice(id=each, label="") for each in (screen.follow, screen.stop) if each]
            for choice in [*screen.choices, *later]:
                if variant_of(choice.id) not in pressed and not choice.id.startswith((*_UNDOING, "go.")):
                    pressed[variant_of(choice.id)] = choice
                    with suppress(Refusal):
                        answer = await player.client.choose(player.name, choice.id, _ANSWERS.get(choice.asks, "1"))
                        screens += [answer, await player.settle(answer)]

    await explore(await player.deal("f f r10000", "AsAh"))
    for paste in (folded(1, "As Ah"), all_folded(3, 1), phh("p2 cbr 1000", "p1 f", cards=("AsAh", "KsKh"))):
        await explore(started := await player.review(paste))
        await explore(await player.settle(started))
    for command in ("poll", "drill", "history", "leaks", "stats", "settings", "odds", "glossary", "icm", "forget"):
        await explore(await player.command(command))
    await explore(await player.command("leaderboard", about="5 Player"))
    for command in ("learn", "table", "tournament", "build"):
        await explore(await player.command(command))
    member = Player(player.name, player.client.asked_in(Origin(server=5)), player.coach)
    await explore(await member.command("challenge"), member)
    await explore(await member.settle(await member.review(folded(1, "As Ah"))), member)
    return list(pressed.values())
