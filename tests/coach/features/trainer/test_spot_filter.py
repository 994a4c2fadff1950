import random
from itertools import permutations

import pytest

from coach.api.wire import Refusal
from coach.features.dealing.standard import SETUP
from coach.features.trainer.phrases import PHRASES
from coach.features.trainer.spot_filter import plain_words, read_filter
from coach.features.trainer.starts import starts_of
from engine.errors import Illegal
from engine.rules.betting import Street
from engine.rules.formation import Formation
from engine.rules.setup import Limit, Rake

TYPED = {
    "BTN vs BB, flop, c-betting": ("BTN vs BB flop c-bets", "btn-vs-bb-flop-c-bets"),
    "SB vs BTN, 3-bet pots": ("sb-vs-btn-3-bet-pot", "small blind against the button in three-bet pots"),
    "UTG+1 vs BB, turn": ("utg1 v bb turn", "utg-1-vs-bb-turn"),
    "SB vs BB, 2 players": ("heads-up BTN vs BB", "hu sb v bb"),
    "multiway": ("multi-way pots", "3-way"),
    "squeeze": ("squeezing",),
    "isolating limpers": ("iso", "vs limpers", "isolating a limper"),
    "paired boards": ("paired",),
    "flop, ace-high boards, dry boards": ("dry ace-high flops",),
    "40 bb, tournaments": ("40 bb tournament", "MTT 40bb", "tournament, 40 big blinds deep"),
    "CO, preflop, 12.5 bb, 9 players, 0.1 ante": ("cutoff chart, full ring, 12.5bb with antes",),
    "BB, preflop, 3x opens, 4.5% rake": ("BB preflop 3 bb open 4.5% rake",),
    "CO vs BB, Ks7hTd": ("CO vs BB on K♠ 7♥ 10♦", "co-vs-bb-ks7htd"),
    "river, 1000 bb, whole hand": ("river 1,000 bb full hand",),
}


def read(text):
    return read_filter(plain_words(text))


@pytest.mark.parametrize("name", TYPED)
def test_a_situation_is_read_as_people_type_it(name):
    assert {read(text).name for text in (name, *TYPED[name])} == {name}


def test_any_mix_of_phrases_has_a_name_that_reads_back():
    chance, checked = random.Random(5), 0
    phrases = [*(name for facet in PHRASES.values() for name in facet), "30 bb", "8 players", "antes", "rake", "As8d3c"]
    for _ in range(600):
        try:
            wanted = read(", ".join(chance.sample(phrases, chance.randint(1, 4))))
        except Refusal:
            continue
        assert read(wanted.name).named == wanted.named
        checked += 1
    assert checked > 500


def test_a_topic_sets_the_table():
    [tournament], [raked], [limit] = (read(text).setups for text in ("40 bb mtt", "9-max straddle rake", "limit"))
    assert (tournament.stacks, tournament.payouts, tournament.antes) == ((4000,) * 6, (), (10,) * 6)
    assert (raked.seats, raked.blinds[2], raked.rake) == (9, 200, Rake(500, 400))
    assert limit.limit is Limit.FIXED_LIMIT and read("river").setups == [SETUP]
    assert max(setup.stacks[0] for setup in read("push or fold").setups) == 1200


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("5000 bb", "2 to 1,000"),
        ("12 players", "2 to 9"),
        ("UTG+2 6-max", "not a seat at a table of 6"),
        ("push or fold 20 bb", "20 bb tournament"),
        ("tournament with rake", "no rake"),
        ("heads-up straddle", "at least 4"),
    ],
)
def test_a_table_that_cannot_be_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read(text)


def test_a_formations_name_leads_to_that_formation_from_either_seat(full):
    checked = 0
    for raiser, caller in permutations(SETUP.positions if full else ("BTN", "BB"), 2):
        for formation in (Formation(raiser, caller, raises) for raises in range(4)):
            try:
                moves, _ = formation.play(SETUP)
            except Illegal:
                continue
            if formation.raises and not next(move for move in moves if move.action.kind != "fold").action.aggressive:
                continue  # A limp that is raised needs a topic that says so.
            if not formation.raises and caller != "BB":
                continue  # The big blind sees a limped flop too.
            for mine in (formation, Formation(caller, raiser, formation.raises)):
                starts = starts_of(read(mine.name.lower().replace(" ", "-")), SETUP)
                assert {(start.hand.moves, SETUP.positions[start.seat]) for start in starts} == {(moves, mine.raiser)}
                assert {start.street for start in starts} == set(list(Street)[1:])
                checked += 1
    assert checked >= 8
