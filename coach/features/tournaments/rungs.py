"""The ladder's rungs: five tournament tables, each tougher than the last."""

from typing import NamedTuple

from coach.features.dealing.presets import PRESETS, Preset
from coach.record.ratings.rating import SkillRating
from engine.bots.character import Character, Skill


class Rung(NamedTuple):
    opens_at: int
    """The settled tournament rating that a player needs to enter. The rung at 0 is open to everyone."""
    preset: Preset

    def is_open(self, rating: SkillRating) -> bool:
        return not self.opens_at or (rating.settled and rating.shown >= self.opens_at)


_FISH, _MIX, _GRIND = (PRESETS[key].characters for key in ("fish", "mix", "grind"))
_BEST = tuple(Character(key, Skill.ULTRA) for key in ("monster-tag", "lag", "tag", "tag") * 2)
RUNGS = {
    "home": Rung(0, Preset("Home Game", "loose players who ignore the prizes", 0, _FISH)),
    "pub": Rung(22, Preset("Pub League", "half loose players, and half regulars", 0, _FISH[:4] + _MIX[:4])),
    "room": Rung(35, Preset("Card Room", "a different type in each seat", 0, _MIX)),
    "weekly": Rung(48, Preset("Weekly Regulars", "competent players who know the bubble", 0, _GRIND)),
    "final": Rung(60, Preset("Final Table", "the strongest types, making hardly a slip", 0, _BEST)),
}
"""The rungs from easiest to hardest, each under the key that names it in a choice's id."""
