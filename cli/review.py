"""`railbird review`. With --json or --no-grade it starts no database."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from rich.progress import track

from cli.console import complain, err, out, styled
from coach.api.wire import MAX_UPLOAD_BYTES, TOO_LARGE, Refusal, Upload
from coach.api.words import counted
from coach.histories import History, Skip, read_histories, unpack
from coach.histories.draft_replay import accepted
from coach.histories.history import where
from coach.histories.limits import within_limits
from coach.histories.prizes import PrizeStructure, with_prizes
from engine.rules.cards import parse_cards, show


def run_review(
    files: list[str],
    hero: str | None,
    prizes: str | None,
    against: str | None,
    *,
    grade: bool,
    accept_draft: bool,
    as_json: bool,
) -> None:
    stakes = PrizeStructure.read(prizes) if prizes else None
    against = _model_named(against) if against is not None else None
    opened = [(file, _open(file)) for file in files]
    if grade and not as_json:
        _review_interactively(opened, hero, prizes, accept_draft, against)
        return
    read = [
        (name, with_prizes(accepted(each) if accept_draft else each, stakes), _unsure(each))
        for file, whole in opened
        for name, content in ([(file, whole)] if isinstance(whole, Skip) else unpack(file, whole))
        for each in ([content] if isinstance(content, Skip) else read_histories(content, hero))
    ]
    hands = [(file, each) for file, each, _ in read if isinstance(each, History)]
    skipped = [(file, each) for file, each, _ in read if isinstance(each, Skip)]
    reports = _reports(hands, against, grade=grade) if hands else []
    for report, unsure in zip(reports, (unsure for _, each, unsure in read if isinstance(each, History)), strict=True):
        if unsure:
            report["unsure"] = unsure
    if as_json:
        reasons = [
            {"file": file, "line": skip.line, "reason": skip.reason, "draft": _can_accept(skip)}
            for file, skip in skipped
        ]
        print(json.dumps({"hands": reports, "skipped": reasons}))
    else:
        for report in reports:
            out.print(styled(_one_line(report)), soft_wrap=True)
    for file, skip in skipped:
        complain(
            where(file, skip) + (" To take the draft as it stands, add --accept-draft." if _can_accept(skip) else "")
        )
    if (grade or hero) and (unowned := sum(history.hero is None for _, history in hands)):
        cause = f"the cards of {hero} aren't shown" if hero else "name one with --hero"
        complain(f"No hero in {counted(unowned, 'hand')}: {cause}.")
    if not hands:
        sys.exit(1)


def _model_named(text: str) -> str:
    from coach.features.review.opponents import model_named  # It loads the compiler.

    return model_named(text)


def _can_accept(skip: Skip) -> bool:
    return isinstance(accepted(skip), History)


def _unsure(read: History | Skip) -> list[str]:
    return [doubt.sentence for doubt in read.draft.unsure] if isinstance(read, Skip) and read.draft else []


def _open(file: str) -> bytes | Skip:
    try:
        with open(0 if file == "-" else file, "rb", closefd=file != "-") as stream:
            content = stream.read(MAX_UPLOAD_BYTES + 1)
    except (OSError, ValueError) as error:
        return Skip(1, f"It can't be opened: {getattr(error, 'strerror', None) or error}.")
    return content if len(content) <= MAX_UPLOAD_BYTES else Skip(1, TOO_LARGE)


def _review_interactively(
    opened: list[tuple[str, bytes | Skip]],
    hero: str | None,
    prizes: str | None,
    accept_draft: bool,
    against: str | None,
) -> None:
    uploads = []
    for file, content in opened:
        if isinstance(content, Skip):
            complain(where(file, content))
        else:
            uploads.append(Upload(name=Path(file).name.encode(errors="replace").decode(), content=content))
    # The coach checks this too, but takes seconds to start.
    faults = [where(name, each) if isinstance(each, Skip) else None for name, each in within_limits(uploads)[0]]
    if all(faults):
        raise Refusal(next(filter(None, faults), "There is nothing to review."))
    from cli.terminal import run_screens

    run_screens(lambda coach, player: coach.review(player, uploads, hero, prizes, accept_draft, against))


def _reports(hands: list[tuple[str, History]], against: str | None, *, grade: bool) -> list[dict[str, Any]]:
    # This import loads the compiler, which a refusal needn't wait for.
    from coach.features.review.json_report import hand_report

    reports = [hand_report(file, history) for file, history in hands]
    if grade:
        _add_decisions(reports, [history for _, history in hands], against)
    return reports


def _add_decisions(reports: list[dict[str, Any]], histories: list[History], against: str | None) -> None:
    from cli.compiling import start_engine
    from coach.features.review.json_report import decision_report
    from coach.features.review.opponents import Opponents
    from coach.judge.case import Bots
    from coach.judge.judge import judge

    def decisions(history: History, bots: Bots | None) -> list[dict[str, Any]]:
        made = () if history.hero is None else history.hand.decisions(history.hero)
        return [decision_report(spot, judge(spot, action, bots)) for spot, action in made]

    start_engine()()
    with ThreadPoolExecutor(2) as threads:
        results = threads.map(decisions, histories, map(Opponents(against).graded_against, histories))
        shown = track(
            results, "Pricing hands", len(histories), console=err, transient=True, disable=not err.is_terminal
        )
        for report, made in zip(reports, shown, strict=True):
            report["decisions"] = made


def _one_line(report: dict[str, Any]) -> str:
    parts = (
        f"{report['file']}: {report['site']} {report['limit']} {'tournament' if report['tournament'] else 'cash'}",
        f"{report['players']} players",
        f"big blind {report['big_blind']:,.10g}",
        f"you hold {show(parse_cards(report['hero_cards']))}" if report["hero_cards"] else "no hero",
        f"board {show(parse_cards(report['board']))}" if report["board"] else "no flop",
        f"pot {report['total_pot']:,.10g}",
    )
    return " · ".join(filter(None, (*parts, " ".join([*report.get("unsure", ()), *report["assumptions"]]))))
