"""The handlers of the commands and choices about a player's progress."""

from coach.features.progress import choices, filter_menus
from coach.features.progress.history import filtered_history, history, reopen, show_search
from coach.features.progress.leaks import leaks, one_leak
from coach.features.progress.rating import by_street
from coach.features.progress.stats import all_stats, stats
from coach.features.routes import Routes, on, opens

ROUTES = Routes(
    commands={"stats": stats, "leaks": leaks, "history": history},
    commands_with_text={"history": filtered_history},
    choices=[
        on(choices.ShowStats, stats),
        on(choices.ShowAllStats, all_stats),
        opens(choices.ShowSkillByStreet, by_street),
        on(choices.ShowLeaks, leaks),
        on(choices.ShowLeak, one_leak),
        on(choices.ShowPastHands, history),
        on(choices.ShowSearch, show_search),
        on(choices.ShowFilters, filter_menus.show_filters),
        on(choices.SetFilter, filter_menus.set_filter),
        on(choices.TypeFilters, filter_menus.type_filters),
        on(choices.OpenFoundHand, reopen),
        on(choices.OpenPastHand, reopen),
        on(choices.OpenLeakExample, reopen),
    ],
)
