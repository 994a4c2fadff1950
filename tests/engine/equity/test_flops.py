from collections import Counter
from itertools import combinations

import pytest

from engine.equity.flops import N_FLOPS, FlopTexture
from engine.rules.cards import parse_cards


@pytest.mark.parametrize(
    ("flop", "name"),
    [
        ("As8h3d", "Ace-high"),
        ("Ks7s2d", "King-high"),
        ("Js6h2d", "Queen- or jack-high"),
        ("9s4h2d", "Ten-high or lower"),
        ("QsJhTd", "Connected, high"),
        ("As4h2d", "Connected, low"),
        ("8s7h5d", "Connected, low"),
        ("7s7h2s", "Paired"),
        ("9s8s7s", "Monotone"),
    ],
)
def test_a_flop_has_its_texture(flop, name):
    assert FlopTexture.of(parse_cards(flop)) == name


def test_each_textures_share_is_its_count_of_all_flops_and_its_sample_is_of_it():
    counts = Counter(map(FlopTexture.of, combinations(range(52), 3)))
    for texture in FlopTexture:
        assert texture.share == pytest.approx(counts[texture] / N_FLOPS)
        assert [FlopTexture.of(flop) for flop in set(texture.sample(4))] == [texture] * 4
