import json
import re
import signal
import socket
from pathlib import Path

import pytest

from tests.cli.conftest import read_until
from tests.conftest import temporary_home
from tests.pastes import STARS, phh


def test_play_reads_numbered_choices_ends_with_its_input_and_keeps_the_hand(railbird, served):
    first = railbird("play", typed="\n99\n", **served)
    assert first.returncode == 0 and first.stderr.count("Type a number") == 2
    assert re.search(r"Hand 1 · you are the button with \w+[♣♦♥♠] \w+[♣♦♥♠]", first.stdout)
    assert re.search(r"Preflop +Finch.*\n +Stacks +you 100, Heron \(the small blind\) 99.5", first.stdout)
    second = railbird("play", typed="other\n0.1\nall-in\nwhy\nq\n", **served)
    assert second.stdout.startswith(first.stdout.split(">")[0])
    assert (
        "smallest raise" in second.stderr and "Your chance to win" in second.stdout and "[1] Next hand" in second.stdout
    )
    assert re.search("At the table +1 hand", railbird("stats", **served).stdout)


def test_a_question_at_a_prompt_is_answered_and_the_choices_keep_their_numbers(railbird, served):
    done = railbird("play", typed="what are pot odds?\nbanana\n4\nwhat if I had folded?\n", **served)
    table, defined, lost, played, supposed, _ = done.stdout.split("\n> ")
    assert "[4] All-in" in table and "break even" in defined and "didn't follow" in lost and "[4] All-in" in lost
    assert "Your raise before the flop was" in played and "Folding would be" in supposed


def test_a_question_in_place_of_a_size_is_answered_and_nothing_is_bet(railbird, served):
    done = railbird("play", typed="other\nwhat are pot odds?\n", **served)
    table, defined = done.stdout.split("Bet or raise to")
    assert "[4] All-in" in table and "break even" in defined and "[4] All-in" in defined


def test_ask_answers_one_message_and_remembers_the_hand_for_the_next(railbird, served):
    assert "a blunder" in railbird("ask", STARS, **served).stdout
    screen = json.loads(railbird("ask", "should", "I", "have", "folded?", "--json", **served).stdout)
    assert screen["sections"][0]["heading"] == "Folding would be right"


def test_cards_are_coloured_on_a_terminal(railbird, served):
    done = railbird("review", "-", typed=STARS, FORCE_COLOR="1", TERM="xterm-256color", NO_COLOR="", **served)
    assert "\x1b[1;31m6♥\x1b[0m" in done.stdout and "a blunder" in done.stdout


def test_with_no_settings_two_commands_share_the_servers_and_the_last_stops_them(railbird):
    with temporary_home() as home:
        with railbird.start("play", RAILBIRD_HOME=str(home)) as first:
            hand = read_until(first, "[1] Fold")
            [pid_file] = home.rglob("postmaster.pid")
            assert railbird("play", RAILBIRD_HOME=str(home)).stdout.startswith(hand)
            assert Path(pid_file).exists()
            first.send_signal(signal.SIGTERM)
            first.wait(30)
            assert "Traceback" not in first.stderr.read()
        assert not Path(pid_file).exists()
        assert railbird("play", RAILBIRD_HOME=str(home)).stdout.startswith(hand)


def test_started_with_nohup_in_the_background_it_outlives_a_hang_up_and_can_be_stopped(railbird, stores):
    before = {each: signal.signal(each, signal.SIG_IGN) for each in (signal.SIGINT, signal.SIGHUP)}
    process = railbird.start("play", **stores)
    for each, handler in before.items():
        signal.signal(each, handler)
    with process:
        read_until(process, "[1] Fold")
        process.send_signal(signal.SIGHUP)
        process.stdin.write("banana\n")
        process.stdin.flush()
        read_until(process, "banana")
        process.terminate()
        process.wait(30)
        assert "Traceback" not in process.stderr.read()


def test_the_terminal_plays_through_a_served_coach_with_its_token(railbird, stores):
    with railbird.start("serve", "--port", 0, COACH_TOKEN="secret", **stores) as service:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", read_until(service, "listening"))[0]
            assert "Hand 1" in railbird("play", COACH_URL=url, COACH_TOKEN="secret").stdout
            assert "COACH_TOKEN" in railbird("play", COACH_URL=url).stderr
        finally:
            service.terminate()
        assert "Traceback" not in service.stderr.read()


def test_serving_beyond_loopback_needs_a_token(railbird):
    done = railbird("serve", "--host", "0.0.0.0")
    assert done.returncode == 1 and "set COACH_TOKEN" in done.stderr


@pytest.mark.parametrize(
    ("setting", "address", "cause"),
    [
        ("DATABASE_URL", "postgresql://someone:hidden@127.0.0.1:{}/railbird", "Can't connect to Postgres"),
        ("DATABASE_URL", "no address", "DATABASE_URL"),
        ("REDIS_URL", "redis://:hidden@127.0.0.1:{}", "Can't connect to Redis"),
        ("COACH_URL", "http://127.0.0.1:{}", "isn't answering"),
    ],
)
def test_a_server_that_is_down_is_named(railbird, stores, setting, address, cause):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = railbird("play", **{**stores, setting: address.format(closed.getsockname()[1])})
    assert done.returncode == 1 and cause in done.stderr and "hidden" not in done.stderr


def test_the_operator_lists_a_disputed_verdict_and_works_it_out_again(railbird, stores, served, tmp_path):
    (file := tmp_path / "hand.phh").write_text(phh("p2 cbr 1000", "p1 f"))
    assert "saved" in railbird("review", file, typed="more\nthis looks\n", **served).stderr
    [report] = json.loads(railbird("reports", "--json", **stores).stdout)
    assert report["line"].endswith("| f | strangers") and report["decision"]["grade"] == "blunder"
    assert json.loads(railbird("judge", report["line"], "--json").stdout) == report["decision"]


def test_a_table_is_set_up_from_the_terminal_and_its_clock_folds_for_the_player(railbird, served):
    with railbird.start("table", **served) as process:
        process.stdin.write("players\ntwo\nclock\n10 s\ndeal\n")
        process.stdin.flush()
        assert "2 players" in read_until(process, "s left")
        assert "you fold" in read_until(process, "Nothing is charged")
        out, _ = process.communicate("next\nq\n", timeout=60)
    assert "Hand 2" in out
    assert "You left the table" in railbird("quit", **served).stdout
