"""`railbird reports` and `railbird judge`: the verdicts that players have disputed."""

import json

from cli.backend import with_coach
from cli.compiling import start_engine
from cli.console import out, print_screen, styled
from coach.api.wire import Screen
from coach.api.words import counted
from coach.explain.explain import explain_in_full, headline
from coach.explain.story import spot_section, you_are
from coach.features.context import Coach
from coach.features.review.json_report import decision_report
from coach.judge.case import read_case
from coach.judge.judge import judge, with_values_in_chips
from coach.platform.settings import Settings
from coach.record.disputes import load_disputes


def run_reports(most: int, *, as_json: bool) -> None:
    async def show(coach: Coach) -> None:
        async with coach.database.transaction() as connection:
            reports = await load_disputes(connection, most)
        if as_json:
            rows = (
                {
                    "line": each.line,
                    "players": each.players,
                    "latest": each.latest.isoformat(),
                    "decision": decision_report(read_case(each.line)[0], each.verdict),
                }
                for each in reports
            )
            print(json.dumps(list(rows)))
            return
        for each in reports:
            said = headline(each.verdict, read_case(each.line)[0].betting)
            out.print(styled(f"{each.latest:%Y-%m-%d} · {counted(each.players, 'player')} · {said}", "bold"))
            out.print(f"  railbird judge '{each.line}'", soft_wrap=True)
        if not reports:
            out.print('Nobody has pressed "This looks wrong".')

    with_coach(Settings(), show)


def run_judge(line: str, *, as_json: bool) -> None:
    spot, taken, bots = read_case(line)
    start_engine()()
    verdict = judge(spot, taken, bots)
    if as_json:
        print(json.dumps(decision_report(spot, verdict)))
        return
    sections = explain_in_full(spot, with_values_in_chips(spot, verdict))
    title = f"Verdict · {you_are(spot.betting.setup, spot.seat, spot.cards)}"
    print_screen(Screen(title=title, sections=[spot_section(spot, pictured=False), *sections]))
