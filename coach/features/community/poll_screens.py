"""What a channel sees of a poll or a spot of the day. Until it closes, that is the spot and the number of votes."""

from collections import Counter

from coach.api.wire import Line, Screen, Section
from coach.api.words import counted, percent
from coach.explain.judged import Judged, ReadingLevel
from coach.explain.reasons.catalogue import reasons_for
from coach.explain.remarks import poker_reasons
from coach.explain.story import holding, label, seat_name, street_lines, uncapitalised, you_are
from coach.explain.tournaments import terms_lines
from coach.features.community.choices import ExplainPoll
from coach.features.community.poll_store import Poll, count_votes, load_poll, settle
from coach.features.community.posts import Content, StoredPost
from coach.features.context import Coach
from coach.features.dealing.scene import Telling, spot_scene
from coach.features.drills.puzzle import is_right
from coach.features.study.choices import Vote
from coach.judge.verdict import Grade, Verdict
from engine.rules.betting import Action
from engine.rules.notation import write_action

FOR_A_CHANNEL = Telling(plain=False, action=True)
_BAR = 5


async def poll_content(coach: Coach, post: StoredPost) -> Content | None:
    """None for a poll that closed before anyone saw it."""
    async with coach.database.transaction() as connection:
        poll = await load_poll(connection, post.id)
        votes = await count_votes(connection, poll)
    if post.closed and post.unseen and not votes:
        return None
    spot, setup = poll.spot, poll.hand.setup
    lead = f"Spot of the day, {post.day.day} {post.day:%b}" if post.day else "What would you do?"
    scene = await coach.scheduler.quick(spot_scene, spot, FOR_A_CHANNEL, notes=terms_lines(setup))
    if not post.closed:
        title = f"{lead} · {you_are(setup, spot.seat, spot.cards)}"
        lines = [
            Line(text=f"{counted(votes.total(), 'vote')} so far. Reveal:", at=post.closes_at),
            Line(
                text="What is best against good players? Your vote is private, and your first one counts.", quiet=True
            ),
        ]
        choices = [Vote(poll.id, write_action(each)).button(label(each, spot.betting)) for each in poll.options]
        return Content(Screen(title=title, sections=[scene, Section(lines=lines)], choices=choices, public=True))
    sections = [scene, _answer(poll, await settle(coach, poll), votes)]
    title = f"{lead} · {counted(votes.total(), 'vote')}"
    screen = Screen(title=title, sections=sections, choices=[ExplainPoll(poll.id).button("Why?")], public=True)
    return Content(screen, lead if post.day else f"Poll: {seat_name(setup, spot.seat)}, {spot.betting.street.word}")


def best_option(verdicts: dict[Action, Verdict]) -> Action:
    """The option to give as the answer: the one that its own verdict recommends, or else the cheapest right one."""

    def merit(option: Action) -> tuple[bool, bool, bool, float]:
        verdict = verdicts[option]
        recommended = verdict.best is not None and verdict.best.action == option
        return is_right(verdict), verdict.grade is Grade.BEST, recommended, -(verdict.cost_bb or 0)

    return max(verdicts, key=merit)


def split_lines(poll: Poll, votes: Counter[Action], right: list[Action]) -> list[Line]:
    """A line for each option that is right or has a vote."""
    lines = []
    for option in (each for each in poll.options if votes[each] or each in right):
        share = votes[option] / (votes.total() or 1)
        filled, name = round(_BAR * share), label(option, poll.spot.betting)
        tick = " ✓" if option in right else ""
        lines.append(
            Line(text=f"{'▰' * filled}{'▱' * (_BAR - filled)} {name}{tick} · {votes[option]} ({percent(share)})")
        )
    return lines


def what_happened(poll: Poll) -> list[Section]:
    """The rest of a player's hand. A spot of the day has none."""
    hand, hero = poll.hand, poll.spot.seat
    if len(hand.moves) == len(poll.spot.situation.moves):
        return []
    positions, live = hand.setup.positions, hand.betting.live
    lines = street_lines(hand.moves, hand.runout, None)[poll.spot.betting.street :]
    lines += [
        Line(text=f"{positions[seat]} had {holding(cards)}.")
        for seat in live
        if seat != hero and (cards := hand.holes[seat])
    ]
    if len(live) == 1:
        lines.append(Line(text=f"{positions[live[0]]} took the pot."))
    return [Section(heading="What happened", lines=lines)]


def _answer(poll: Poll, verdicts: dict[Action, Verdict], votes: Counter[Action]) -> Section:
    best = best_option(verdicts)
    split = split_lines(poll, votes, [option for option, verdict in verdicts.items() if is_right(verdict)])
    if verdicts[best].grade is None:
        return Section(heading="Not graded", lines=[Line(text=verdicts[best].reason or ""), *split])
    judged = Judged(poll.spot, verdicts[best], ReadingLevel.PLAIN)
    reason = " ".join(poker_reasons(judged, reasons_for(judged)))
    return Section(
        heading=f"The answer: {uncapitalised(label(best, poll.spot.betting))}",
        tone="good",
        lines=[*([Line(text=reason)] if reason else []), *split],
    )
