"""What a review leaves in Postgres: each hand once, and no name."""

import json
from datetime import UTC, datetime

import pytest

from coach.api.wire import Upload
from coach.features.study.export import exported
from coach.histories import read_histories
from coach.platform.database import Database, migrate, migrations
from coach.record.hands import load_hand
from tests.coach.histories.samples import CASH, swap
from tests.coach.histories.sites.sample_histories import OLD_PARTYPOKER, ROWS, log
from tests.pastes import STARS, phh
from tests.players import text_of

SHOVED = """\
PokerStars Hand #{number}: Tournament #3100000007, Hold'em No Limit - Level V (50/100) - 2026/03/14 20:00:00 ET
Table '3100000007 1' 9-max Seat #1 is the button
Seat 1: Villain (1000 in chips)
Seat 2: Other (300 in chips)
Seat 3: Hero (1000 in chips)
Other: posts small blind 50
Hero: posts big blind 100
*** HOLE CARDS ***
Dealt to Hero [Ah 9d]
Villain: raises 900 to 1000 and is all-in
Other: folds
Hero: folds
"""


async def send(player, text, prizes=None, name="hands.txt"):
    uploads = [Upload(name=name, content=text.encode())]
    return await player.settle(await player.client.review(player.name, uploads, None, prizes))


async def column(player, query):
    async with player.coach.database.transaction() as connection:
        return [row[0] for row in await connection.fetch(query)]


@pytest.mark.parametrize("first", [250000000001, 1], ids=["the site's numbers", "a count"])
async def test_hands_sent_again_with_prizes_are_stored_once_and_graded_by_them(player, first):
    text = SHOVED.format(number=first) + SHOVED.format(number=first + 1)
    verdicts = []
    for prizes, stored in (None, " "), ("50, 50", "50,50 "), ("65, 35", "65,35 "), (None, "65,35 "):
        await send(player, text, prizes)
        assert await player.count("hands") == await player.count(f"hands WHERE line LIKE '%payouts={stored}%'") == 2
        assert await player.count("decisions WHERE grade IS NOT NULL") == 2
        verdicts += await column(player, "SELECT DISTINCT verdict FROM decisions")
    assert len(set(verdicts[:3])) == 3 and verdicts[3] == verdicts[2]


async def test_prizes_sent_with_a_shorter_copy_go_to_the_fuller_one(player):
    whole = SHOVED.format(number=250000000001)
    await send(player, whole)
    await send(player, whole.removesuffix("Hero: folds\n"), "50, 50")
    assert await column(player, "SELECT line LIKE '%payouts=50,50 %r1000 f f' AND net_bb = -1 FROM hands") == [True]


async def test_the_prizes_button_stores_nothing(player):
    screen = await send(player, SHOVED.format(number=250000000001))
    assert "keeps the grade in chips" in text_of(await player.tap(screen, "Add the prizes", answer="50, 50"))
    assert await player.count("hands") == await player.count("hands WHERE line LIKE '%payouts= %'") == 1


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        (SHOVED.format(number=250000000001), "payouts=", "payouts=50,30,20"),
        (STARS, "rake=500,1000", "rake=467,3000"),
        ("Live 1/2, 200 eff. Folds to me on the BTN with 7s2h, I fold.", " large-opens=1", ""),
    ],
    ids=["with prizes", "with an inferred rake", "without the game's large opens"],
)
async def test_a_hand_stored_twice_under_older_ids_is_found_and_becomes_one(player, text, old, new):
    await player.review(text)
    async with player.coach.database.transaction() as connection:
        await connection.execute(
            """
            INSERT INTO hands (id, player_id, source, line, seat, first_move, about)
            SELECT older, player_id, source, replace(line, $1, $2), seat, 0, about FROM hands, unnest($3::text[]) older
            """,
            *(old, new, ["a" * 20, "b" * 20]),
        )
        await connection.execute("DELETE FROM hands WHERE id <> ALL($1)", ["a" * 20, "b" * 20])
        await connection.execute("UPDATE reviews SET id = 'older', hand_ids = $1", ["a" * 20])
    await player.review(text)
    assert await column(player, "SELECT id FROM hands") == ["b" * 20]
    assert await column(player, "SELECT DISTINCT hand_ids FROM reviews") == [["b" * 20]]


async def test_no_name_chat_or_file_name_is_stored(player):
    folds = "1/2, 200 eff. Zebulon raises to 6, I fold 7c2d in the BB."
    texts = [
        folds,
        folds.replace("7c2d", "7c3d") + " Zebulon folds and Zebulon would bet.",
        "1/2. Zebulon raises to 6, I call with 7c4d in the BB. Flop Ks9h2c, Zebulon zorps 10, I fold.",
        swap(CASH, "south: mucks hand", "north: tips $1 to Zebulon"),
        swap(CASH, "east: folds", "").replace("east", 'Zeb"ulon').replace("south", "Zebulon"),
        swap(CASH, "east: folds", "Zebulon: folds"),
        swap(CASH, "[Qc Jc]\neast", '[Q"Zebulon]\neast'),
        swap(OLD_PARTYPOKER, "( $80.50 )", "( $0 )")
        .replace("** Dealing down", "east posts big blind [$1]\n** Dealing down")
        .replace("east", "Zebulon"),
        phh("p2 f") + "hand = 'Zebulon against Hero'",
    ]
    uploads = [Upload(name="Zebulon's game.txt", content=text.encode()) for text in texts]
    await player.client.review(player.name, uploads, None)
    [skipped] = await column(player, "SELECT skipped FROM reviews")
    assert any(each.startswith("File 5, line 12: BTN acts, but it is the turn of UTG.") for each in skipped)
    assert await player.count("hands") >= 4
    rows = await column(player, "SELECT hands::text FROM hands UNION ALL SELECT reviews::text FROM reviews")
    assert [row for row in rows if "ulon" in row.lower()] == []


async def test_the_names_that_a_release_stored_are_taken_out(database_url):
    notes = {
        "Seats are assumed: MP as LJ, you as BTN, zebulon as BB, a caller as SB.": (
            "Seats are assumed: MP as LJ, you as BTN, an opponent as BB, a caller as SB."
        ),
        '"Zebulon folds" is taken as a remark, not an action.': '"…" is taken as a remark, not an action.',
        'Line 27, "Zebulon: "tips" $1", is taken to change no result.': 'Line 27, "…", is taken to change no result.',
        "The stack of Zebulon isn't given.": "A newcomer's stack isn't given.",
        '"b50" is taken as 50% of the pot.': '"b50" is taken as 50% of the pot.',
    }
    about = json.dumps({"site": "PHH", "reference": "Zebulon v Hero", "assumptions": list(notes)})
    async with Database.open(database_url, migrated=False) as database, database.transaction() as connection:
        await migrate(connection, [name for name in migrations() if name < "0010"])
        await connection.execute("INSERT INTO players VALUES ('p')")
        await connection.execute(
            "INSERT INTO hands (id, player_id, source, line, first_move, about) VALUES ('h', 'p', 'review', '', 0, $1)",
            about,
        )
        await connection.execute(
            "INSERT INTO reviews (id, player_id, hand_ids, skipped) VALUES ('r', 'p', '{h}', $1)",
            ["Zebulon.txt, line 12: Zebulon acts, but it is east's turn.", "Zebulon.png: This is an image."],
        )
        await migrate(connection)
        stored = json.loads(await connection.fetchval("SELECT about FROM hands"))
        assert stored == {"site": "PHH", "reference": "", "assumptions": list(notes.values())}
        unread = "A hand could not be read. Send it again to see why."
        assert await connection.fetchval("SELECT skipped FROM reviews") == [f"Line 12: {unread}", unread]


async def exported_texts(player):
    async with player.coach.database.transaction() as connection:
        ids = await connection.fetch("SELECT id FROM hands ORDER BY ordinal")
        entries = [await load_hand(connection, player.name, hand_id) for (hand_id,) in ids]
    return [(await exported(player.coach, entry))[1].content.decode() for entry in entries]


async def test_a_reviewed_hand_is_exported_with_its_own_number_time_and_tournament(player):
    await player.review(SHOVED.format(number=250000000001) + SHOVED.format(number=250000000002))
    assert [text.partition("\n")[0] for text in await exported_texts(player)] == [
        f"PokerStars Hand #{number}: Tournament #3100000007, Freeroll Hold'em No Limit - Level I (50/100)"
        " - 2026/03/14 20:00:00 ET"
        for number in (250000000001, 250000000002)
    ]


async def test_a_hand_with_no_time_is_exported_with_the_time_that_it_was_stored(player):
    await player.review(phh("p2 f"))
    async with player.coach.database.transaction() as connection:
        await connection.execute("UPDATE hands SET created_at = '2025-07-01 12:00Z'")
    [text] = await exported_texts(player)
    assert read_histories(text.encode())[0].played_at == datetime(2025, 7, 1, 12, tzinfo=UTC)


async def test_the_hands_of_a_tournament_played_here_are_exported_as_one_tournament(player):
    await player.review(SHOVED.format(number=1) + SHOVED.format(number=2))
    async with player.coach.database.transaction() as connection:
        await connection.execute("""UPDATE hands SET source = 'play', about = '{"table": "7f3a"}'""")
    first, second = (read_histories(text.encode())[0] for text in await exported_texts(player))
    assert first.tournament_number == second.tournament_number and first.reference != second.reference


async def test_a_straddled_pokernow_hand_is_stored_once_and_a_small_raise_in_it_is_graded(player):
    top = ROWS.partition("<east> folds")[0].replace(" (id: abc1001)", "")
    text = log(
        f"{top}<east> posts a straddle of 2.00\n<south> raises to 3.00\n<west> folds\n<north> folds\n<east> folds\n"
        "Uncalled bet of 1.00 returned to <south>\n<south> collected 5.50 from pot\n<south> shows a Q♣, J♣.\n"
    )
    doubled = text.replace("to 3.00", "to 4.00").replace("of 1.00 returned", "of 2.00 returned")
    await send(player, doubled)
    await column(player, "UPDATE hands SET line = replace(line, ' small-raises=1', '')")  # As the first release had it.
    await send(player, doubled)
    assert await player.count("hands") == 1
    await send(player, text)
    assert await player.count("hands JOIN decisions ON id = hand_id WHERE line LIKE '%r300%' AND grade IS NOT NULL")


@pytest.mark.parametrize("order", [1, -1], ids=["shown first", "shown last"])
async def test_of_two_copies_with_the_same_actions_the_one_with_the_shown_cards_is_kept(player, order):
    for rows in (ROWS, ROWS.partition("<north> shows")[0] + "<south> shows a Q♣, J♣.\n")[::order]:
        await send(player, log(rows))
    assert await player.count("hands") == await player.count("hands WHERE line LIKE '%Kd9d%'") == 1
