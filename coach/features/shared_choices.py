"""The choices that are offered by a feature which may not import the feature that handles them."""

from typing import Annotated

from coach.api.choices import ChoiceId, Matching, NamedChoice


class DrillTopic(ChoiceId, form="d.topic.{topic}"):
    """Starts an endless drill. The drills handle it, and the report on leaks offers it too."""

    topic: Annotated[str, Matching("[a-z0-9_-]+")]
    """A leak's key, or a topic's words joined by hyphens."""


class ShareDrill(NamedChoice, form="c.share.{stamp}"):
    """Shares a finished daily drill. The community feature handles it."""

    stamp: Annotated[str, Matching("[0-9]{8}")]
