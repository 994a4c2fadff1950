"""The choices on public posts, and on the private screens that they open."""

from coach.api.choices import Back, ChoiceId, NamedChoice
from coach.features.choice_fields import Count, HexId
from coach.features.dealing.sizes import ActionChoice


class PostPoll(ChoiceId, form="c.poll.{verdict}"):
    """Puts a decision to the channel, at once."""

    verdict: Back
    """The Why? button of the verdict on that decision."""


class ExplainPoll(ChoiceId, form="c.why.{poll_id}"):
    """Explains a closed poll to one member, by the answer that they gave."""

    poll_id: HexId


class ShowBoard(NamedChoice, form="c.board"):
    """Shows the leaderboard of the server where it is chosen."""


class EnterChallenge(NamedChoice, form="c.enter.{challenge_id}"):
    """Enters a challenge, or goes on with it."""

    challenge_id: HexId


class ShowChallenge(ChoiceId, form="c.show.{challenge_id}"):
    """Shows the player's present deal, or the standings if they have none left."""

    challenge_id: HexId


class ActInChallenge(ActionChoice, form="c.act.{challenge_id}.{deal}.{step}.{action}"):
    challenge_id: HexId
    deal: Count
    step: Count
    """How many moves the hand had when the button was shown."""


class ShowChallengeHand(ChoiceId, form="c.hand.{challenge_id}.{deal}"):
    """Shows a deal that the player has finished, with its verdict."""

    challenge_id: HexId
    deal: Count


class EndChallenge(ChoiceId, form="c.end.{challenge_id}"):
    """Posts the result early, if everyone who entered has finished."""

    challenge_id: HexId
