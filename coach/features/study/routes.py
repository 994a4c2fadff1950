"""The handlers of the choices about one decision."""

from coach.api.choices import choice_classes
from coach.features.routes import Routes, on
from coach.features.study import choices, replay
from coach.features.study.views import study

_VIEWS = [kind for kind in choice_classes() if issubclass(kind, choices.StudyChoice)]

ROUTES = Routes(
    choices=[
        *(on(kind, study) for kind in _VIEWS),
        on(choices.ActInReplay, replay.act),
        on(choices.ShowReplay, replay.show),
        on(choices.ShowWhyInReplay, replay.why),
    ],
)
