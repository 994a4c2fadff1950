"""The table of an upload's recurring opponents. It has their names, so it is kept only as long as an upload is."""

from collections.abc import Mapping
from contextlib import suppress

from pydantic import TypeAdapter
from redis.asyncio import Redis

from coach.api.wire import Choice, Line, Screen, Section, Unavailable
from coach.api.words import counted, percent
from coach.features.analyser.choices import ShowOpponents, ShowUpload
from coach.features.context import Coach
from coach.hud.stats import HudStats
from coach.platform.caches import UPLOADS
from coach.record.scope import Scope

_FEWEST_HANDS, _FEWEST_CHANCES, _MOST_KEPT, _A_PAGE, _LONGEST_NAME = 20, 10, 60, 6, 30
_BEFORE_THE_FLOP = ("vpip", "pfr", "three_bet")
_AFTER_THE_FLOP = {"fold_to_cbet": "folds to c-bet", "showdown": "showdown"}
_TABLE = TypeAdapter(list[tuple[str, HudStats]])


async def keep_opponents(coach: Coach, player: str, review_id: str, seen: Mapping[tuple[str, str], HudStats]) -> None:
    """`seen` has each opponent's stats, by site and name. If Redis has no room, the review goes without the table."""
    recurring = [(name[:_LONGEST_NAME], stats) for (_, name), stats in seen.items() if stats.hands >= _FEWEST_HANDS]
    if recurring:
        table = _TABLE.dump_json(sorted(recurring, key=lambda each: -each[1].hands)[:_MOST_KEPT]).decode()
        with suppress(Unavailable):
            async with coach.database.transaction():  # It is refused if the player has been forgotten meanwhile.
                await UPLOADS.put(coach.redis, player, _key(player, review_id), table)


async def kept_opponents(redis: Redis, player: str) -> list[str]:
    """Each of the player's tables, as JSON."""
    keys = sorted([key async for key in redis.scan_iter(_key(player, "*"), 5_000)])
    return [table for table in await redis.mget(keys) if table] if keys else []


async def opponents_choice(coach: Coach, player: str, review_id: str, menu: str) -> list[Choice]:
    kept = await coach.redis.exists(_key(player, review_id))
    return [ShowOpponents(review_id).in_menu("Opponents", menu)] if kept else []


async def opponents(coach: Coach, player: str, choice: ShowOpponents) -> Screen:
    review_id, page = choice.review_id, choice.page
    async with coach.database.transaction() as connection:
        await Scope(review_id).require_own(connection, player)
    table = _TABLE.validate_json(await coach.redis.get(_key(player, review_id)) or "[]")
    lines = [Line(label=name, text=_figures(stats)) for name, stats in table[page * _A_PAGE : (page + 1) * _A_PAGE]]
    if lines:
        lines.append(Line(text="The three figures are VPIP / PFR / 3-bet. Names are kept for an hour.", quiet=True))
    else:
        lines = [Line(text="Railbird keeps opponents' names for only an hour. Send the hands again to see them.")]
    choices = [ShowOpponents(review_id, page - 1).button("Previous")] if page and table else []
    if len(table) > (page + 1) * _A_PAGE:
        choices.append(ShowOpponents(review_id, page + 1).button("Next"))
    choices.append(ShowUpload(review_id).button("Back", primary=True))
    return Screen(title="Opponents, most hands first", sections=[Section(lines=lines)], choices=choices)


def _figures(stats: HudStats) -> str:
    rates = {stat: hits / chances for stat, (hits, chances) in stats.counts.items() if chances >= _FEWEST_CHANCES}
    before = " / ".join(f"{100 * rates[stat]:.0f}" if stat in rates else "–" for stat in _BEFORE_THE_FLOP)
    after = [f"{name} {percent(rates[stat])}" for stat, name in _AFTER_THE_FLOP.items() if stat in rates]
    return " · ".join([counted(stats.hands, "hand"), before, *after])


def _key(player: str, review_id: str) -> str:
    return f"opponents:{player}:{review_id}"
