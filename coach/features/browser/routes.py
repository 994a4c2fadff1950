"""The handlers of /solve and of the browser's choices."""

from coach.api.choices import choice_classes
from coach.features.browser import handlers
from coach.features.browser.choices import BrowserChoice, TypeLine
from coach.features.routes import Routes, on
from coach.features.shared_choices import BrowseFormation

ROUTES = Routes(
    commands={"solve": handlers.introduce},
    commands_with_text={"solve": handlers.solve},
    choices=[
        *(on(kind, handlers.step) for kind in choice_classes() if issubclass(kind, BrowserChoice)),
        on(TypeLine, lambda coach, player, choice: handlers.solve(coach, player, choice.answer)),
        on(BrowseFormation, handlers.report),
    ],
)
