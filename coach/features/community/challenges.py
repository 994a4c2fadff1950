"""Starting a challenge and playing it. An entrant is shown a deal only once they have finished those before it."""

import secrets
from datetime import timedelta

from coach.api.wire import Line, Refusal, Screen, Section
from coach.explain.explain import PRICING
from coach.explain.story import holding, you_are
from coach.features.community.challenge_deals import as_stored, deal_challenge
from coach.features.community.challenge_scores import scores_of, standing_lines
from coach.features.community.challenge_screens import LUCK, invitation
from coach.features.community.challenge_store import Challenge, add_challenge, add_entry, load_challenge, save_progress
from coach.features.community.choices import (
    ActInChallenge,
    EndChallenge,
    EnterChallenge,
    ShowChallenge,
    ShowChallengeHand,
)
from coach.features.community.posts import StoredPost, add_post, note_change, require_server
from coach.features.context import Coach
from coach.features.dealing.deal import LiveHand
from coach.features.dealing.scene import end_scene, spot_scene
from coach.features.dealing.sizes import action_choices
from coach.features.drills.leaderboard import shown_name
from coach.features.preferences import preferences_of
from coach.features.study.decision import costliest, why_choice
from coach.features.study.feedback import verdict_section
from coach.grading.scheduler import Priority
from coach.judge.verdict import Verdict
from coach.platform.ids import content_id
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR
from coach.record.hands import add_player, save_hands
from coach.record.stored_hand import StoredHand

_OPEN_FOR = timedelta(hours=24)
_AN_HOUR, _MOST_ENTRANTS = 3, 25
_LATE = "That button was for an earlier moment, so nothing changed."
_OVER = "That challenge is over. Type /challenge to start another."


async def start(coach: Coach, player: str) -> Screen:
    """Deals a challenge, and returns its invitation. The player who starts it enters like anyone else."""
    server, now = require_server("A challenge"), coach.now()
    await enforce_rate_limit(coach.redis, player, "challenges", _AN_HOUR, HOUR)
    seed = secrets.randbits(63) if coach.seed is None else coach.seed
    deals = await coach.scheduler.run(lambda: deal_challenge(seed), Priority.TABLE, key=f"challenge:{seed}")
    post = StoredPost(
        id=secrets.token_hex(8), kind="challenge", server_id=server, created_at=now, closes_at=now + _OPEN_FOR
    )
    async with coach.database.transaction() as connection:
        await add_post(connection, post)
        await add_challenge(connection, post.id, seed, deals)
    return invitation(Challenge(post, seed, deals, {}))


async def enter(coach: Coach, player: str, choice: EnterChallenge) -> Screen:
    # /forget deletes an entry, so a hash of each entrant's id is kept apart for as long as a challenge can last.
    entered = f"entered:{content_id(choice.challenge_id, player)}"
    async with coach.database.transaction() as connection:
        challenge = await load_challenge(connection, choice.challenge_id, locked=True)
        if player not in challenge.entries:
            if challenge.post.is_over(coach.now()):
                raise Refusal(_OVER)
            if len(challenge.entries) >= _MOST_ENTRANTS:
                raise Refusal(f"That challenge has its {_MOST_ENTRANTS} players. Type /challenge to start another.")
            if await coach.redis.exists(entered):
                raise Refusal("You were in that challenge before you erased your data, and can enter only once.")
            await add_player(connection, player)
            await add_entry(connection, challenge, player, shown_name(choice.answer))
            await note_change(connection, challenge.id, coach.now())
    await coach.redis.set(entered, 1, ex=_OPEN_FOR, nx=True)
    return (await show(coach, player, ShowChallenge(challenge.id))).model_copy(update={"post": challenge.id})


async def show(coach: Coach, player: str, choice: ShowChallenge) -> Screen:
    challenge = await _load(coach, choice.challenge_id)
    if player not in challenge.entries and challenge.post.is_over(coach.now()):
        raise Refusal("You weren't in that challenge. Type /challenge to start another.")
    entry = challenge.entry_of(player)
    if entry.played == len(challenge.deals):
        return await _standings(coach, player, challenge)
    if challenge.post.is_over(coach.now()):
        raise Refusal("That challenge ended before you finished. The deals that you played are in /history.")
    return await _turn(coach, player, challenge, challenge.present_deal(entry))


async def act(coach: Coach, player: str, choice: ActInChallenge) -> Screen:
    challenge = await _load(coach, choice.challenge_id)
    entry = challenge.entry_of(player)
    deal = challenge.present_deal(entry) if choice.deal == entry.played < len(challenge.deals) else None
    if deal is None or choice.step != len(deal.hand.moves):
        return await _too_late(coach, player, choice)
    taken = deal.after(choice.legal_action(deal.hand.betting), 0)
    deal = await coach.scheduler.run(lambda: taken.played_on(challenge.seed, patient=True), Priority.TABLE)
    stored = as_stored(deal, challenge.id, challenge.hand_id(player, entry.played))
    finished = deal.hand.over and deal.number == len(challenge.deals)
    async with coach.database.transaction() as connection:
        challenge = await load_challenge(connection, challenge.id, locked=True)
        overtaken = challenge.entry_of(player) != entry
        if not overtaken:
            if challenge.post.is_over(coach.now()):
                raise Refusal(_OVER)
            await save_progress(connection, challenge, entry, deal)
            await save_hands(connection, player, [stored] if deal.hand.over else [], coach.now())
            if finished:
                await note_change(connection, challenge.id, coach.now())
    if overtaken:
        return await _too_late(coach, player, choice)
    if not deal.hand.over:
        return await _turn(coach, player, challenge, deal)
    screen = await _end_of_deal(coach, player, challenge, stored, None, entry.played + 1)
    return screen.model_copy(update={"post": challenge.id if finished else None})


async def show_hand(coach: Coach, player: str, choice: ShowChallengeHand) -> Screen:
    challenge = await _load(coach, choice.challenge_id)
    played = challenge.entry_of(player).played
    if choice.deal >= played:
        raise Refusal("You haven't finished that deal.")
    stored, verdicts = await coach.grader.graded(player, challenge.hand_id(player, choice.deal))
    return await _end_of_deal(coach, player, challenge, stored, verdicts, played)


async def end(coach: Coach, player: str, choice: EndChallenge) -> Screen:
    async with coach.database.transaction() as connection:
        challenge = await load_challenge(connection, choice.challenge_id, locked=True)
        challenge.entry_of(player)
        if not challenge.post.is_over(coach.now()):
            if not challenge.may_end_early:
                raise Refusal("Someone is still playing, so the result has to wait.")
            await note_change(connection, challenge.id, coach.now(), closing=True)
    return (await show(coach, player, ShowChallenge(challenge.id))).model_copy(update={"post": challenge.id})


async def _load(coach: Coach, challenge_id: str) -> Challenge:
    async with coach.database.transaction() as connection:
        return await load_challenge(connection, challenge_id)


async def _too_late(coach: Coach, player: str, choice: ActInChallenge) -> Screen:
    """Shows the deal that the button was for, as it now stands."""
    if choice.deal < (await _load(coach, choice.challenge_id)).entry_of(player).played:
        screen = await show_hand(coach, player, ShowChallengeHand(choice.challenge_id, choice.deal))
    else:
        screen = await show(coach, player, ShowChallenge(choice.challenge_id))
    return screen.model_copy(update={"notice": _LATE})


async def _turn(coach: Coach, player: str, challenge: Challenge, deal: LiveHand) -> Screen:
    spot, stored = deal.hand.spot(), as_stored(deal, challenge.id, "")
    coach.spawn(coach.verdicts.solve_ahead(spot))
    scene = await coach.scheduler.quick(spot_scene, spot, (await preferences_of(coach, player)).telling, stored.live)
    place = challenge.id, deal.number - 1, len(deal.hand.moves)
    choices = action_choices(spot, lambda word: ActInChallenge(*place, action=word), any_size=True)
    return Screen(title=_title(challenge, stored), sections=[scene], choices=choices)


async def _end_of_deal(
    coach: Coach, player: str, challenge: Challenge, stored: StoredHand, verdicts: list[Verdict] | None, played: int
) -> Screen:
    """Shows a finished deal with the verdict on its costliest decision. `verdicts` is None while they are pending."""
    assert stored.seat is not None and stored.live
    preferences, deals = await preferences_of(coach, player), len(challenge.deals)
    here = ShowChallengeHand(challenge.id, stored.details.number - 1)
    scene = await coach.scheduler.quick(
        end_scene, stored.hand, stored.seat, verdicts or (), preferences.telling, stored.live
    )
    choices = [ShowChallenge(challenge.id).button("Next deal" if played < deals else "Standings", primary=True)]
    verdict = PRICING
    if verdicts:
        worst = costliest(verdicts)
        verdict = verdict_section(stored.decisions[worst][0], verdicts[worst], preferences)
        choices.append(why_choice(stored.id, worst, here))
    return Screen(
        title=_title(challenge, stored),
        sections=[scene, verdict],
        choices=choices,
        follow=None if verdicts else here.id,
    )


async def _standings(coach: Coach, player: str, challenge: Challenge) -> Screen:
    """For an entrant who has finished, and so has no deal left to be spoilt."""
    scores, over = await scores_of(coach, challenge), challenge.post.is_over(coach.now())
    lines = standing_lines(scores, player)
    if not over:
        lines.append(Line(text="Ends:", at=challenge.post.closes_at))
    own = next(score for score in scores if score.player == player)
    choices = [
        ShowChallengeHand(challenge.id, deal).in_menu(
            f"{deal + 1} · {holding(hand.decisions[0][0].cards)} · cost {own.costs_bb[deal]:.1f}", "Look at a deal"
        )
        for deal, hand in enumerate(own.hands)
    ]
    if challenge.may_end_early and not over:
        choices.append(EndChallenge(challenge.id).button("End it, and post the result", primary=True))
    title = "Challenge · the result" if over else "Challenge · the standings so far"
    return Screen(title=title, sections=[Section(lines=[*lines, LUCK])], choices=choices)


def _title(challenge: Challenge, stored: StoredHand) -> str:
    assert stored.seat is not None
    hero = you_are(stored.hand.setup, stored.seat, stored.hand.holes[stored.seat] or ())
    return f"Challenge, deal {stored.details.number} of {len(challenge.deals)} · {hero}"
