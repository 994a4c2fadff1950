"""A player in a server who presses every kind of button, and checks after each who can see what."""

import json
import re
from collections import Counter, deque

from bot.buttons import Button
from coach.api.wire import QUESTIONS
from tests.bot.harness import buttons, text
from tests.tour import NAMED

POLISHED = "Look: "
"""How the stand-in for Claude starts its replies."""
_POSTING = ("c.poll.", "c.share.")
"""The buttons that are meant to post in the channel."""


def narrow_kind(choice_id):
    """The id without its names and numbers."""
    return re.sub("[0-9]+", "#", NAMED.sub("#", choice_id))


class Crawl:
    """`seen` counts what was delivered in ephemeral messages, to show that the checks had something to check."""

    def __init__(self, world, kind_of, *, into_threads):
        self._world, self._kind_of, self._into_threads = world, kind_of, into_threads
        self._answers, self._waiting, self._last, self._public = [], deque(), [], world.seen_by_others()
        self.pressed, self.seen = set(), Counter()
        world.http.event_hooks["response"].append(self._overhear)

    async def _overhear(self, response):
        body = json.loads(await response.aread())
        self._answers.append((response.request.url.path.rpartition("/")[2], body))

    async def do(self, action, tapped=None):
        """Check what an action led to, and note the buttons that it showed."""
        self._answers.clear()
        before = self._state()
        result = await action
        if tapped:  # It may have been given the same screen again.
            del before[tapped.id]
        changed = [message for key, message in self._messages().items() if self._look(message) != before.get(key)]
        self._check(changed)
        for message in changed:
            if message.ephemeral or self._into_threads:
                self._note_buttons(message)
        return result

    async def press_all(self, *, erasing=False):
        """The button that erases the player is pressed only with `erasing`, and last."""
        while self._waiting or (erasing and self._last):
            message, button = self._waiting.popleft() if self._waiting else self._last.pop()
            answers = ["?", _first_example(button.asks)] if button.opens_a_form else [None]
            for answer in answers:
                [result] = await self.do(self._world.tap_ids(message, button.custom_id), message)
                if answer:
                    await self.do(self._world.member.submit_modal(result, {"answer": answer}), message)
                    self.seen["forms"] += 1

    def _note_buttons(self, message):
        found = (Button.parse(each.custom_id) for each in buttons(message))
        for button in (each for each in found if not each.choice_id.startswith(_POSTING)):
            if (kind := (message.ephemeral, self._kind_of(button.choice_id))) not in self.pressed:
                self.pressed.add(kind)
                (self._last if button.choice_id.startswith("x.forget") else self._waiting).append((message, button))

    def _check(self, changed):
        assert [each.id for each in self._world.seen_by_others()] == [each.id for each in self._public]
        shown = "\n".join(map(text, changed))
        files = {each.filename for message in changed for each in message.attachments}
        screens = [body for _, body in self._answers if "title" in body]
        polished = [body for route, body in self._answers if route == "polish" and POLISHED in str(body)]
        downloads = {each["name"] for screen in screens for each in screen["downloads"]}
        assert not (screens and screens[-1]["follow"]) and "Pricing" not in shown, shown
        assert shown.count(POLISHED) >= len(polished), shown
        assert downloads <= files
        drafts = [each for screen in screens[-1:] for each in screen["sections"] if each["draft"]]
        assert len(drafts) == sum(route == "polish" for route, _ in self._answers)
        if all(message.ephemeral for message in changed):
            refusals = [body for _, body in self._answers if "detail" in body]
            self.seen.update(
                verdicts=len(screens[1:]), polish=len(polished), downloads=len(downloads), refusals=len(refusals)
            )

    def _messages(self):
        world = self._world
        places = [world.channel, *world.channel.threads, world.dm]
        return {each.id: world.now(each) for place in places for each in place.history(viewer=world.user)}

    def _state(self):
        return {key: self._look(message) for key, message in self._messages().items()}

    @staticmethod
    def _look(message):
        return text(message), message.components


def _first_example(question):
    """One of the answers that the form itself suggests."""
    return {"size": "all-in", "zone": "Chicago", "topic": "river", "blinds": "1/2"}.get(
        question, QUESTIONS[question].example
    )
