"""The button that leads from a chart to the trainer's drill of it."""

from coach.api.wire import MAX_CHOICE_ID, ChartRequest, Choice, Refusal
from coach.api.words import number
from coach.features.shared_choices import DrillTopic
from coach.features.trainer.spot_filter import RAKE_CAP_BB, plain_words, read_filter
from coach.features.trainer.spot_types import SpotType
from engine.rules.hand import Situation

_PLAYS = ("first in", "vs open", "vs 3bet")
_GAMES = {"cash": "", "push-fold": "push fold", "limit": "limit"}


def drill_choices(request: ChartRequest, situation: Situation) -> list[Choice]:
    """There is no button for a chart that no topic describes, such as one after a typed line of play."""
    if request.after or (request.rake and request.rake_cap != RAKE_CAP_BB):
        return []
    spot_type = SpotType.of(situation)
    parts = [spot_type.seat, *(f"vs {seat}" for seat in spot_type.villains), _PLAYS[spot_type.raises]]
    parts += [f"{number(request.stack)}bb", f"{request.players}max", _GAMES[request.game]]
    parts += [f"{number(request.ante)} ante"] if request.ante or request.game == "push-fold" else []
    parts += [f"{number(request.rake)} rake"] if request.rake else []
    parts += [f"{number(request.open_to, 1)}x open"] if request.open_to else []
    parts += ["straddle"] if request.straddle else []
    words = plain_words(" ".join(parts))
    choice = DrillTopic(words.replace(".", "_").replace(" ", "-"))
    try:
        return [choice.button("Drill its edges")] if read_filter(words) and len(choice.id) <= MAX_CHOICE_ID else []
    except Refusal:
        return []
