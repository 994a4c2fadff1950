"""The handlers of /analyse and of the analyser's choices."""

from coach.features.analyser import choices, costs, home, opponents, parts, preflop, tracker
from coach.features.routes import Routes, on

ROUTES = Routes(
    commands={"analyse": home.analyse},
    choices=[
        on(choices.ShowAnalysis, home.analysis),
        on(choices.ShowCosts, costs.costs),
        on(choices.ShowPart, parts.part),
        on(choices.ListPart, parts.part_hands),
        on(choices.ShowPreflop, preflop.by_seat),
        on(choices.ShowSeat, preflop.one_seat),
        on(choices.ListSeat, preflop.seat_hands),
        on(choices.ShowTracker, tracker.tracker),
        on(choices.ShowSeatStats, tracker.seat_stats),
        on(choices.ShowBands, tracker.bands),
        on(choices.ShowGraph, tracker.graph),
        on(choices.ShowOpponents, opponents.opponents),
    ],
)
