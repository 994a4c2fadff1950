"""The screens from which a topic is picked, and then adjusted."""

from coach.api.choices import Go
from coach.api.wire import Choice, Line, Refusal, Screen, Section
from coach.explain.opponents import model_name
from coach.features.context import Coach
from coach.features.drills.choices import AdjustTopic, NextTopicHand, ShowAdjustments, ShowTopics, TypeTopic
from coach.features.drills.leak_targeting import weaknesses
from coach.features.drills.questions import DrillQuestion, load_topic_question
from coach.features.drills.reminders import settings_choice
from coach.features.drills.topics import read_topic
from coach.features.shared_choices import DrillTopic
from coach.features.trainer.spot_filter import SpotFilter, plain_words, read_filter
from coach.platform.connections import Connection
from coach.record.leaks.catalogue import LEAKS
from engine.bots.pools import POOLS
from engine.rules.formation import Formation

TOPICS = ShowTopics().button("Drill a topic")
_FORMATIONS = (
    *(Formation(raiser, "BB") for raiser in ("BTN", "CO", "UTG", "SB")),
    Formation("CO", "BTN"),
    *(Formation(raiser, caller, 2) for raiser, caller in (("SB", "BTN"), ("BTN", "CO"))),
)
_MENUS = {
    "Seats": [side.name for each in _FORMATIONS for side in (each, Formation(each.caller, each.raiser, each.raises))],
    "A street or a play": [
        *("Preflop", "Flop", "Turn", "River", "First in", "Facing an open", "Facing a 3-bet", "Squeeze"),
        *("Isolating limpers", "C-betting", "Facing a c-bet", "Barrelling", "Bluff-catching", "3-bet pots"),
        *("Multiway", "Paired boards"),
    ],
    "Another game": [
        *(f"Against {model_name(key)}" for key in POOLS),
        *("40 bb tournament", "Push or fold", "Bubble calls", "Satellite folds", "Limit call-downs"),
    ],
}
_BUTTONS = ("Anything", "Exploits", "My misses")
_ADJUSTMENTS = {
    "How far to play": (("length",), ("One decision", "Whole street", "Whole hand")),
    "Start on": (("street",), ("Any street", "Preflop", "Flop", "Turn", "River")),
    "Stacks": (("depth",), ("10 bb", "20 bb", "40 bb", "60 bb", "100 bb", "200 bb")),
    "Flops": (
        ("flop", "height", "draws", "suits", "pairing"),
        ("Any flop", "Dry", "Wet", "Paired", "Monotone", "Ace-high", "Low"),
    ),
}
"""For each menu, the facets of a topic that it sets, and its settings. The first often only clears those facets."""


async def menu(coach: Coach, player: str) -> Screen:
    async with coach.database.transaction() as connection:
        weak = await weakness_choices(connection, player)
    lines = [
        Line(text="Pick one, and go on for as long as you like. Or type your own:"),
        Line(label="A situation", text="BTN vs BB flop c-bets, CO preflop 40 bb, river whole hand"),
        Line(label="A leak", text="limping, paying off"),
        Line(label="A stage", text="outs, pot odds, ranges"),
        Line(text="The first seat is yours. Exploits name the opponent's type.", quiet=True),
    ]
    listed = [_in_menu(DrillTopic(_key(name)).button(name), title) for title, names in _MENUS.items() for name in names]
    buttons = [DrillTopic(_key(name)).button(name) for name in _BUTTONS]
    others = [TypeTopic().button("Type a topic…"), Go("drill").button("Daily drill"), settings_choice(player)]
    return Screen(title="Drill a topic", sections=[Section(lines=lines)], choices=[*listed, *weak, *buttons, *others])


async def weakness_choices(connection: Connection, player: str) -> list[Choice]:
    keys = await weaknesses(connection, player)
    return [DrillTopic(key).button(f"Drill: {LEAKS[key].name}") for key in keys if key in LEAKS]


async def adjustments(coach: Coach, player: str, choice: ShowAdjustments) -> Screen:
    question = await load_topic_question(coach, player, choice.question_id)
    settings = [
        _in_menu(AdjustTopic(question.id, _key(name)).button(name), title)
        for title, (_, names) in _ADJUSTMENTS.items()
        for name in names
    ]
    lines = [
        Line(text="Change one thing, and the rest stays. In a whole street or hand, the solver plays back at you."),
        Line(text="A typed topic can also have the table's size, antes, rake or one flop, such as Ks7h2d.", quiet=True),
    ]
    others = [NextTopicHand(question.id).button("Back", primary=True), TypeTopic().button("Type a topic…")]
    return Screen(title=f"Adjust · {question.topic}", sections=[Section(lines=lines)], choices=[*settings, *others])


def adjusted(question: DrillQuestion, setting: str) -> str:
    """The words of the question's topic, with the setting in place of what they said about the same thing."""
    wanted, change = read_topic(question.topic or "").dealt, read_filter(plain_words(setting))
    facets = next((facets for facets, names in _ADJUSTMENTS.values() if setting in map(_key, names)), None)
    if not (wanted and change and facets):
        raise Refusal("That topic can't be adjusted so.")
    kept = {facet: names for facet, names in wanted.named.items() if facet not in facets}
    return SpotFilter.of({**kept, **change.named}).name or "100 bb"  # With nothing left, it is any spot at all.


def _key(name: str) -> str:
    return name.lower().replace(" ", "-")


def _in_menu(choice: Choice, title: str) -> Choice:
    return choice.model_copy(update={"menu": title})
