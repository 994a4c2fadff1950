"""Keeps drafts in Redis. Each step is saved under a hash of its content, so a double tap changes nothing twice."""

from dataclasses import dataclass
from datetime import timedelta

from pydantic import BaseModel, ConfigDict, ValidationError

from coach.api.wire import Refusal
from coach.features.context import Coach
from coach.histories.draft import MOST_PLAYS, Draft
from coach.platform.caches import DRAFTS
from coach.platform.ids import content_id

_OPEN_FOR = timedelta(hours=1)
"""How long after a draft was shown a typed correction is taken to be about it."""


class Step(BaseModel):
    """A draft at one moment, with what the builder needs to know about it."""

    model_config = ConfigDict(frozen=True)

    draft: Draft
    entering: bool = False
    """Whether the player is adding actions, and so is asked for the next until the hand ends."""
    replaces: str | None = None
    """The id of the typed hand that this one corrects."""
    corrects: str | None = None
    """The id of the site's hand that this one is a corrected copy of."""
    prizes: str | None = None
    """A tournament's prizes, as a player types them."""
    against: str | None = None
    """The opponent model that the player asked for, as they typed it."""
    previous: str | None = None
    """The token of the step before the last edit."""


@dataclass(frozen=True, slots=True)
class Saved:
    token: str
    step: Step

    @property
    def draft(self) -> Draft:
        return self.step.draft

    def edited(self, draft: Draft, *, entering: bool | None = None) -> Step:
        entering = self.step.entering if entering is None else entering
        return self.step.model_copy(update={"draft": draft, "entering": entering, "previous": self.token})


async def save(coach: Coach, player: str, step: Step) -> Saved:
    """Saves a step, and makes it the player's open draft."""
    try:
        step = Step.model_validate_json(step.model_dump_json())  # An edit copies a draft without checking its limits.
    except ValidationError:
        raise Refusal(f"A hand can have {MOST_PLAYS} actions, and amounts from 0.01 to a billion.") from None
    text = step.model_dump_json(exclude_defaults=True)
    token = content_id(text)[:16]
    async with coach.database.transaction():  # It is refused if the player has been forgotten meanwhile.
        await DRAFTS.put(coach.redis, player, _key(player, token), text)
        await coach.redis.set(_key(player, "open"), token, ex=_OPEN_FOR)
    return Saved(token, step)


async def load(coach: Coach, player: str, token: str) -> Saved:
    if not (stored := await coach.redis.get(_key(player, token))):
        raise Refusal("That draft has expired. Send the hand again, or enter it with /build.")
    return Saved(token, Step.model_validate_json(stored))


async def open_draft(coach: Coach, player: str) -> Saved | None:
    """The draft that the player was last shown, unless that was long ago or they have had a review since."""
    token = await coach.redis.get(_key(player, "open"))
    stored = token and await coach.redis.get(_key(player, str(token)))
    return Saved(str(token), Step.model_validate_json(stored)) if stored else None


async def close_draft(coach: Coach, player: str) -> None:
    """Notes that the player has moved on from their open draft. Its buttons still work."""
    await coach.redis.delete(_key(player, "open"))


def _key(player: str, token: str) -> str:
    return f"draft:{player}:{token}"
