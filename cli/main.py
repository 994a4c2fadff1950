"""The terminal's commands and flags. Each imports what it needs when it runs, so that --help is quick.

Commands that just show the coach's screens are generated from the table in coach/api/commands.py.
"""

import atexit
import gc
import io
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from cli.generated_commands import terminal_command
from coach.api.commands import COMMANDS
from lab.catalogue import describe_labs

app = typer.Typer(
    help="Railbird, a Texas hold'em coach. Start with: railbird play",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value, for scripts.")]


def review(
    files: Annotated[list[str], typer.Argument(help="Hand histories, typed hands, or zips. - is standard input.")],
    hero: Annotated[str | None, typer.Option(help="Whose decisions to grade, if the file doesn't say.")] = None,
    payouts: Annotated[str | None, typer.Option(help="A tournament's prizes, from first place down.")] = None,
    left: Annotated[int | None, typer.Option(min=2, help="Its players left, if more than are dealt in.")] = None,
    against: Annotated[
        str | None,
        typer.Option(help="solver, online, home, live, or a type such as nit. Without it, the hand decides."),
    ] = None,
    no_grade: Annotated[bool, typer.Option("--no-grade", help="Only read the hands.")] = False,
    accept_draft: Annotated[
        bool, typer.Option("--accept-draft", help="Take a typed hand's draft as it stands, without confirming it.")
    ] = False,
    as_json: Json = False,
) -> None:
    from cli.review import run_review

    if left and not payouts:
        raise typer.BadParameter("--left counts only with --payouts.")
    prizes = f"{payouts}; {left} left" if left else payouts
    run_review(files, hero, prizes, against, grade=not no_grade, accept_draft=accept_draft, as_json=as_json)


def add_coach_commands(to: typer.Typer) -> None:
    """Register each row of the table of commands that has a `terminal_help`."""
    hand_written = {"review": review}
    for name, command in COMMANDS.items():
        if command.terminal_help:
            callback = hand_written[name] if command.hand_written else terminal_command(command)
            to.command(name, help=command.terminal_help)(callback)


add_coach_commands(app)


@app.command()
def ask(
    text: Annotated[list[str] | None, typer.Argument(help='In quotes, such as "what are pot odds?"')] = None,
    as_json: Json = False,
) -> None:
    """Ask the coach a question, or tell it a hand."""
    from cli.terminal import run_message

    run_message(" ".join(text or ()), as_json=as_json)


@app.command()
def equity(
    ranges: Annotated[list[str] | None, typer.Argument(help="Two or more, such as AhKd QQ+,AKs:0.5 random.")] = None,
    board: Annotated[str, typer.Option(help="Three to five cards, such as Ks7h4s.")] = "",
    batch: Annotated[Path | None, typer.Option(help='A JSON list of {"players": [...], "board": "..."}.')] = None,
    as_json: Json = False,
) -> None:
    """Work out each hand's or range's share of the pot."""
    from cli.equity import run_equity

    run_equity(ranges or [], board, batch, as_json=as_json)


@app.command()
def outs(
    cards: Annotated[str, typer.Argument(help="Your two, such as 9s8s.")],
    board: Annotated[str, typer.Option(help="Three or four cards, such as Ks7h4s.")],
    against: Annotated[str | None, typer.Option(help="A range, to tell clean outs from tainted ones.")] = None,
    as_json: Json = False,
) -> None:
    """Count the cards that improve a hand."""
    from cli.reference import run_outs

    run_outs(cards, board, against, as_json=as_json)


@app.command()
def odds(question: Annotated[list[str], typer.Argument(help="Such as: 9s8s on Ks7h4s vs KQ,77 pot 10 bet 5")]) -> None:
    """Work out outs, equity and the price, with the sums shown."""
    from cli.reference import run_odds

    run_odds(" ".join(question))


@app.command()
def icm(
    stacks: Annotated[str, typer.Option(help="Such as 5000,3000,2000.")],
    payouts: Annotated[str, typer.Option(help="From first place down, such as 50,30,20.")],
    as_json: Json = False,
) -> None:
    """Work out what tournament stacks are worth in prizes."""
    from cli.reference import run_icm

    run_icm(stacks, payouts, as_json=as_json)


@app.command()
def glossary(term: Annotated[list[str] | None, typer.Argument(help="Such as: pot odds")] = None) -> None:
    """Explain a poker term."""
    from cli.reference import run_glossary

    run_glossary(" ".join(term or ()))


@app.command()
def chart(
    position: Annotated[str, typer.Argument(help="Your seat. With six players: UTG, HJ, CO, BTN, SB or BB.")],
    facing: Annotated[str | None, typer.Option(help="An earlier seat that opened, or a later one that 3-bet.")] = None,
    after: Annotated[str | None, typer.Option(help='Or the actions so far: "UTG limps, CO raises to 4".')] = None,
    stack: Annotated[float, typer.Option(help="Everyone's, in big blinds.")] = 100,
    players: Annotated[int, typer.Option(help="2 to 9.")] = 6,
    ante: Annotated[float, typer.Option(help="From each player, in big blinds.")] = 0,
    rake: Annotated[float, typer.Option(help="As a percentage of each pot that sees a flop.")] = 0,
    rake_cap: Annotated[float, typer.Option(help="The most rake in one pot, in big blinds.")] = 4,
    open_to: Annotated[float | None, typer.Option(help="The size of the first raise, in big blinds.")] = None,
    straddle: Annotated[bool, typer.Option("--straddle", help="UTG has straddled to 2 big blinds.")] = False,
    hand: Annotated[str | None, typer.Option(help='Hands to give the percentages and values of: "AJs, 77".')] = None,
    push_fold: Annotated[bool, typer.Option("--push-fold", help="All-in or fold, for up to 20 big blinds.")] = False,
    limit: Annotated[bool, typer.Option("--limit", help="For fixed-limit.")] = False,
    as_json: Json = False,
) -> None:
    """Show which hands to play before the flop."""
    from cli.chart import run_chart

    if push_fold and limit:
        raise typer.BadParameter("Push or fold is for no-limit, so give only one of --push-fold and --limit.")
    game = "push-fold" if push_fold else "limit" if limit else "cash"
    run_chart(
        game=game,
        position=position,
        facing=facing,
        after=after,
        stack=stack,
        players=players,
        ante=ante,
        rake=rake,
        rake_cap=rake_cap,
        open_to=open_to,
        straddle=straddle,
        hand=hand,
        as_json=as_json,
    )


@app.command()
def solve(
    board: Annotated[str, typer.Option(help="Three to five cards, such as Ks7h2d4c.")] = "",
    oop: Annotated[str, typer.Option(help="The range out of position, which acts first.")] = "",
    ip: Annotated[str, typer.Option(help="The range in position.")] = "",
    ranges: Annotated[
        list[str] | None, typer.Option("--range", help="For up to four players: each range, in the order of play.")
    ] = None,
    pot: Annotated[float | None, typer.Option(help="In any unit.")] = None,
    stack: Annotated[float | None, typer.Option(help="What each player has behind, in the same unit.")] = None,
    bets: Annotated[str, typer.Option(help="Parts of the pot.")] = "0.5,1",
    raises: Annotated[str, typer.Option(help="Multiples of the bet faced, or allin.")] = "3,allin",
    line: Annotated[
        str, typer.Option(help='The actions so far, in chips: "x b5". Or, with no spot: "BTN vs BB, Ks7h2d, x b33".')
    ] = "",
    accuracy: Annotated[float, typer.Option(help="The exploitability to reach, in percent of the pot.")] = 0.5,
    threads: Annotated[int, typer.Option(min=1, max=64)] = 2,
    batch: Annotated[Path | None, typer.Option(help="A JSON list of spots.")] = None,
    as_json: Json = False,
) -> None:
    """Solve a flop, turn or river for two to four ranges, or browse the strategy along a line."""
    from cli.solve import run_solve

    run_solve(
        board=board,
        oop=oop,
        ip=ip,
        ranges=ranges or [],
        pot=pot,
        stack=stack,
        bets=bets,
        raises=raises,
        line=line,
        accuracy=accuracy,
        threads=threads,
        batch=batch,
        as_json=as_json,
    )


@app.command(epilog=describe_labs())
def lab(
    name: Annotated[str, typer.Argument(help="One of the labs below.")],
    hands: Annotated[int | None, typer.Option(min=1, max=1_000_000, help="How many hands or spots.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31 - 1)] = 0,
    peer: Annotated[Path | None, typer.Option(help="For speed: another solver's spots and times, as JSON.")] = None,
    folder: Annotated[Path | None, typer.Option(help="Where online.zip and home.zip are.")] = None,
    plot: Annotated[Path | None, typer.Option(help="For risk, misread and pool: a PNG file to draw in.")] = None,
    players: Annotated[int, typer.Option(min=1, max=500, help="For load: how many.")] = 30,
    seconds: Annotated[int, typer.Option(min=1, max=3_600, help="For load: how long.")] = 300,
    game: Annotated[
        str, typer.Option("--format", help="For calibrate, starter-drills and scale: cash, tournament or limit.")
    ] = "cash",
    as_json: Json = False,
) -> None:
    """Run an experiment, or regenerate a shipped table. Most take minutes."""
    from cli.lab import run_lab

    run_lab(
        name,
        hands=hands,
        seed=seed,
        game=game,
        peer=peer,
        folder=folder,
        players=players,
        seconds=seconds,
        plot=plot,
        as_json=as_json,
    )


@app.command()
def reports(
    most: Annotated[int, typer.Option(min=1, max=100_000, help="How many, from the latest.")] = 50,
    as_json: Json = False,
) -> None:
    """List the verdicts that players have said look wrong."""
    from cli.reports import run_reports

    run_reports(most, as_json=as_json)


@app.command()
def judge(line: Annotated[str, typer.Argument(help="As `railbird reports` prints it.")], as_json: Json = False) -> None:
    """Work out a reported verdict again."""
    from cli.reports import run_judge

    run_judge(line, as_json=as_json)


@app.command()
def bot() -> None:
    """Run the Discord bot. It needs only DISCORD_TOKEN."""
    from cli.hosting import host_bot

    host_bot()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="Anything but loopback needs COACH_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8737,
) -> None:
    """Run the coach service on its own."""
    from cli.hosting import host_coach

    host_coach(host, port)


@app.command()
def worker() -> None:
    """Grade reviews from the queue, beside a coach that uses the same Postgres and Redis."""
    from cli.hosting import host_worker

    host_worker()


@app.command()
def doctor() -> None:
    """Check the Discord token, the stores, the migrations and the Anthropic key."""
    from cli.doctor import run_doctor
    from coach.platform.settings import Settings

    run_doctor(Settings())


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The zip to write.")]) -> None:
    """Save every player's data and live tables, while play goes on."""
    from cli.backups import run_backup

    run_backup(file)


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A zip that railbird backup wrote.")]) -> None:
    """Load a backup into an empty database, embedded or hosted."""
    from cli.backups import run_restore

    run_restore(file)


def main() -> None:
    # Importing numba makes many objects that never die. Collecting over them slows both starting and leaving.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Treat SIGTERM and SIGHUP as Ctrl-C, so that the embedded servers are stopped. A shell starts a background job
    # with SIGINT ignored, so its handler is restored. A signal that nohup has set to be ignored stays ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is not signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        app()
    except Exception as error:
        from pydantic import ValidationError

        from cli.console import complain
        from coach.api.wire import Refusal
        from coach.platform.embedded import EmbeddedError
        from engine.errors import PokerError

        if isinstance(error, ValidationError) and error.title == "Settings":
            error = Refusal(" ".join(f"{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()))
        if not isinstance(error, Refusal | PokerError | EmbeddedError):
            raise
        complain(str(error))
        sys.exit(1)
