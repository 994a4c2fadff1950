"""The handlers of /poll and /challenge, and of the choices on public posts."""

from coach.features.community import challenges, choices, polls, recap, share
from coach.features.routes import Routes, on
from coach.features.shared_choices import ShareDrill
from coach.features.study.choices import Vote

ROUTES = Routes(
    commands={"poll": polls.post_last_pick, "challenge": challenges.start},
    choices=[
        on(choices.PostPoll, polls.post_decision),
        on(Vote, polls.vote),
        on(choices.ExplainPoll, polls.why),
        on(choices.EnterChallenge, challenges.enter),
        on(choices.ShowChallenge, challenges.show),
        on(choices.ActInChallenge, challenges.act),
        on(choices.ShowChallengeHand, challenges.show_hand),
        on(choices.EndChallenge, challenges.end),
        on(choices.ShowBoard, recap.show_board),
        on(ShareDrill, share.share),
    ],
)
