"""The choices that are offered by a feature which may not import the feature that handles them."""

from typing import Annotated

from coach.api.choices import ChoiceId, Matching, NamedChoice, OneOf
from engine.rules.games import Game
from engine.rules.setup import MAX_SEATS, Setup

_Position = Annotated[
    str, OneOf({name.lower().replace("+", ""): name for name in Setup.standard([1] * MAX_SEATS).positions})
]


class DrillTopic(ChoiceId, form="d.topic.{topic}"):
    """Starts an endless drill. The drills handle it, and the report on leaks offers it too."""

    topic: Annotated[str, Matching("[a-z0-9_-]+")]
    """A leak's key, or a topic's words joined by hyphens."""


class ShareDrill(NamedChoice, form="c.share.{stamp}"):
    """Shares a finished daily drill. The community feature handles it."""

    stamp: Annotated[str, Matching("[0-9]{8}")]


class BrowseFormation(ChoiceId, form="w.pot.{raiser}.{caller}.{raises}[.{seat}.{game}.{seats}.{depth_bb}]"):
    """Opens the browser's report on a formation's flops. The first three fields are those of `Formation`."""

    raiser: _Position
    caller: _Position
    raises: Annotated[int, Matching("[0-3]")]
    seat: _Position | None = None
    """The player's own seat. The fields after it are those of `TableKind`, and all four come together."""
    game: Game | None = None
    seats: Annotated[int, Matching("[2-9]|10")] | None = None
    depth_bb: Annotated[int, Matching("[1-9][0-9]{1,2}")] | None = None
