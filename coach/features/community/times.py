"""When a server's spot of the day is posted and revealed, by the server's own clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from coach.api.wire import Schedule
from coach.record.time_zones import read_zone


@dataclass(frozen=True, slots=True)
class Round:
    """One day of a schedule."""

    day: date
    posted: datetime
    revealed: datetime


def round_on(schedule: Schedule, day: date) -> Round:
    """A reveal whose hour is no later than the post's comes on the next day."""
    reveal_day = day + timedelta(0 if schedule.reveal_hour > schedule.spot_hour else 1)
    posted = _at(schedule, day, schedule.spot_hour)
    # When the clocks go forward, two neighbouring hours can be the same moment.
    return Round(day, posted, max(_at(schedule, reveal_day, schedule.reveal_hour), posted + timedelta(hours=1)))


def latest_round(schedule: Schedule, now: datetime) -> Round:
    """The last round whose hour of posting has come."""
    today = round_on(schedule, now.astimezone(read_zone(schedule.zone)).date())
    return today if today.posted <= now else round_on(schedule, today.day - timedelta(1))


def next_round(schedule: Schedule, now: datetime) -> Round:
    return round_on(schedule, latest_round(schedule, now).day + timedelta(1))


def _at(schedule: Schedule, day: date, hour: int) -> datetime:
    return datetime.combine(day, time(hour), read_zone(schedule.zone)).astimezone(UTC)
