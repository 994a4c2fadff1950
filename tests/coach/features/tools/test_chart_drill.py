import pytest

from coach.api.wire import ChartRequest
from coach.features.drills.topics import read_topic
from coach.features.shared_choices import DrillTopic
from coach.features.tools.chart_drill import drill_choices
from coach.features.tools.chart_spot import chart_spot
from coach.features.trainer.starts import starts_of


def in_big_blinds(betting):
    chips = (*betting.stacks, *betting.bets, *betting.antes)
    return [each / betting.setup.big_blind for each in chips], betting.seat, betting.folded, betting.setup.payouts


@pytest.mark.parametrize(
    "asked",
    [
        {"position": "CO"},
        {"position": "BB", "facing": "BTN", "open_to": 3, "rake": 4.5},
        {"position": "UTG", "facing": "BTN", "stack": 62.5, "ante": 0.2, "players": 5},
        {"position": "BB", "facing": "SB", "game": "push-fold", "stack": 10, "players": 2},
        {"position": "BTN", "straddle": True},
    ],
)
def test_a_charts_button_drills_that_very_chart(asked):
    situation = chart_spot(request := ChartRequest(**asked))
    [button] = drill_choices(request, situation)
    wanted = read_topic(DrillTopic.parse(button.id).topic).dealt
    [setup] = wanted.setups
    assert {str(in_big_blinds(start.hand.betting)) for start in starts_of(wanted, setup)} == {
        str(in_big_blinds(situation.betting))
    }


@pytest.mark.parametrize("asked", [{"after": "UTG limps, CO raises to 9"}, {"game": "push-fold", "stack": 20}])
def test_a_chart_that_no_topic_describes_has_no_button(asked):
    request = ChartRequest(position="BTN", **asked)
    assert drill_choices(request, chart_spot(request)) == []
