"""The grammar of a typed hand. Each function reads one phrase, and of two that are equally long the earlier wins."""

from coach.histories.typed.phrases import actions, cards, game, players, reads, talk

__all__ = ["actions", "cards", "game", "players", "reads", "talk"]
