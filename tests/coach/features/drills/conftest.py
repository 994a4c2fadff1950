from dataclasses import replace
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from coach.features.dealing import scene
from coach.features.drills import dealt
from tests.coach.features.drills.pupil import Pupil


@pytest.fixture
def clock():
    return SimpleNamespace(now=datetime(2026, 3, 14, 12, tzinfo=UTC))


@pytest.fixture
def coach(coach, clock, monkeypatch):
    """Without the pictures and the solving ahead, which would take most of these tests' time."""
    monkeypatch.setattr(dealt, "prepare", lambda *_: None)
    monkeypatch.setattr(scene, "draw_table", lambda *_, **__: b"")
    return replace(coach, now=lambda: clock.now)


@pytest.fixture
def player(player):
    return Pupil(player.name, player.client, player.coach)


@pytest.fixture
def stranger(stranger):
    return Pupil(stranger.name, stranger.client, stranger.coach)
