"""What a channel sees of a challenge: the invitation, and once nobody can play any more, the result."""

from coach.api.wire import Line, Screen, Section
from coach.api.words import counted, listed, number
from coach.explain.story import holding, label, seat_name, uncapitalised
from coach.features.community.challenge_scores import Parting, scores_of, standing_lines, widest_parting
from coach.features.community.challenge_store import Challenge, load_challenge
from coach.features.community.choices import EnterChallenge, ShowChallenge
from coach.features.community.posts import Content, StoredPost
from coach.features.context import Coach
from coach.features.dealing.scene import Telling, spot_scene

LUCK = Line(text="In big blinds. The lowest cost wins. Chips won are mostly luck, and don't count.", quiet=True)


async def challenge_content(coach: Coach, post: StoredPost) -> Content | None:
    """None for a challenge that closed before anyone saw it."""
    async with coach.database.transaction() as connection:
        challenge = await load_challenge(connection, post.id)
    if not post.closed:
        return Content(invitation(challenge))
    if post.unseen and not challenge.entries:
        return None
    scores = await scores_of(coach, challenge)
    winners = [score.name for score in scores if score.cost_bb == scores[0].cost_bb]
    outcome = "Nobody wins, since fewer than two finished"
    if len(scores) > 1:
        outcome = f"{winners[0]} wins" if len(winners) == 1 else "It is a tie"
    lines = standing_lines(scores)
    if unfinished := len(challenge.entries) - len(scores):
        lines.append(Line(text=f"{counted(unfinished, 'player')} didn't finish.", quiet=True))
    sections = [
        Section(
            heading=outcome, lines=[*lines, LUCK if scores else Line(text="Type /challenge for another.", quiet=True)]
        )
    ]
    if parting := widest_parting(scores):
        sections.append(await coach.scheduler.quick(_parting_section, parting))
    elif len(scores) > 1:
        sections.append(Section(lines=[Line(text="Every deal was played alike.")]))
    choices = [ShowChallenge(challenge.id).button("My hands")]
    screen = Screen(title="Challenge over", sections=sections, choices=choices, public=True)
    return Content(screen, "Challenge result" if len(scores) > 1 else None)


def invitation(challenge: Challenge) -> Screen:
    finished = [entry.name for entry in challenge.finishers]
    playing = [entry.name for entry in challenge.entries.values() if entry.played < len(challenge.deals)]
    lines = [
        Line(text="Everyone gets the same cards against the same bots, and plays in private, in their own time."),
        Line(text="Whoever's decisions cost the least wins. Luck doesn't count."),
        *(Line(label=state, text=listed(who)) for state, who in (("Finished", finished), ("Playing", playing)) if who),
        Line(text="Ends:", at=challenge.post.closes_at),
        Line(text="Playing shows your name here, and your score and one hand in the result.", quiet=True),
    ]
    return Screen(
        title=f"Challenge · {len(challenge.deals)} deals, about five minutes",
        sections=[Section(lines=lines)],
        choices=[EnterChallenge(challenge.id).button("Play", primary=True)],
        public=True,
        post=challenge.id,
    )


def _parting_section(parting: Parting) -> Section:
    lines = []
    for score in (parting.better, parting.worse):
        decisions = score.hands[parting.deal].decisions[parting.decision :]
        plays = ", ".join(uncapitalised(label(action, spot.betting)) for spot, action in decisions if action)
        lines.append(Line(text=f"{score.name}: {plays} · cost {number(score.costs_bb[parting.deal], 1)}"))
    spot = parting.better.hands[parting.deal].decisions[parting.decision][0]
    scene = spot_scene(spot, Telling(plain=False))
    seat = f"{holding(spot.cards)}, {seat_name(spot.betting.setup, spot.seat)}"
    return Section(
        heading=f"Where they differed most: deal {parting.deal + 1}, {seat}",
        lines=[Line(text=scene.heading), *lines],
        picture=scene.picture,
    )
