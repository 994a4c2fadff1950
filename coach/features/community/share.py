"""Shares a finished daily drill: its line of squares, which gives no spot away."""

from coach.api.choices import Go
from coach.api.wire import Line, Refusal, Screen, Section
from coach.features.community.posts import Content, StoredPost, add_post, asking_server
from coach.features.context import Coach
from coach.features.drills.choices import NextDailySpot
from coach.features.drills.daily import drill
from coach.features.drills.leaderboard import shown_name
from coach.features.shared_choices import ShareDrill
from coach.platform.ids import content_id
from coach.record.drill_days import days_done


async def share(coach: Coach, player: str, choice: ShareDrill) -> Screen:
    """Posts the line under the player's name, once a day in each server. In a DM, it gives them the line to forward."""
    async with coach.database.transaction() as connection:
        done = await days_done(connection, player)
    if not any(f"{day:%Y%m%d}" == choice.stamp for day in done):
        raise Refusal("Finish that day's drill first.")
    line = (await drill(coach, player, NextDailySpot(choice.stamp))).title
    if not (server := asking_server()):
        return Screen(title=line, fresh=True, notice="Forward that line, or copy it. In a server, Share posts it.")
    post = StoredPost(
        id=content_id("share", server, player, choice.stamp),
        kind="share",
        server_id=server,
        player_id=player,
        subject=f"{line}\n{shown_name(choice.answer)}",
        created_at=coach.now(),
    )
    async with coach.database.transaction() as connection:
        await add_post(connection, post)
    return (await share_content(coach, post)).screen.model_copy(update={"post": post.id})


async def share_content(coach: Coach, post: StoredPost) -> Content:
    """The name stays out of the title, where Discord would unfurl one that looks like an invite."""
    line, _, name = post.subject.partition("\n")
    about = Section(lines=[Line(text=f"{name} did the daily drill: five spots, in about three minutes.")])
    return Content(Screen(title=line, sections=[about], choices=[Go("drill").button("Try it")], public=True))
