import json
import subprocess
import sys

import pytest

from coach.histories import History, Skip, read_histories
from engine.rules.cards import spell
from tests.coach.histories.samples import ARRIVALS, CASH, PHH, pot, read, refusal, swap


@pytest.mark.parametrize("text", [CASH, PHH], ids=["PokerStars", "PHH"])
@pytest.mark.parametrize("arrival", ARRIVALS)
def test_a_hand_reads_the_same_however_it_arrives(text, arrival):
    history = read(ARRIVALS[arrival](text))
    assert (history.hand, history.hero) == (read(text).hand, read(text).hero)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("above", ["", "*** # 1 ***\n"])
def test_signs_and_names_survive_their_encoding(encoding, above):
    history = read((above + CASH.replace("$", "€").replace("south", "süd")).encode(encoding))
    assert (history.currency, history.names[3]) == ("€", "süd")


@pytest.mark.parametrize("encoding", ["cp1251", "utf-16-le"])
def test_an_encoding_that_is_not_recognised_still_gives_the_hand(encoding):
    assert read(swap(CASH, "south", "юг").encode(encoding)).hand == read(CASH).hand


@pytest.mark.parametrize("stray", [b"\xff", b"\xe9", b"\x81", b"\xe2\x82"])
def test_a_bad_byte_changes_neither_the_hand_nor_its_currency(stray):
    content = CASH.replace("$", "€").replace("south", "süd").encode().replace(b"Vega", b"Ve" + stray + b"ga")
    history = read(content)
    assert (history.currency, history.hand) == ("€", read(CASH).hand)


def test_a_utf_16_file_that_is_cut_inside_a_character_still_gives_the_hand():
    assert read(CASH.replace("south", "юг").encode("utf-16")[:-1]).hand == read(CASH).hand


@pytest.mark.parametrize("end", ["\r\n", "\r", "\r\r\n"])
def test_a_long_file_keeps_its_characters_and_line_numbers(end):
    found = read_histories((CASH.replace("$", "€") * 200).replace("\n", end).encode())
    assert [(each.line, each.currency) for each in found] == [(1 + 35 * number, "€") for number in range(200)]


def test_joined_files_give_each_hand_or_its_reason_in_order():
    parts = [CASH, swap(CASH, "Hold'em No", "Omaha Pot"), PHH, CASH, CASH.partition("\n")[2], CASH]
    found = read_histories(b"".join(part.encode("utf-8-sig") for part in parts))
    assert [(type(each), each.line) for each in found] == [
        (History, 1),
        (Skip, 36),
        (History, 71),
        (History, 89),
        (Skip, 125),
        (History, 158),
    ]


@pytest.mark.parametrize(
    ("game", "name"),
    [
        ("Omaha Hi/Lo Pot Limit", "Omaha"),
        ("7 Card Stud Limit", "stud"),
        ("HORSE (Razz Limit,", "stud"),
        ("Triple Draw 2-7 Lowball Limit", "draw"),
        ("6+ Hold'em No Limit", "short deck"),
        ("Hold'em Pot Limit", "pot-limit"),
        ("Split Hold'em No Limit", "its own rules"),
        ("Pineapple", "no game that Railbird knows"),
    ],
)
def test_another_game_is_refused_by_name(game, name):
    reason = refusal(swap(CASH, "Hold'em No Limit", game)).reason
    assert name in reason
    assert "Railbird reads" in reason


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "no text"),
        (b"\xef\xbb\xbf \r\n", "no text"),
        (b"I had aces and lost.", "No hand was found"),
        (bytes(range(256)), "No hand was found"),
        (b"\x89PNG\r\n\x1a\n", "image"),
        (b"\xff\xd8\xff\xe0", "image"),
        (b"PK\x03\x04", "zip"),
        (b"PokerStars Tournament #5, No Limit Hold'em\nBuy-In: $1", "tournament summary"),
        (b"Winamax Poker - Tournament summary : Vega(5)", "tournament summary"),
        (b"***** Cassava Tournament Summary *****", "tournament summary"),
        (b"\xd0\xcf\x11\xe0", "office document"),
        (b"Full Tilt Poker Game #5: Table Vega", "Full Tilt"),
        (b'{"hands": [{}]}', "neither"),
        (b"Poker Hand #OM5: PLO ($1/$2)", "Omaha"),
        (b"***** 888poker Hand History for Game 5 *****", "incomplete"),
        (CASH.partition("\n")[2], "no first line"),
        (CASH.replace("\n", " "), "line breaks"),
        (PHH.replace("\n", " "), "line breaks"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_is_no_hand_gets_a_reason(content, words):
    assert words in refusal(content).reason


def test_a_reason_repeats_little_of_the_text():
    assert len(refusal(swap(CASH, "east: folds", "east: tips $1 " + "x" * 5000)).reason) < 200


def test_text_with_no_trace_of_a_format_is_read_as_typed():
    assert read("1/2 live, 200 eff. I open to 6 on the button with AhJh, BB calls. Flop Kh 7h 2c: x, hero?").assumptions


@pytest.mark.parametrize("filler", ["1", "1 ", "[", " (", ": ", '"\\', "\r", "*", "0x1"])
def test_a_very_long_line_gets_an_answer(filler):
    for text, mark in (CASH, "#1001: "), (CASH, "south: bets "), (PHH, "antes = "), (PHH, "cbr "):
        assert read_histories(swap(text, mark, mark + filler * 50_000).encode())


def test_the_readers_load_no_numerical_library():
    code = "import sys, coach.histories; sys.exit(bool({'numpy', 'numba'} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_real_files_match_their_expected_values(shared):
    rows = json.loads((shared / "histories/expected.json").read_text())
    for row in rows:
        found = read_histories((shared / "histories" / row["file"]).read_bytes())
        if "refuse" in row:
            assert all(isinstance(each, Skip) and row["refuse"] in each.reason for each in found), row["file"]
            continue
        assert len(found) == row["hands"], row["file"]
        found = [each for each in found if isinstance(each, History)]
        assert len(found) >= row["hands"] - row.get("may_skip", 0), row["file"]
        if not found:
            continue
        history, hand = found[0], found[0].hand
        got = {
            "hero_cards": spell(history.unclaimed if history.hero is None else hand.holes[history.hero]) or None,
            "board": spell(hand.board),
            "players": hand.setup.seats,
            "big_blind": float(hand.setup.big_blind * history.chip),
            "total_pot": float(pot(history)),
            "limit": hand.setup.limit,
            "tournament": hand.setup.payouts is not None,
        }
        if row["total_pot"] is None:  # The file contradicts itself.
            del got["total_pot"]
        assert got == {key: row[key] for key in got}, row["file"]
    for pattern in "spots/*.phh", "pluribus/*.phhs", "reference/pokerbench/*.phhs":
        found = [each for path in shared.glob(pattern) for each in read_histories(path.read_bytes())]
        assert {type(each) for each in found} == {History}, pattern


@pytest.mark.parametrize("content", [b"", "".encode("utf-16"), b"\x81"])
def test_a_file_with_no_text_is_refused_without_a_warning_in_the_log(content, caplog):
    [found] = read_histories(content)
    assert isinstance(found, Skip) and not caplog.records
