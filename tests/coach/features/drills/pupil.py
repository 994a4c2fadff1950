"""A player who can look up a drill's answers."""

from coach.api.wire import Chosen
from coach.features.drills.puzzle import is_right
from coach.features.drills.questions import load_question
from coach.judge.case import baseline_bots
from coach.judge.judge import judge
from coach.platform.ids import content_id
from coach.record.details import HandDetails
from coach.record.hands import save_hands
from coach.record.stored_hand import StoredHand
from coach.record.verdicts import save_verdicts
from coach.service.routing import choose
from tests.players import Player


class Pupil(Player):
    async def choose(self, choice_id, answer=None):
        return await choose(self.coach, self.name, Chosen(id=choice_id, answer=answer))

    async def question(self, screen):
        _, kind, *parts = screen.choices[0].id.split(".")
        question_id = content_id("drill", self.name, parts[0], int(parts[1])) if kind == "answer" else parts[0]
        async with self.coach.database.transaction() as connection:
            return await load_question(connection, self.name, question_id)

    async def answer(self, screen, right=True):
        puzzle = (await self.question(screen)).puzzle
        action = next(each.taken for each in puzzle.verdicts if is_right(each) == right)
        return await self.choose(screen.choices[puzzle.plays.index(action)].id)

    async def drill(self, screen, spots, knows=lambda question: True):
        """Gives the questions, and the screen after the last."""
        asked = []
        for _ in range(spots):
            asked.append(await self.question(screen))
            screen = await self.choose((await self.answer(screen, knows(asked[-1]))).choices[0].id)
            if screen.choices[0].label == "Another round":
                screen = await self.choose(screen.choices[0].id)
        return asked, screen

    async def daily(self, knows=lambda question: True):
        return await self.drill(await self.choose("go.drill"), 5, knows)

    async def played(self, hand, number=0, source="play"):
        """File a hand whose last action was the player's."""
        seat, names = hand.moves[-1].seat, ["Bot"] * hand.setup.seats
        about = {"opponents": str(baseline_bots(len(names))), "names": names, "seconds": [1] * 20, "timeouts": []}
        stored = StoredHand(
            id=content_id(self.name, hand, number), source=source, hand=hand, seat=seat, details=HandDetails(**about)
        )
        async with self.coach.database.transaction() as connection:
            await save_hands(connection, self.name, [stored], self.coach.now())
            await save_verdicts(connection, self.name, stored, [judge(*each) for each in stored.decisions])

    async def value(self, query, *arguments):
        async with self.coach.database.transaction() as connection:
            return await connection.fetchval(query, *arguments)
