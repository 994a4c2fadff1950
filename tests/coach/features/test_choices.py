import random
import re
from re import _parser

import pytest

from coach.api.choices import Go, UnknownChoice, choice_classes, parse_choice
from coach.api.commands import Command, Help, TextOption
from coach.api.wire import MAX_CHOICE_ID, MAX_HANDS, QUESTIONS
from coach.explain.show_work.pages import PAGES
from coach.features.drills.choices import ShowDailyVerdict, ShowTopicVerdict
from coach.features.progress.choices import OpenFoundHand, OpenLeakExample, OpenPastHand, ShowLeak
from coach.features.review.choices import ShowReviewHand
from coach.features.routes import Routes
from coach.features.shared_choices import DrillTopic
from coach.features.study.choices import AgainstType, ShowOptions, ShowWork, StartReplay
from coach.features.study.what_if import KINDS
from coach.features.table.choices import SetChairSkill, SetChairType, ShowHandEnd
from coach.features.tournaments.choices import EnterTournament
from coach.features.tournaments.rungs import RUNGS
from coach.platform.ids import content_id
from coach.record.leaks.catalogue import LEAKS
from coach.service import routing
from engine.bots.character import Skill
from engine.bots.types import TYPES
from engine.rules.games import Game
from tests.coach.features import old_choices

OLD = old_choices.CHOICES | old_choices.QUESTIONS
HAND = content_id("a hand")


def drawn(nodes, chance):
    """Draws a text that a parsed regular expression matches."""
    text = ""
    for operator, argument in nodes:
        match operator.name:
            case "LITERAL":
                text += chr(argument)
            case "RANGE":
                text += chr(chance.randint(*argument))
            case "IN":
                text += drawn([chance.choice(argument)], chance)
            case "BRANCH":
                text += drawn(chance.choice(argument[1]), chance)
            case "SUBPATTERN":
                text += drawn(argument[3], chance)
            case _:
                fewest, most, repeated = argument
                text += "".join(drawn(repeated, chance) for _ in range(chance.randint(fewest, min(most, 20))))
    return text


def samples(pattern, count=300):
    chance, nodes = random.Random(pattern), _parser.parse(pattern)
    return {drawn(nodes, chance) for _ in range(count)}


@pytest.mark.parametrize("pattern", OLD)
def test_an_id_on_an_old_message_keeps_its_meaning_and_its_label_in_the_metric(pattern):
    label = pattern.partition("(")[0].replace("\\", "").rstrip(".")
    for old_id in samples(pattern, 2_000 if pattern.startswith("s") else 300):
        choice = parse_choice(old_id)
        assert choice == OLD[pattern](*re.fullmatch(pattern, old_id).groups()), old_id
        assert (choice.asks in QUESTIONS) == (pattern in old_choices.QUESTIONS), old_id
        assert routing.kind_of(old_id) == label


def test_an_old_position_still_names_what_it_did():
    rungs = [RUNGS[parse_choice(f"n.sit.{place}").rung_key].preset.name for place in range(5)]
    assert rungs == ["Home Game", "Pub League", "Card Room", "Weekly Regulars", "Final Table"]
    pages = [PAGES[parse_choice(f"s.ab.0.k{place}.p.end.ab").page].name for place in range(4)]
    assert pages == ["Hand and outs", "The price", "Bluffs and blockers", "Bet sizes"]
    assert {parse_choice(f"t.chair.0.type.{place}").type_key for place in range(10)} <= TYPES.keys()


@pytest.mark.parametrize("kind", choice_classes())
def test_a_choice_survives_its_id_and_no_other_class_accepts_that_id(kind):
    kinds = choice_classes()
    for text in samples(kind.pattern.pattern):
        choice = kind.parse(text)
        assert kind.parse(choice.id) == choice
        for each in (text, choice.id):
            assert [other for other in kinds if other.pattern.fullmatch(each)] == [kind]


def test_every_kind_of_choice_has_exactly_one_handler():
    bound = [route.kind for routes in routing.ROUTES for route in routes.choices]
    assert sorted(bound, key=str) == sorted(set(choice_classes()) - {Go}, key=str)


def test_a_new_id_names_an_item_by_a_key_and_not_by_a_position():
    place = HAND, 0, ShowHandEnd(HAND)
    studied = [ShowWork(*place, page) for page in PAGES]
    studied += [view(*place, kind.key) for kind in KINDS for view in (AgainstType, StartReplay)]
    others = [SetChairType(0, key) for key in TYPES] + [SetChairSkill(0, skill) for skill in Skill]
    others += [EnterTournament(key) for key in RUNGS]
    keys = [each.id.split(".")[3] for each in studied] + [each.id.split(".")[-1] for each in others]
    assert all(re.fullmatch("[a-z-]{2,}", key) for key in keys)
    assert all(parse_choice(each.id) == each for each in studied + others)


def test_the_longest_ids_fit():
    backs = [
        ShowHandEnd(HAND),
        ShowDailyVerdict("20261231", 4),
        ShowTopicVerdict(HAND),
        ShowReviewHand(HAND[:16], MAX_HANDS),
        OpenPastHand(HAND, True, 999_999),
        OpenLeakExample(HAND),
        OpenFoundHand(HAND, HAND[:7]),
    ]
    choices = [ShowWork(HAND, 99, back, page) for back in backs for page in PAGES]
    choices += [
        view(HAND, 99, back, kind.key) for back in backs for kind in KINDS for view in (AgainstType, StartReplay)
    ]
    choices += [each for key in LEAKS for each in (DrillTopic(key), ShowLeak(key, Game.TOURNAMENT))]
    for choice in choices:
        assert len(choice.id) <= MAX_CHOICE_ID and parse_choice(choice.id) == choice


def test_a_way_back_that_nothing_handles_is_carried_along():
    choice = parse_choice("s.ab.0.o.no.such.page")
    assert choice == ShowOptions("ab", 0, UnknownChoice("no.such.page")) and choice.id == "s.ab.0.o.no.such.page"


@pytest.mark.parametrize("text", ["", "go.play", "p.act", "p.end.AB", "n.sit.5", "s.ab.0.t9.go.play", "talk.nit.won"])
def test_commands_and_made_up_ids_share_one_label_in_the_metric(text):
    assert routing.kind_of(text) == "other"


@pytest.mark.parametrize(
    ("name", "options", "missing"),
    [
        ("unbound", {}, "`commands`"),
        ("bound", {"takes_table": True}, "`commands_with_table`"),
        ("bound", {"text_options": (TextOption("words", ""),)}, "`commands_with_text`"),
    ],
)
def test_a_command_that_lacks_a_handler_stops_the_start(name, options, missing):
    command = Command(name=name, discord_help="", help=Help(None), **options)
    with pytest.raises(LookupError, match=f"/{name} has no handler.*{missing}"):
        routing.require_handlers([command], [Routes(commands={"bound": print})])
