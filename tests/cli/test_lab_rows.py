"""How `railbird lab` prints a lab's rows."""

import pytest

from cli.console import out
from cli.lab import print_rows


@pytest.fixture(autouse=True)
def eighty_columns(monkeypatch):
    monkeypatch.setattr(out, "_width", 80)


def printed(rows, capsys):
    print_rows(rows)
    return [line.split() for line in capsys.readouterr().out.splitlines() if line.strip()]


def test_rows_that_fit_are_a_table(capsys):
    rows = [{"player": "flawless", "rating": 63.5}, {"player": "limps", "rating": 51.2}]
    assert printed(rows, capsys) == [["player", "rating"], ["flawless", "63.5"], ["limps", "51.2"]]


def test_rows_too_wide_for_the_terminal_keep_each_figure_whole_beside_its_name(capsys):
    rows = [{f"cost_{column}": 1000.25 + column + row for column in range(16)} for row in range(2)]
    assert printed(rows, capsys) == [[*key.split("_"), str(value)] for row in rows for key, value in row.items()]
