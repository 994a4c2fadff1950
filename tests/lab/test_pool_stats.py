import io
import json
from zipfile import ZipFile

import pytest

from coach.api.wire import Refusal
from coach.hud import pool_stats as shipped
from lab.tables import pool_stats
from tests.pastes import phh


def zipped(*hands):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("01.phhs", "\n".join(hands))
    return content.getvalue()


def test_a_pool_is_everyone_but_the_player_who_recorded_it(tmp_path, monkeypatch):
    monkeypatch.setattr(pool_stats, "FILE", tmp_path / "table.json")
    (tmp_path / "online.zip").write_bytes(zipped(phh("p2 cbr 300", "p1 f"), phh("p2 f")))
    with pytest.raises(Refusal, match=r"There is no .*home\.zip"):
        pool_stats.generate(tmp_path, print)
    (tmp_path / "home.zip").write_bytes(zipped(phh("p2 cbr 300", "p1 f", cards=("????", "????"))))
    pool_stats.generate(tmp_path, print)
    table = json.loads(pool_stats.FILE.read_text())
    assert table["online"] == {"hands": 2, "counts": {"vpip": [1, 2], "pfr": [1, 2], "steal": [1, 2]}}
    assert table["home"]["counts"]["blind_defence"] == [0, 1]


@pytest.mark.slow
def test_the_shipped_table_is_what_its_generator_counts(shared, tmp_path, monkeypatch):
    monkeypatch.setattr(pool_stats, "FILE", tmp_path / "table.json")
    pool_stats.generate(shared / "pools", print)
    assert pool_stats.FILE.read_text() == shipped.FILE.read_text()
