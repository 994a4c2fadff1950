import pytest

from coach.histories import read_histories
from tests.pastes import phh

FIRST, SECOND, BOTH = (
    phh("p2 cbr 1000", "p1 cc", cards=each) for each in (("AsAh", "????"), ("????", "KsKh"), ("AsAh", "KsKh"))
)


@pytest.mark.parametrize(
    ("hands", "heroes"),
    [
        ([BOTH, SECOND, BOTH], [1, 1, 1]),
        ([FIRST] + [BOTH] * 120, [0] * 121),
        ([BOTH, BOTH], [None, None]),
        ([FIRST, SECOND, BOTH], [0, 1, None]),
        ([each.replace("players = ['First', 'Second']\n", "") for each in (FIRST, BOTH)], [0, None]),
    ],
)
def test_a_showdown_belongs_to_the_one_player_whose_cards_the_file_always_has(hands, heroes):
    assert [each.hero for each in read_histories("\n".join(hands).encode())] == heroes
