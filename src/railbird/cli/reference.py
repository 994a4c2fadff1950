"""`railbird outs`, `odds`, `icm` and `glossary`. They start no database."""

import json

from railbird.cli.console import print_screen
from railbird.coach.explaining.story import holding
from railbird.coach.reference.calculator import odds_screen, outs_section
from railbird.coach.reference.glossary import glossary_screen
from railbird.coach.tournaments.calculator import icm_screen
from railbird.coach.tournaments.typed import read_amounts
from railbird.coach.wire import Screen
from railbird.engine.cards import parse_cards, show, spell
from railbird.engine.icm import ERROR, icm
from railbird.engine.outs import outs
from railbird.engine.ranges import Range


def run_outs(cards: str, board_cards: str, against: str | None, *, as_json: bool) -> None:
    held, board, theirs = parse_cards(cards), parse_cards(board_cards), Range.parse(against) if against else None
    found = outs(held, board)
    if as_json:
        groups = {name: [spell([card]) for card in group] for name, group in found.groups.items()}
        print(json.dumps({"outs": groups, "board_pairs": [spell([card]) for card in found.shared]}))
    else:
        print_screen(Screen(title=f"{holding(held)} on {show(board)}", sections=[outs_section(held, board, theirs)]))


def run_odds(question: str) -> None:
    print_screen(odds_screen(question).model_copy(update={"choices": []}))


def run_icm(stacks: str, payouts: str, *, as_json: bool) -> None:
    asked = read_amounts(stacks, "stacks"), read_amounts(payouts, "prizes")
    if as_json:
        print(json.dumps({"equities": icm(*asked), "error": ERROR * sum(asked[1])}))
    else:
        print_screen(icm_screen(*asked))


def run_glossary(term: str) -> None:
    print_screen(glossary_screen(term).model_copy(update={"choices": []}))
