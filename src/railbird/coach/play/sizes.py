"""An action as a player gives it: by a button, or as a size that they type."""

import re

from railbird.coach.explaining.story import label
from railbird.coach.judging.options import offered_actions
from railbird.coach.wire import Choice, Refusal
from railbird.coach.words import bb
from railbird.engine.betting import Action, Betting
from railbird.engine.hand import Spot
from railbird.engine.notation import read_action, write_action
from railbird.engine.setup import Limit

_NUMBER = r"(\d{1,9}(?:\.\d*)?|\.\d+)"


def action_choices(spot: Spot, prefix: str, *, any_size: bool = False) -> list[Choice]:
    """Each id is the prefix and a word that `read_choice` takes."""
    bounds, actions = spot.betting.raise_bounds, offered_actions(spot.situation)
    choices = [Choice(id=f"{prefix}.{write_action(each)}", label=label(each, spot.betting)) for each in actions]
    if any_size and bounds and bounds[0] < bounds[1] and spot.betting.setup.limit is Limit.NO_LIMIT:
        choices.append(Choice(id=f"{prefix}.size", label="Other…", asks="size"))
    return choices


def read_choice(word: str, answer: str, betting: Betting) -> Action:
    action = read_size(answer, betting) if word == "size" else read_action(word, betting)
    if fault := betting.fault(action):
        raise Refusal(fault)
    return action


def read_size(text: str, betting: Betting) -> Action:
    """Big blinds (`7.5`), a part of the pot (`60%`, `2/3`, `pot`), a multiple of the bet (`3x`), `min` or `all-in`."""
    blind, pot = betting.setup.big_blind, betting.pot + betting.to_call
    words = re.sub(r"^(bet|raise)?(to)?", "", "".join(text.lower().split()).replace(",", "."))
    if re.fullmatch(r"all-?in|jam|shove|max", words):
        to: float = betting.all_in
    elif words == "min":
        to = min(betting.level + betting.increment, betting.all_in)
    elif words in ("pot", "half", "halfpot"):
        to = betting.level + pot / (1 if words == "pot" else 2)
    elif match := re.fullmatch(rf"{_NUMBER}(?:%|/([1-9]\d?))(?:pot)?", words):
        to = betting.level + pot * float(match[1]) / int(match[2] or 100)
    elif match := re.fullmatch(rf"{_NUMBER}(?:x|×)", words):
        to = float(match[1]) * (betting.level or pot)
    elif match := re.fullmatch(rf"{_NUMBER}(?:bbs?)?", words):
        to = float(match[1]) * blind
    else:
        raise Refusal(f'"{text[:40]}" isn\'t a size. Type big blinds (7.5), a part of the pot (60%) or all-in.')
    action = betting.bet_or_raise(round(to))
    if fault := betting.fault(action, lambda chips: f"{bb(chips, blind)} bb"):
        raise Refusal(fault)
    return action
