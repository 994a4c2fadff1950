"""Where the settings' choices lead."""

from railbird.coach.preferences import screens
from railbird.coach.routes import Routes

ROUTES = Routes(
    commands={"settings": screens.settings},
    choices={
        r"o\.level\.(plain|standard|expert|stage)": screens.set_level,
        r"o\.(talk|claude)\.(on|off)": screens.switch,
    },
)
