"""The choices on the analyser's pages."""

from typing import Annotated, Any, Literal

from coach.api.choices import ChoiceId, Matching, OneOf
from coach.features.choice_fields import Count, HexId
from coach.record.facts import FACING
from coach.record.leaks.catalogue import LEAKS
from coach.record.matchup import MATCHUP_KEY, MULTIWAY, SEAT_KEYS
from coach.record.scope import SCOPE_KEY, Scope
from engine.rules.betting import Kind, Street

Grouping = Literal["formation", "street", "action"]


class _AnyScope(Matching):
    def read(self, text: str, field_type: Any) -> Scope:
        return Scope.from_key(text)

    def write(self, value: Scope) -> str:
        return value.key


class ScopedChoice(ChoiceId):
    """The base of the choices about one upload, or about the hands of one game."""

    scope: Annotated[Scope, _AnyScope(SCOPE_KEY)]

    @property
    def home(self) -> ChoiceId:
        """The choice that leads to the summary of these hands."""
        return ShowUpload(self.scope.which) if self.scope.is_upload else ShowAnalysis(self.scope)


class ShowAnalysis(ScopedChoice, form="a.home.{scope}"):
    """Shows the things most worth fixing, with buttons for the other pages."""


class ShowUpload(ChoiceId, form="a.upload.{review_id}"):
    """Returns to an upload's summary. The review handles it, since the analyser may not import the review."""

    review_id: HexId


class ShowCosts(ScopedChoice, form="a.costs.{scope}.{by}"):
    by: Grouping = "formation"


class PartChoice(ScopedChoice):
    """The base of the choices about the decisions that fit every field that is set."""

    formation: Annotated[str, Matching(f"{MATCHUP_KEY}|{MULTIWAY}")] | None = None
    street: Street | None = None
    action: Kind | None = None
    leak: Annotated[str, Matching("|".join(LEAKS))] | None = None


_PART = "{scope}[.{formation}][.{street}][.{action}][.leak.{leak}]"


class ShowPart(PartChoice, form=f"a.part.{_PART}"):
    """Shows what those decisions cost, with buttons for their hands and their trainer."""


class ListPart(PartChoice, form=f"a.list.{_PART}"):
    """Lists their hands, costliest first."""


class ShowPreflop(ScopedChoice, form="a.pre.{scope}"):
    """Shows the errors before the flop, by seat."""


class SeatChoice(ScopedChoice):
    """The base of the choices about one seat's errors before the flop."""

    seat: Annotated[str, OneOf(SEAT_KEYS)]
    facing: Annotated[str, Matching("|".join(FACING))] | None = None


class ShowSeat(SeatChoice, form="a.seat.{scope}.{seat}[.{facing}]"):
    """Shows them on the chart's grid, and the costliest kinds in words."""


class ListSeat(SeatChoice, form="a.errors.{scope}.{seat}[.{facing}]"):
    """Lists their hands, costliest first."""


class ShowTracker(ScopedChoice, form="a.stats.{scope}"):
    """Shows each stat beside the solver's and the pool's."""


class ShowSeatStats(ScopedChoice, form="a.seats.{scope}"):
    """Shows the main stats and the result for each seat."""


class ShowBands(ScopedChoice, form="a.bands.{scope}"):
    """Shows the basic stats beside their healthy bands."""


class ShowGraph(ScopedChoice, form="a.graph.{scope}"):
    """Graphs the results."""


class ShowOpponents(ChoiceId, form="a.them.{review_id}.{page}"):
    review_id: HexId
    page: Count = 0
