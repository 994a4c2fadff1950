"""The daily reminder, which a player must ask for, and the screen that sets it and their time zone."""

from datetime import datetime, time, timedelta, tzinfo

from coach.api.choices import Go
from coach.api.wire import Choice, Line, Refusal, Screen, Section, in_a_terminal
from coach.api.words import counted
from coach.features.context import Coach
from coach.features.drills.choices import SetReminder, SetTimeZone, ShowDrillSettings
from coach.platform.connections import Connection
from coach.record.drill_days import SPOTS, answered, days_done, streak
from coach.record.hands import add_player
from coach.record.time_zones import read_zone, save_zone, zone_of

_HOURS = (8, 12, 19)
_LATEST = timedelta(hours=3)  # After an outage, a reminder that is later than this is dropped.
_LEASE = timedelta(minutes=2)
_MOST_AT_ONCE = 50
STOP = SetReminder(None).button("Stop reminders")


def settings_choice(player: str) -> Choice:
    return ShowDrillSettings().button("Time zone" if in_a_terminal(player) else "Reminder and time zone")


async def settings(coach: Coach, player: str) -> Screen:
    async with coach.database.transaction() as connection:
        zone, hour = await zone_of(connection, player), await _hour(connection, player)
    clock = f"{zone}, where it is {coach.now().astimezone(zone):%H:%M}. Your drill changes at midnight there."
    lines = [Line(label="Time zone", text=clock)]
    choices = [SetTimeZone().button("Change time zone…")]
    if not in_a_terminal(player):
        state = "Off. You can have one DM a day" if hour is None else f"On. One DM at {hour}:00"
        lines.append(Line(label="Reminder", text=f"{state}, unless you have done the drill by then."))
        choices += [SetReminder(each).button(f"Remind me at {each}:00") for each in _HOURS if each != hour]
        if hour is not None:
            choices.append(STOP)
    choices.append(Go("drill").button("Daily drill"))
    return Screen(title="Your daily drill", sections=[Section(lines=lines)], choices=choices)


async def set_zone(coach: Coach, player: str, choice: SetTimeZone) -> Screen:
    zone = read_zone(choice.answer)
    async with coach.database.transaction() as connection:
        await save_zone(connection, player, zone)
        await _set_hour(connection, player, await _hour(connection, player), coach.now())
    return await settings(coach, player)


async def remind(coach: Coach, player: str, choice: SetReminder) -> Screen:
    if in_a_terminal(player):
        raise Refusal("Reminders come by Discord, so the terminal has none.")
    async with coach.database.transaction() as connection:
        if choice.hour is None:
            # The bot may choose this for a player who has since been forgotten, so it must add no row.
            stopping = "UPDATE drill_settings SET remind_hour = NULL, remind_at = NULL WHERE player_id = $1"
            await connection.execute(stopping, player)
        else:
            await _set_hour(connection, player, choice.hour, coach.now())
    return await settings(coach, player)


async def due_reminders(coach: Coach, *, leased: bool = False) -> list[tuple[str, Screen]]:
    """Returns the players to remind now, each with their screen.

    Each reminder is claimed here, so no coach returns it again unless it is put back. One that is `leased` is also
    returned again when its lease ends, unless it has been marked as sent.
    """
    now, due = coach.now(), []
    async with coach.database.transaction() as connection:
        query = "SELECT * FROM drill_settings WHERE remind_at <= $1 ORDER BY remind_at LIMIT $2 FOR UPDATE SKIP LOCKED"
        for row in await connection.fetch(query, now, _MOST_AT_ONCE):
            player, zone, reminded = row["player_id"], read_zone(row["zone"] or "UTC"), row["reminded_on"]
            today, timely = now.astimezone(zone).date(), _next(now - _LATEST, zone, row["remind_hour"]) <= now
            again = _next(now, zone, row["remind_hour"])
            if (
                timely
                and not (reminded and reminded >= today)
                and len(await answered(connection, player, today)) < SPOTS
            ):
                due.append((player, _reminder(streak(await days_done(connection, player), today))))
                again, reminded = (now + _LEASE, reminded) if leased else (again, today)
            await connection.execute(
                "UPDATE drill_settings SET remind_at = $2, reminded_on = $3 WHERE player_id = $1",
                *(player, again, reminded),
            )
    return due


async def mark_sent(coach: Coach, player: str) -> Screen:
    """Ends a reminder's lease, so that the player's next one is tomorrow's."""
    async with coach.database.transaction() as connection:
        now, zone, hour = coach.now(), await zone_of(connection, player), await _hour(connection, player)
        if hour is not None:
            due_at = _next(now, zone, hour)
            await connection.execute(
                "UPDATE drill_settings SET remind_at = $2, reminded_on = $3 WHERE player_id = $1 AND remind_hour = $4",
                *(player, due_at, due_at.date() - timedelta(days=1), hour),
            )
    return await settings(coach, player)


async def put_back(coach: Coach, player: str) -> Screen:
    """Makes a reminder that was claimed but not sent due again, unless the player has stopped reminders meanwhile."""
    async with coach.database.transaction() as connection:
        await connection.execute(
            """
            UPDATE drill_settings SET remind_at = $2, reminded_on = NULL
            WHERE player_id = $1 AND remind_hour IS NOT NULL
            """,
            *(player, coach.now()),
        )
    return await settings(coach, player)


def _reminder(run: int) -> Screen:
    text = "Five spots, about three minutes." + (f" Your streak is {counted(run, 'day')}." if run else "")
    return Screen(
        title="Today's drill is ready",
        sections=[Section(lines=[Line(text=text)])],
        choices=[Go("drill").button("Start the drill", primary=True), STOP],
    )


async def _hour(connection: Connection, player: str) -> int | None:
    hour: int | None = await connection.fetchval("SELECT remind_hour FROM drill_settings WHERE player_id = $1", player)
    return hour


async def _set_hour(connection: Connection, player: str, hour: int | None, now: datetime) -> None:
    await add_player(connection, player)
    await connection.execute(
        """
        INSERT INTO drill_settings (player_id, remind_hour, remind_at) VALUES ($1, $2, $3)
        ON CONFLICT (player_id) DO UPDATE SET remind_hour = $2, remind_at = $3
        """,
        *(player, hour, None if hour is None else _next(now, await zone_of(connection, player), hour)),
    )


def _next(now: datetime, zone: tzinfo, hour: int) -> datetime:
    """Returns the next time at which that zone's clocks show the hour."""
    today = now.astimezone(zone).date()
    times = (datetime.combine(today + timedelta(ahead), time(hour), zone) for ahead in range(2))
    return next(each for each in times if each > now)
