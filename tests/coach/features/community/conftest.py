from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from coach.api.client import CoachClient
from coach.api.wire import Origin
from coach.features.community import daily_spot
from coach.features.dealing import scene
from engine.rules.betting import Street
from tests.players import Player


@pytest.fixture
def clock():
    return SimpleNamespace(now=datetime(2026, 3, 16, 6, tzinfo=UTC))  # A Monday.


@pytest.fixture
def coach(coach, clock, monkeypatch):
    """Without pictures, and with spots before the flop, since drawing and solving would take most of the time."""
    monkeypatch.setattr(scene, "draw_table", lambda *_, **__: b"")
    monkeypatch.setattr(daily_spot, "_STREETS", (Street.PREFLOP,) * 7)
    return replace(coach, now=lambda: clock.now)


@pytest.fixture
def bot(http):
    return CoachClient(http)


@pytest.fixture
def members(coach, http):
    """Three members of server 5."""
    return [Player(f"test:member{number}", CoachClient(http, Origin(server=5)), coach) for number in range(3)]
