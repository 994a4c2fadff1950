"""In a server, gives every screen with a verdict the button that puts its decision to the channel."""

from coach.api.choices import ChoiceId, Go, parse_choice
from coach.api.wire import Screen
from coach.features.community.choices import PostPoll, ShowChallengeHand
from coach.features.community.posts import asking_server
from coach.features.conversation.last_shown import telling_button
from coach.features.dealing.sizes import MOST_BUTTONS, ActionChoice
from coach.features.drills.choices import ExplainOwnSpot
from coach.features.study.choices import MakePoll, ShowWhy, ShowWhyInReplay
from coach.features.table.choices import DisputeAtTable, ShowWhyAtTable

_LABEL = "Ask the channel"


def with_poll_button(screen: Screen) -> Screen:
    """It takes the place of Make a poll, which needs /poll as well. Beside a full set of actions it is left to Why?."""
    if screen.public or not asking_server():
        return screen
    buttons = [parse_choice(choice.id) for choice in screen.choices]
    kept = [choice for choice, button in zip(screen.choices, buttons, strict=True) if not isinstance(button, MakePoll)]
    graded = len(kept) < len(buttons) or any(section.tone != "plain" for section in screen.sections)
    crowded = len(buttons) >= MOST_BUTTONS and any(isinstance(button, ActionChoice) for button in buttons)
    if not graded or crowded or not (verdict := _why_button(screen, buttons)):
        return screen
    return screen.model_copy(update={"choices": [*kept, PostPoll(verdict).button(_LABEL)]})


def _why_button(screen: Screen, buttons: list[ChoiceId]) -> ChoiceId | None:
    match telling_button(screen):
        case ShowWhy(back=ShowChallengeHand()):
            return None
        case ShowWhy(hand_id=hand_id, number=number):
            return ShowWhy(
                hand_id, number, Go("play")
            )  # A poll has no way back, and the id has no room for a long one.
        case ShowWhyAtTable() | ShowWhyInReplay() | ExplainOwnSpot() as button:
            return button
    # A table's own Why? page names its decision only in the button that disputes it.
    disputes = (button for button in buttons if isinstance(button, DisputeAtTable))
    return next((ShowWhyAtTable(each.table_id, each.version) for each in disputes), None)
