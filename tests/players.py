"""A player as the coach's tests need one: reads screens and presses buttons, through the API."""

from dataclasses import replace

from coach.api.wire import Upload
from coach.features.dealing.deal import LiveHand
from coach.features.dealing.table_config import TableConfig, load_table_config, save_table_config
from coach.features.table.commit import commit
from coach.features.table.store import load_table
from coach.platform.settings import PlayerLimits
from engine.rules.cards import parse_cards, shuffled
from engine.rules.hand import Hand
from engine.rules.notation import read_action, write_hand


def text_of(screen):
    parts = [screen.title]
    for section in screen.sections:
        parts += [section.heading, *(f"{line.label} {line.text}".strip() for line in section.lines)]
    return "\n".join(parts)


def choice(screen, *starts):
    """The first choice whose label starts in one of these ways, by the order of the ways."""
    return next((each for start in starts for each in screen.choices if each.label.startswith(start)), None)


class Player:
    def __init__(self, name, client, coach):
        self.name, self.client, self.coach = name, client, coach

    async def command(self, command, table=None, about=None):
        return await self.client.command(self.name, command, table, about)

    async def say(self, text):
        return await self.settle(await self.client.say(self.name, text))

    async def numbers(self):
        """The page of figures behind /stats."""
        return await self.tap(await self.command("stats"), "All the numbers")

    async def arrange(self, **changes):
        async with self.coach.database.transaction() as connection:
            await load_table_config(connection, self.name)
            await save_table_config(connection, self.name, TableConfig(**changes))

    async def review(self, *contents, hero=None, against=None):
        files = [Upload(name=f"file{number}", content=text.encode()) for number, text in enumerate(contents)]
        return await self.client.review(self.name, files, hero, against=against)

    async def tap(self, screen, *starts, answer=None):
        return await self.client.choose(self.name, choice(screen, *starts).id, answer)

    async def taps(self, screen, *steps):
        """Presses several choices in turn. A step is the start of a label, and then perhaps `=` and a typed answer."""
        for step in steps:
            start, _, answer = step.partition("=")
            assert choice(screen, start), (start, text_of(screen), [each.label for each in screen.choices])
            screen = await self.settle(await self.tap(screen, start, answer=answer or None))
        return screen

    async def settle(self, screen):
        while screen.follow:
            screen = await self.client.choose(self.name, screen.follow)
        return screen

    async def table(self, number=None):
        return await load_table(self.coach.redis, self.name, number)

    async def deal(self, actions, cards):
        """Put a hand on a new table that stops on the player's turn, with those cards."""
        await self.command("play")
        table, held = await self.table(), parse_cards(cards)
        deck = [card for card in shuffled(0) if card not in held]
        deck[5 + 2 * table.deal.hero : 5 + 2 * table.deal.hero] = held
        hand = Hand.deal(table.deal.hand.setup, tuple(deck))
        for word in actions.split():
            hand = hand.act(read_action(word, hand.betting))
        deal = LiveHand(**table.deal.model_dump() | {"line": write_hand(hand), "seconds": (1,) * len(hand.moves)})
        await commit(self.coach, self.name, table, table.model_copy(update={"deal": deal}))
        return await self.settle(await self.command("play"))

    async def call_until(self, wanted):
        """Check and call, hand after hand, until the live hand is as wanted."""
        screen = await self.command("play")
        for _ in range(200):
            if wanted((await self.table()).deal.hand):
                return screen
            screen = await self.tap(screen, "Check", "Call", "Next hand")
        raise AssertionError("No such hand came.")

    async def count(self, rows):
        async with self.coach.database.transaction() as connection:
            return await connection.fetchval(f"SELECT count(*) FROM {rows}")


def without_a_rate_limit(coach):
    """A script taps faster than a player may."""
    return replace(coach, limits=PlayerLimits(player_requests_a_minute=100_000))
