import pytest

from engine.rules.positions import position_named
from engine.rules.setup import Setup


@pytest.mark.parametrize("seats", range(2, 11))
def test_every_position_is_read_by_its_own_name(seats):
    positions = Setup.standard([1_000] * seats).positions
    assert tuple(map(position_named, positions)) == positions


@pytest.mark.parametrize(
    ("text", "name"),
    [(" the Cut-off", "CO"), ("under the gun", "UTG"), ("utg 2", "UTG+2"), ("big_blind", "BB"), ("blind", None)],
)
def test_a_position_is_read_as_people_write_it(text, name):
    assert position_named(text) == name
