"""The first promise: a program that follows the user docs keeps working.

These lists hold what the docs have shown, and nothing else. Add to them when the docs show something new. Never take
anything away. Python names, the names of schemas and the spelling of choices' ids are not promised.
"""

import json
import shlex
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

from bot.app import Bot
from cli.main import app
from coach.platform.settings import Settings
from coach.service.api import create_app
from tests.pastes import phh

COMMAND_LINES = """
    play
    play --table 2
    quit
    quit --table 2
    learn
    table
    tournament
    drill
    drill big blind vs button
    plan
    build
    stats
    leaks
    history
    history BTN river blunders
    analyse
    settings
    export
    forget
    ask "what are pot odds?" --json
    review a.txt -
    review a.txt --hero Ann --payouts 50,30,20 --left 12 --no-grade --accept-draft --json
    chart CO
    chart BB --facing BTN --stack 15 --players 6 --ante 0.1 --push-fold --json
    chart BTN --after "UTG limps" --limit
    chart BB --facing CO --rake 5 --rake-cap 3 --open-to 5 --straddle --hand AJs
    equity AA KK
    equity AA KK random --board Ks7h4s --json
    equity --batch spots.json
    outs 9s8s --board Ks7h4s
    outs 9s8s --board Ks7h4s --against KQ,77 --json
    odds 9s8s on Ks7h4s
    icm --stacks 5000,3000 --payouts 50,30 --json
    glossary pot odds
    solve --board Ks7h2d4c --oop AA --ip KK --pot 10 --stack 40 --bets 0.5,1 --raises 3,allin
    solve --board Ks7h2d4c --oop AA --ip KK --pot 10 --stack 40 --line "x b5"
    solve --line "BTN vs BB, Ks7h2d, x b33" --json
    solve --batch spots.json --accuracy 0.5 --threads 2 --json
    lab honesty
    lab honesty --hands 100 --seed 1 --json
    lab risk --plot risk.png
    lab calibrate --format limit
    lab load --players 30 --seconds 300
    lab speed --peer peer.json
    lab pool-stats --folder pools
    lab analyser --folder pools
    reports
    judge LINE
    bot
    serve
    serve --host 127.0.0.1 --port 8737
    worker
    doctor
    backup railbird.zip
    restore railbird.zip
"""
LABS = "balance bots calibrate classifier exploit histories honesty load misread ranges risk speed stats trainer tricks"
SLASH_COMMANDS = """
    learn play table tournament drill review stats leaks history plan leaderboard poll chart odds glossary icm settings
    quit export forget setup help build challenge solve analyse
"""
SLASH_OPTIONS = {
    "setup": "spot_channel spot_hour reveal_hour time_zone recap_channel stop poll_hours start_here",
    "play": "dm table",
    "quit": "table",
    "drill": "topic",
    "review": "file prizes",
    "solve": "line",
    "history": "filter",
}
SETTINGS = """
    DISCORD_TOKEN DISCORD_SHARD DISCORD_SHARDS DATABASE_URL REDIS_URL COACH_URL COACH_TOKEN RAILBIRD_HOME
    IN_PROCESS_WORKER JSON_LOGS PLAYER_REQUESTS_A_MINUTE PLAYER_REVIEWS_AN_HOUR PLAYER_SOLVING_SECONDS_AN_HOUR
    ANTHROPIC_API_KEY ANTHROPIC_BASE_URL EXPLANATION_MODEL TABLE_TALK_MODEL CLAUDE_PLAYER_TOKENS CLAUDE_DAILY_TOKENS
    CLAUDE_SECONDS
"""
# A field is written as its path, which passes through lists: hands.file is `file` in each of `hands`.
JSON_FIELDS = {
    "equity AhKd QsQc --board Ks7h4s2d": "equities wins ties exact error samples seconds",
    "outs 9s8s --board Ks7h4s": "outs.flush outs.pair board_pairs",
    "icm --stacks 5000,3000,2000 --payouts 50,30,20": "equities error",
    "chart CO": "frequencies.fold frequencies.call frequencies.raise hands.AKs.fold hands.AKs.call hands.AKs.raise",
    "solve --board Ks7h2d4c9s --oop AA,QJs --ip KQ --pot 10 --stack 10": """
        oop_ev ip_ev exploitability_pct combo_evs.AsAh combo_action_evs.AsAh seconds
    """,
    "review hand.phh absent.txt": """
        skipped.file skipped.line skipped.reason skipped.draft
        hands.file hands.site hands.hero_cards hands.board hands.players hands.big_blind hands.total_pot hands.limit
        hands.tournament hands.assumptions
        hands.decisions.street hands.decisions.pot_bb hands.decisions.action hands.decisions.to_bb hands.decisions.best
        hands.decisions.grade hands.decisions.reason hands.decisions.cost_bb hands.decisions.error_bb
        hands.decisions.method hands.decisions.equity hands.decisions.pot_odds hands.decisions.tag
        hands.decisions.values.action hands.decisions.values.to_bb hands.decisions.values.ev_bb
        hands.decisions.values.frequency hands.decisions.values.off_book hands.decisions.against
    """,
    "solve --board Ks7h2d4c9s --oop AA,QJs --ip KQ --pot 10 --stack 10 --line b5": """
        player actions frequencies combo_evs.KhQh combo_action_evs.KhQh combo_strategies.KhQh
    """,
    "equity --batch equity.json": "equities",
    "solve --batch solve.json": "oop_ev",
    "solve --batch three-way.json": "evs exploitability_pct actions strategy",
    "solve --board Ks7h2d4c9s --range AA --range KQ --range QJs --pot 10 --stack 10": "evs",
}
FILES = {
    "hand.phh": phh("p2 cbr 1000", "p1 cc"),
    "equity.json": '[{"players": ["AA", "KK"], "board": "Qs7h4s2d"}]',
    "solve.json": """[{
        "board": "Ks7h2d4c9s", "oop_range": "AA", "ip_range": "KQ", "pot": 10, "stack": 10, "bets": [1], "raises": [3]
    }]""",
    "three-way.json": '[{"board": "Ks7h2d4c9s", "ranges": ["AA", "KQ", "QJs"], "pot": 10, "stack": 10}]',
}
ROUTES = """
    GET /healthz, GET /readyz, GET /metrics, POST /v1/reminders, POST /v1/servers/{server},
    POST /v1/players/{player}/{command}, POST /v1/players/{player}/choose, POST /v1/players/{player}/review,
    POST /v1/players/{player}/chart, POST /v1/players/{player}/polish, POST /v1/players/{player}/say,
    POST /v1/servers/{server}/schedule, POST /v1/posts, POST /v1/posts/{post}
"""
API_COMMANDS = """
    play quit table tournament learn plan stats leaks history settings poll export forget drill odds glossary icm
    leaderboard build challenge solve analyse
"""
BODY_FIELDS = {
    "choose": "id answer",
    "chart": "position facing after stack players ante game rake rake_cap open_to straddle hand",
    "review": "files files.name files.content hero prizes accept_draft against",
    "polish": "draft lines lines.text facts",
    "say": "text",
}
SCREEN_FIELDS = """
    title sections.lines.text sections.picture.png sections.draft choices.id choices.label choices.asks follow expiry.at
    expiry.id stop downloads.name downloads.content public sections.picture.description sections.picture.transcript
    aside general post sections.lines.at
"""


@pytest.mark.parametrize("line", [line.strip() for line in COMMAND_LINES.strip().splitlines()])
def test_a_documented_command_line_is_accepted(line):
    name, *arguments = shlex.split(line)
    typer.main.get_command(app).commands[name].make_context(name, arguments)


def test_the_documented_labs_are_offered():
    offered = CliRunner().invoke(app, ["lab", "--help"]).output
    assert not [name for name in LABS.split() if name not in offered]


def test_the_documented_slash_commands_are_offered():
    offered = {command.name: command for command in Bot(None).tree.get_commands()}
    assert {*SLASH_COMMANDS.split(), "Review this hand"} <= offered.keys()
    for name, options in SLASH_OPTIONS.items():
        assert set(options.split()) <= {option.name for option in offered[name].parameters}


def test_the_documented_settings_are_read():
    assert set(SETTINGS.lower().split()) <= Settings.model_fields.keys()


def paths_in(value, above=""):
    if isinstance(value, list):
        for item in value:
            yield from paths_in(item, above)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield above + name
            yield from paths_in(item, f"{above}{name}.")


@pytest.mark.parametrize("line", JSON_FIELDS)
def test_the_documented_json_fields_are_printed(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    run = CliRunner().invoke(app, [*line.split(), "--json"], catch_exceptions=False)
    assert not set(JSON_FIELDS[line].split()) - set(paths_in(json.loads(run.stdout)))


@pytest.fixture(scope="module")
def openapi():
    return create_app(SimpleNamespace(scheduler=None, data_folders=())).openapi()


def fields_in(schema, openapi, above=""):
    """Each field's path in a schema, and whether the object that holds it requires it."""
    if "$ref" in schema:
        schema = openapi["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for inner in [schema["items"]] if "items" in schema else schema.get("anyOf", ()):
        yield from fields_in(inner, openapi, above)
    for name, field in schema.get("properties", {}).items():
        yield above + name, name in schema.get("required", ())
        yield from fields_in(field, openapi, f"{above}{name}.")


def fields_of(body, openapi):
    return dict(fields_in(body["content"]["application/json"]["schema"], openapi))


def test_the_documented_routes_are_served(openapi):
    served = {f"{method.upper()} {path}" for path, methods in openapi["paths"].items() for method in methods}
    assert {route.strip() for route in ROUTES.split(",")} <= served


def test_a_command_takes_the_documented_parameters_and_needs_no_others(openapi):
    parameters = {
        each["name"]: each for each in openapi["paths"]["/v1/players/{player}/{command}"]["post"]["parameters"]
    }
    assert set(API_COMMANDS.split()) <= set(parameters["command"]["schema"]["enum"])
    assert {"table", "about", "railbird-server", "railbird-channel", "railbird-roles"} <= parameters.keys()
    assert {name for name, each in parameters.items() if each["required"]} == {"player", "command"}


@pytest.mark.parametrize("route", BODY_FIELDS)
def test_a_body_takes_the_documented_fields_and_needs_no_others(openapi, route):
    fields = fields_of(openapi["paths"][f"/v1/players/{{player}}/{route}"]["post"]["requestBody"], openapi)
    documented = set(BODY_FIELDS[route].split())
    assert documented <= fields.keys()
    for path, required in fields.items():
        if required and path.rpartition(".")[0] in {"", *documented}:
            assert path in documented


@pytest.mark.parametrize("route", ["{command}", "choose", "review", "chart", "say"])
def test_a_screen_and_an_error_have_the_documented_fields(openapi, route):
    answers = openapi["paths"][f"/v1/players/{{player}}/{route}"]["post"]["responses"]
    assert set(SCREEN_FIELDS.split()) <= fields_of(answers["200"], openapi).keys()
    assert "detail" in fields_of(answers["400"], openapi)
