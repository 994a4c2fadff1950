"""Replays a hand from any of its decisions, against bots and with new cards. It is practice, and is not recorded.

Each step is kept in Redis under a hash of its content, so a double tap or an old button leads where it led before.
"""

import random
import secrets

from pydantic import BaseModel

from coach.api.wire import Choice, Line, Refusal, Screen, Section
from coach.api.words import listed
from coach.explain.explain import PRICING, explain
from coach.explain.result import result_section
from coach.explain.story import you_are
from coach.features.browser.handlers import offering_my_range
from coach.features.context import Coach
from coach.features.dealing.deal import LiveHand
from coach.features.dealing.scene import spot_scene
from coach.features.dealing.sizes import action_choices
from coach.features.preferences import preferences_of, reading_level
from coach.features.study.choices import ActInReplay, ShowReplay, ShowWhyInReplay, StartReplay
from coach.features.study.decision import StudiedDecision
from coach.features.study.feedback import verdict_section
from coach.grading.scheduler import Priority
from coach.judge.case import Bots
from coach.platform.caches import REPLAYS
from coach.platform.ids import content_id
from engine.bots.character import Character, Skill
from engine.rules.betting import Action
from engine.rules.hand import Spot
from engine.rules.notation import write_hand
from engine.rules.redeal import redealt

_STAND_IN = Character("tag", Skill.ULTRA)


class _Step(BaseModel):
    deal: LiveHand
    first_move: int
    seed: int
    note: str
    exits: list[Choice]

    @property
    def title(self) -> str:
        hand, hero = self.deal.hand, self.deal.hero
        return f"Replay · {you_are(hand.setup, hero, hand.holes[hero] or ())}"

    @property
    def last_decision(self) -> tuple[Spot, Action] | None:
        """The latest decision that the player has made in this replay."""
        decisions = self.deal.hand.decisions(self.deal.hero, self.first_move)
        made = [(spot, action) for spot, action in decisions if action]
        return made[-1] if made else None


async def begin(coach: Coach, player: str, decision: StudiedDecision, type_key: str | None) -> Screen:
    """Redeals the hidden cards and shows the decision. `type_key` replaces the main opponent with that type."""
    spot, bots = decision.spot, _bots(decision, type_key)
    seed = secrets.randbits(62) if coach.seed is None else coach.seed
    hand = await coach.scheduler.quick(redealt, spot, bots.policy.weights(spot.situation), random.Random(seed))
    line, times = write_hand(hand), (0.0,) * len(hand.moves)
    deal = LiveHand(id="", number=0, hero=spot.seat, line=line, opponents=str(bots), seconds=times)
    seats = [
        f"{hand.setup.positions[seat]} is {each.type.a_name}"
        for seat in hand.betting.live
        if (each := bots.characters[seat]) and seat in bots.known
    ]
    note = "Their cards are drawn afresh from their ranges, and so is the rest of the board. This isn't in your stats."
    again = StartReplay(*decision.place, type_key).button("Deal it again")
    step = _Step(
        deal=deal,
        first_move=len(hand.moves),
        seed=seed,
        note=f"{listed(seats)}. {note}" if seats else note,
        exits=[again, decision.back.button("Back")],
    )
    return await _screen(coach, player, step, wait=False)


async def act(coach: Coach, player: str, choice: ActInReplay) -> Screen:
    step = await _load(coach, player, choice.token)
    deal = step.deal.after(choice.legal_action(step.deal.hand.betting), 0)
    key = f"replay:{content_id(choice.token, deal.line)}"
    deal = await coach.scheduler.run(lambda: deal.played_on(step.seed, patient=True), Priority.TABLE, key=key)
    return await _screen(coach, player, step.model_copy(update={"deal": deal}), wait=False)


async def show(coach: Coach, player: str, choice: ShowReplay) -> Screen:
    return await _screen(coach, player, await _load(coach, player, choice.token), wait=True)


async def why(coach: Coach, player: str, choice: ShowWhyInReplay) -> Screen:
    step = await _load(coach, player, choice.token)
    if not (last := step.last_decision):
        return await _screen(coach, player, step, wait=False)
    verdict = await coach.verdicts.on(*last, step.deal.bots)
    leave = step.exits[-1].model_copy(update={"label": "Leave the replay"})
    screen = Screen(
        title=step.title,
        sections=[explain(last[0], verdict, await reading_level(coach, player))],
        choices=[ShowReplay(choice.token).button("Back", primary=True), leave],
    )
    return await offering_my_range(coach, player, screen, last[0], verdict, step.deal.bots)


async def hand_in(coach: Coach, player: str, token: str) -> tuple[LiveHand, int]:
    """A replay's hand so far, and the index of its first replayed move."""
    step = await _load(coach, player, token)
    return step.deal, step.first_move


def _bots(decision: StudiedDecision, type_key: str | None) -> Bots:
    """Returns the same bots for a hand played here.

    A reviewed hand that is graded against the solver gets the types that the file's stats suggest.
    """
    stored, hero = decision.stored, decision.spot.seat
    others = tuple(seat for seat in range(stored.hand.setup.seats) if seat != hero)
    nearest_types = {seat: stored.details.likenesses.get(seat) for seat in others}
    seated = {seat: Character(each.key) if each else _STAND_IN for seat, each in nearest_types.items()}
    bots = stored.bots or Bots(tuple(map(seated.get, range(len(others) + 1))), known=others)
    characters, known = list(bots.characters), set(bots.known)
    if type_key is not None:
        characters[decision.villain] = Character(type_key)
        known.add(decision.villain)
    return Bots(tuple(characters), known=tuple(sorted(known)), node_lock=bots.node_lock, stated=bots.stated)


async def _load(coach: Coach, player: str, token: str) -> _Step:
    if not (stored := await coach.redis.get(_key(player, token))):
        raise Refusal("That replay has expired. Open the hand, and try it again from there.")
    return _Step.model_validate_json(stored)


async def _screen(coach: Coach, player: str, step: _Step, *, wait: bool) -> Screen:
    """Saves the step and shows it with the verdict on the previous decision, which follows later if it isn't ready."""
    token, deal, hand = content_id(step.model_dump_json()), step.deal, step.deal.hand
    async with coach.database.transaction():  # It is refused if the player has been forgotten meanwhile.
        await REPLAYS.put(coach.redis, player, _key(player, token), step.model_dump_json())
    preferences, follow = await preferences_of(coach, player), None
    if hand.over:
        table, choices = await coach.scheduler.quick(result_section, hand, deal.hero, ()), [*step.exits]
    else:
        table = await coach.scheduler.quick(spot_scene, hand.spot(), preferences.telling)
        choices = action_choices(hand.spot(), lambda word: ActInReplay(token, action=word), any_size=True)
    if last := step.last_decision:
        verdict = await (coach.verdicts.on if wait else coach.verdicts.cached)(*last, deal.bots)
        below = verdict_section(last[0], verdict, preferences) if verdict else PRICING
        follow = None if verdict else ShowReplay(token).id
        choices.append(ShowWhyInReplay(token).button("Why?"))
    else:
        below = Section(lines=[Line(text=step.note, quiet=True)])
        choices.append(step.exits[-1])
    return Screen(title=step.title, sections=[table, below], choices=choices, follow=follow)


def _key(player: str, token: str) -> str:
    return f"replay:{player}:{token}"
