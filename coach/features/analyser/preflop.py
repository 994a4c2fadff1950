"""A player's errors before the flop: by seat, and for one seat on the chart's grid."""

from collections import defaultdict
from collections.abc import Sequence

from coach.api.wire import Line, Picture, Screen, Section
from coach.api.words import counted, sentence
from coach.features.analyser.choices import ListSeat, ShowPreflop, ShowSeat
from coach.features.analyser.loading import page
from coach.features.analyser.training import train_seat
from coach.features.analyser.wording import big_blinds, figures, how_often, still_to_price
from coach.features.context import Coach
from coach.features.progress.history import hands_page
from coach.record.costs import PreflopError, cells_of, costs_by, preflop_errors
from coach.record.facts import FACING
from coach.record.search import ERRORS, Search
from coach.render.error_grid import Slip, draw_errors
from engine.rules.betting import Kind, Street
from engine.rules.ranges import class_name, write_classes

_MOST_KINDS, _MOST_HANDS = 3, 5


@page
async def by_seat(coach: Coach, player: str, choice: ShowPreflop) -> Screen:
    async with coach.database.transaction() as connection:
        cells = [cell for cell in await cells_of(connection, player, choice.scope) if cell.street is Street.PREFLOP]
    seats = costs_by(cells, lambda cell: cell.seat)
    lines = [Line(label=seat, text=figures(cost)) for seat, cost in seats.items()]
    lines = lines or [Line(text="No decision before the flop has been graded yet.")]
    choices = [ShowSeat(choice.scope, seat).button(seat) for seat, cost in seats.items() if cost.errors]
    if choices:
        lines.append(Line(text="Costliest first. Open a seat to see its errors on the chart.", quiet=True))
    return Screen(
        title="Preflop errors",
        sections=[Section(lines=lines + still_to_price(cells))],
        choices=[*choices, choice.home.button("Back", primary=True)],
    )


@page
async def one_seat(coach: Coach, player: str, choice: ShowSeat) -> Screen:
    scope, seat, facing = choice.scope, choice.seat, choice.facing
    async with coach.database.transaction() as connection:
        every = await preflop_errors(connection, player, scope, seat)
        train = await train_seat(connection, player, scope, seat)
    errors = [each for each in every if facing in (None, each.facing)]
    section = await coach.scheduler.quick(_on_the_grid, errors) if errors else Section(lines=[Line(text="None here.")])
    choices = [train, ListSeat(scope, seat, facing).button("Hands"), ShowPreflop(scope).button("Back")]
    if len(met := [key for key in FACING if any(each.facing == key for each in every)]) > 1:
        situations = {None: "all of them"} | {key: FACING[key] for key in met}
        choices += [
            ShowSeat(scope, seat, key).in_menu(sentence(name), "One situation")
            for key, name in situations.items()
            if key != facing
        ]
    where = f"{seat}, {FACING[facing]}" if facing else seat
    title = f"{where} · {counted(sum(each.times for each in errors), 'preflop error')}"
    return Screen(title=title, sections=[section], choices=choices)


@page
async def seat_hands(coach: Coach, player: str, choice: ListSeat) -> Screen:
    search = Search(
        scope=choice.scope,
        seats=(choice.seat,),
        streets=(Street.PREFLOP,),
        grades=ERRORS,
        facing=choice.facing,
        costliest_first=True,
        back=ShowSeat(**vars(choice)).id,
    )
    return await hands_page(coach, player, search)


def _on_the_grid(errors: Sequence[PreflopError]) -> Section:
    """`errors` come costliest first."""
    marks: dict[int, tuple[Slip, int]] = {}
    kinds = defaultdict[tuple[str, Kind, Kind], list[PreflopError]](list)
    for error in errors:
        slip, times = marks.get(error.hand_class, (_slip(error), 0))
        marks[error.hand_class] = slip, times + error.times
        kinds[error.facing, error.action, error.better].append(error)
    held = {slip: write_classes(place for place, (each, _) in marks.items() if each is slip) for slip in Slip}
    transcript = [Line(label=slip.value, text=hands) for slip, hands in held.items() if hands]
    description = " ".join(f"{line.label}: {line.text}." for line in transcript)
    costliest = sorted(kinds.values(), key=lambda alike: -sum(each.cost_bb for each in alike))[:_MOST_KINDS]
    picture = Picture(png=draw_errors(marks), description=description, transcript=transcript)
    return Section(lines=list(map(_kind_line, costliest)), picture=picture)


def _slip(error: PreflopError) -> Slip:
    return Slip.TIGHT if error.action is Kind.FOLD else Slip.LOOSE if error.better is Kind.FOLD else Slip.OTHER


def _kind_line(alike: Sequence[PreflopError]) -> Line:
    """As in "Facing an open, call, don't fold: K9s Q8s · 3 times, 2 bb"."""
    first = alike[0]
    advice = "raise another size" if first.action is first.better else f"{first.better}, don't {first.action}"
    hands = " ".join(class_name(each.hand_class) for each in alike[:_MOST_HANDS])
    times, cost = sum(each.times for each in alike), sum(each.cost_bb for each in alike)
    text = f"{hands}{'…' if len(alike) > _MOST_HANDS else ''} · {how_often(times)}, {big_blinds(cost)}"
    return Line(label=f"{sentence(FACING[first.facing])}, {advice}", text=text)
