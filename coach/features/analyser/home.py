"""`/analyse`: the summary of all the hands that a player has uploaded or played."""

from asyncpg import Record

from coach.api.choices import Go
from coach.api.wire import Choice, Line, Screen, Section
from coach.api.words import counted
from coach.features.analyser.choices import ShowAnalysis, ShowCosts, ShowPreflop, ShowTracker
from coach.features.analyser.fixes import costliest_formation, fix_choices, fixes_section
from coach.features.analyser.loading import page
from coach.features.analyser.wording import figures, still_to_price
from coach.features.context import Coach
from coach.record.costs import cells_of, total
from coach.record.hands import latest_game
from coach.record.scope import Scope
from engine.rules.games import Game

_HANDS = """
    SELECT game, CASE source WHEN 'play' THEN 'played' ELSE 'uploaded' END, count(*) FROM hands
    WHERE player_id = $1 AND source <> 'drill' AND rated AND seat IS NOT NULL GROUP BY 1, 2 ORDER BY 1, 2
"""


async def analyse(coach: Coach, player: str) -> Screen:
    """Covers the game of the player's last hand."""
    async with coach.database.transaction() as connection:
        game, scopes = await latest_game(connection, player), _scopes(await connection.fetch(_HANDS, player))
    scope = Scope(game, "all")
    return await analysis(coach, player, ShowAnalysis(scope if scope in scopes else next(iter(scopes), scope)))


@page
async def analysis(coach: Coach, player: str, choice: ShowAnalysis) -> Screen:
    scope = choice.scope
    async with coach.database.transaction(snapshot=True) as connection:
        scopes, cells = _scopes(await connection.fetch(_HANDS, player)), await cells_of(connection, player, scope)
    if not cells:
        hint = Line(text="Nothing to analyse yet. Send your hand histories with /review, or play some hands here.")
        return Screen(title="Analysis", sections=[Section(lines=[hint])], choices=[Go("play").button("Play a hand")])
    fixes, (formation, its_button) = fixes_section(cells), costliest_formation(scope, cells)
    lines = [Line(label="Cost", text=figures(total(cells))), *formation]
    if not fixes:
        lines += [Line(text="No leak has shown so far."), *still_to_price(cells)]
    others = [ShowAnalysis(each).in_menu(name, "Other hands") for each, name in scopes.items() if each != scope]
    return Screen(
        title=" · ".join(filter(None, ("Analysis", scopes.get(scope)))),
        sections=[*fixes, Section(lines=lines)],
        choices=[*fix_choices(scope, cells), *its_button, *main_pages(scope), *others],
    )


def main_pages(scope: Scope) -> list[Choice]:
    return [ShowCosts(scope).button("Costs"), ShowPreflop(scope).button("Preflop"), ShowTracker(scope).button("Stats")]


def _scopes(rows: list[Record]) -> dict[Scope, str]:
    """The name of each scope that differs from the others, given how many hands each game and source has."""
    names = {}
    for game in Game:
        if sources := {source: hands for each, source, hands in rows if each == game}:
            names[Scope(game, "all")] = f"{counted(sum(sources.values()), 'hand')} of {game.words}"
        if len(sources) > 1:
            names |= {Scope(game, key): f"{counted(n, f'{key} hand')} of {game.words}" for key, n in sources.items()}
    return names
