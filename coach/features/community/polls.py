"""Posting a poll, and voting in one or in a spot of the day. No vote is told to anyone else before it closes."""

from dataclasses import replace
from datetime import timedelta

from coach.api.wire import Line, Refusal, Screen, Section
from coach.api.words import counted
from coach.explain.explain import explain
from coach.explain.story import label
from coach.features.community.choices import ExplainPoll, PostPoll
from coach.features.community.poll_screens import best_option, poll_content, split_lines, what_happened
from coach.features.community.poll_store import Poll, add_poll, add_vote, count_votes, load_poll, settle, vote_of
from coach.features.community.posts import StoredPost, add_post, asking_server, load_post, note_change, require_server
from coach.features.community.schedules import load_schedule
from coach.features.context import Coach
from coach.features.conversation.last_shown import subject_behind
from coach.features.preferences import reading_level
from coach.features.study.choices import Vote
from coach.features.study.polls import save_pick
from coach.platform.ids import content_id
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR
from coach.record.hands import add_player

_AN_HOUR = 10
_LAST_PICK = "SELECT id FROM polls WHERE player_id = $1 AND options IS NULL ORDER BY picked_at DESC LIMIT 1"
_ENDED = """
    SELECT count(*) FROM posts
    WHERE player_id = $1 AND subject = $2 AND server_id IS NOT DISTINCT FROM $3 AND (closed OR closes_at <= $4)
"""


async def post_last_pick(coach: Coach, player: str) -> Screen:
    async with coach.database.transaction() as connection:
        pick_id = await connection.fetchval(_LAST_PICK, player)
    if pick_id is None:
        raise Refusal("Pick a hand first: under any verdict, press Why?, More… and Make a poll.")
    return await _post(coach, player, pick_id)


async def post_decision(coach: Coach, player: str, choice: PostPoll) -> Screen:
    require_server("A poll")
    subject = await subject_behind(coach, player, choice.verdict)
    return await _post(coach, player, await save_pick(coach, player, subject.decision))


async def _post(coach: Coach, player: str, pick_id: str) -> Screen:
    """Until a poll closes, posting that decision again in the same server gives the same poll."""
    await enforce_rate_limit(coach.redis, player, "polls", _AN_HOUR, HOUR)
    server, now = asking_server(), coach.now()
    async with coach.database.transaction() as connection:
        post = StoredPost(
            id=content_id(pick_id, server, await connection.fetchval(_ENDED, player, pick_id, server, now)),
            kind="poll",
            server_id=server,
            player_id=player,
            subject=pick_id,
            created_at=now,
            closes_at=now + timedelta(hours=(await load_schedule(connection, server)).poll_hours),
        )
        if await add_post(connection, post):
            await add_poll(connection, replace(await load_poll(connection, pick_id), id=post.id), player)
        post = await load_post(connection, post.id) or post
    content = await poll_content(coach, post)
    assert content
    return content.screen.model_copy(update={"post": post.id})


async def vote(coach: Coach, player: str, choice: Vote) -> Screen:
    """Records a player's first vote. A poll that was posted before polls had an end tells each voter at once."""
    async with coach.database.transaction() as connection:
        poll = await load_poll(connection, choice.poll_id)
        option, post = poll.option_for(choice.action), await load_post(connection, poll.id, locked=True)
        is_open, first = post is not None and not post.is_over(coach.now()), False
        if is_open or post is None:
            await add_player(connection, player)
            first = await add_vote(connection, poll, player, option)
        if is_open and first:
            await note_change(connection, poll.id, coach.now())
        own = await vote_of(connection, poll, player)
    if post is None:
        return await _told_at_once(coach, player, poll)
    if not is_open:
        return await why(coach, player, ExplainPoll(poll.id))
    assert own
    lines = [Line(text="It stays private. Reveal:", at=post.closes_at)]
    if own != option:
        lines.append(Line(text="You had voted already, and only the first vote counts.", quiet=True))
    title = f"Your vote: {label(own, poll.spot.betting).lower()}"
    return Screen(title=title, sections=[Section(lines=lines)], post=poll.id)


async def why(coach: Coach, player: str, choice: ExplainPoll) -> Screen:
    """Grades the player's own vote or, if they cast none, explains the answer."""
    async with coach.database.transaction() as connection:
        poll, post = await load_poll(connection, choice.poll_id), await load_post(connection, choice.poll_id)
        own = await vote_of(connection, poll, player)
    if not (post and post.is_over(coach.now())):
        raise Refusal("That poll is still open, so its answer has to wait.")
    verdicts = await settle(coach, poll)
    section = explain(poll.spot, verdicts[own or best_option(verdicts)], await reading_level(coach, player))
    title = f"Your vote: {label(own, poll.spot.betting).lower()}" if own else "Voting has closed"
    return Screen(title=title, sections=[section, *what_happened(poll)])


async def _told_at_once(coach: Coach, player: str, poll: Poll) -> Screen:
    async with coach.database.transaction() as connection:
        own, votes = await vote_of(connection, poll, player), await count_votes(connection, poll)
    assert own
    return Screen(
        title=f"Your vote: {label(own, poll.spot.betting).lower()}",
        sections=[
            explain(poll.spot, await coach.verdicts.on(poll.spot, own, None), await reading_level(coach, player)),
            Section(heading=f"{counted(votes.total(), 'vote')} so far", lines=split_lines(poll, votes, [])),
            *what_happened(poll),
        ],
    )
