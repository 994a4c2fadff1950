"""Reads the days that a player means by words such as "yesterday", "14 March" or "since 2026-03-01"."""

import calendar
import re
from datetime import date, timedelta
from typing import NamedTuple

from coach.api.wire import Refusal

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_DAY, _YEAR = r"(?:[0-2]?[0-9]|3[01])(?:st|nd|rd|th)?\b", r"(?:19|20)[0-9]{2}"
_SPELLINGS = {
    "iso": rf"{_YEAR}(?:[-/.][0-9]{{1,2}}){{1,2}}",
    "figures": rf"[0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.](?:{_YEAR}|[0-9]{{2}})|[0-9]{{1,2}}/[0-9]{{1,2}}",
    "words": rf"(?:{_DAY}[ -]?(?:of )?{_MONTH}|{_MONTH}(?: ?{_DAY})?)(?:,?[ -]{_YEAR})?",
    "year": _YEAR,
    "rolling": r"(?:(?:last|past) )?[1-9][0-9]{0,2} ?(?:day|week|month)s?|past (?:day|week|month|year)",
    "calendar": r"(?:this|last) (?:week|month|year)",
    "day": rf"today|tonight|yesterday|last night|(?:last )?{_WEEKDAY}",
}
_ANY = "|".join(_SPELLINGS.values())
_TO = r"(?: (?:to|until|till|through|and) | ?(?:[-–]|\.\.) ?)"
_SPAN = re.compile(
    rf"(?<![\w:+-])(?:(?P<how>since|from|after|before|until|till|up to|between) )?(?:the )?"
    rf"(?P<first>{_ANY})(?:{_TO}(?P<last>{_ANY}))?(?![\w+/])"
)
_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}


class Days(NamedTuple):
    first: date
    last: date


def take_dates(words: str, today: date) -> tuple[str, date | None, date | None]:
    """Returns the words without their dates, and the first and last day that those allow. `words` is in lower case."""
    words = re.sub(rf"(?<![\w/-])({_DAY}){_TO}({_DAY} (?:of )?({_MONTH}))", r"\1 \3 to \2", words)  # 1-7 March
    words = re.sub(rf"\b({_MONTH}) ({_DAY}){_TO}({_DAY})(?! ?{_MONTH})", r"\1 \2 to \1 \3", words)  # March 1-7
    starts, ends = list[date](), list[date]()
    for span in _SPAN.finditer(words):
        last = _days(span["last"] or span["first"], today)
        first = _days(span["first"], last.last if re.search(_YEAR, span["last"] or "") else today)
        how = None if span["last"] else span["how"]
        if how not in ("before", "until", "till", "up to"):
            starts.append(first.last + timedelta(1) if how == "after" else first.first)
        # "From yesterday" is that day's hands, but "from 1 March" has no end.
        if not (how in ("since", "after") or (how == "from" and re.match(rf"[0-9]|{_MONTH}", span["first"]))):
            ends.append(last.first - timedelta(1) if how == "before" else last.last)
    if len(starts) > 1 or len(ends) > 1:
        raise Refusal("That has more than one date. Give one day or one span, as in: 1 March to 7 March.")
    if starts and ends and starts[0] > ends[0]:
        raise Refusal(f"Those dates end on {spelt(ends[0])}, before they begin on {spelt(starts[0])}.")
    return _SPAN.sub(" ", words), next(iter(starts), None), next(iter(ends), None)


def spelt(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1].capitalize()} {day.year}"


def _days(text: str, today: date) -> Days:
    spelling = next(name for name, pattern in _SPELLINGS.items() if re.fullmatch(pattern, text))
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    try:
        match spelling:
            case "iso" | "year":
                return _dated(today, *numbers)
            case "figures":
                return _in_figures(text, numbers, today)
            case "words":
                month = next(place for place, name in enumerate(_MONTHS, 1) if name in text)
                year = numbers.pop() if numbers and numbers[-1] > 31 else None
                return _dated(today, year, month, *numbers)
            case "rolling":
                days = next(days for unit, days in _DAYS_IN.items() if unit in text) * next(iter(numbers), 1)
                return Days(today - timedelta(days - 1), today)
            case "calendar":
                now = _period(text.split()[1], today)
                return now if text.startswith("this") else _period(text.split()[1], now.first - timedelta(1))
    except ValueError:
        raise Refusal(f'There is no such date as "{text}".') from None
    return Days(day := today - timedelta(_days_ago(text, today)), day)


def _dated(today: date, year: int | None, month: int | None = None, day: int | None = None) -> Days:
    """With no year, it is the latest such month or day that has begun."""
    year = year or today.year - ((month or 1, day or 1) > (today.month, today.day))
    if month is None:
        return Days(date(year, 1, 1), date(year, 12, 31))
    if day is None:
        return Days(date(year, month, 1), date(year, month, calendar.monthrange(year, month)[1]))
    return Days(date(year, month, day), date(year, month, day))


def _in_figures(text: str, numbers: list[int], today: date) -> Days:
    """The day comes first with dots, or wherever the month can't. Otherwise 3/4 could be either of two days."""
    day, month, *years = numbers
    if month > 12:
        day, month = month, day
    elif 0 < day <= 12 and month not in (0, day) and "." not in text:
        one, other = (f"{a} {_MONTHS[b - 1].capitalize()}" for a, b in ((day, month), (month, day)))
        raise Refusal(f'"{text}" could be {one} or {other}. Write the month as a word.')
    return _dated(today, next((year if year > 99 else 2000 + year for year in years), None), month, day)


def _period(unit: str, day: date) -> Days:
    """The week, month or year that the day is in. A week begins on Monday."""
    if unit == "week":
        return Days(monday := day - timedelta(day.weekday()), monday + timedelta(6))
    return _dated(day, day.year, day.month if unit == "month" else None)


def _days_ago(text: str, today: date) -> int:
    if (name := text.removeprefix("last ")[:3]) not in _WEEKDAYS:
        return 0 if text in ("today", "tonight") else 1
    return (today.weekday() - _WEEKDAYS.index(name)) % 7 or (7 if text.startswith("last") else 0)
