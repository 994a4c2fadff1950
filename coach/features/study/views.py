"""The handler of the choices that study one decision, and most of the screens that they open."""

import secrets
from functools import partial

from coach.api.choices import Go
from coach.api.wire import Line, Refusal, Screen, Section, in_a_terminal
from coach.explain.explain import explain, explain_in_full
from coach.explain.glossary import glossed
from coach.explain.judged import Judged, ReadingLevel
from coach.explain.money import Money
from coach.explain.show_work.examined import Examined
from coach.explain.show_work.pages import PAGES, PageKey, first_page, page
from coach.explain.story import spot_section
from coach.features.browser.handlers import MY_WHOLE_RANGE, my_whole_range
from coach.features.context import Coach
from coach.features.preferences import reading_level
from coach.features.study import polls, replay, what_if
from coach.features.study.choices import (
    AgainstRange,
    AgainstType,
    Dispute,
    ExportHand,
    MakePoll,
    SaveAsDrill,
    ShowHindsight,
    ShowMore,
    ShowMyRange,
    ShowOptions,
    ShowRange,
    ShowTypes,
    ShowWhy,
    ShowWork,
    StartReplay,
    StudyChoice,
    WithPrizes,
)
from coach.features.study.decision import DISPUTE, StudiedDecision
from coach.features.study.export import exported
from coach.features.study.hindsight import hindsight
from coach.features.study.ranges import range_section
from coach.histories.prizes import PrizeStructure
from coach.judge.case import write_case
from coach.judge.ranges import policy_behind
from coach.platform.ids import content_id
from coach.record.disputes import THANKS, save_dispute
from coach.record.own_spots import save_spot
from engine.rules.betting import Street

_UNGRADED_TOO = (ShowWhy, ShowWork, ShowOptions, Dispute, ShowRange, ShowHindsight, ShowMore, ExportHand)
"""The views that also work for a decision that could not be graded."""


async def study(coach: Coach, player: str, choice: StudyChoice) -> Screen:
    stored, verdicts = await coach.grader.graded(player, choice.hand_id)
    if choice.number >= len(verdicts):
        raise Refusal("That hand has no such decision.")
    decision = StudiedDecision(stored, verdicts, choice.number, choice.back)
    if not isinstance(choice, _UNGRADED_TOO) and not decision.verdict.best:
        raise Refusal(decision.verdict.reason)
    done: dict[str, object] = {}
    match choice:
        case ShowWhy():
            return await why(coach, player, decision)
        case ShowOptions() | Dispute():
            return await _options(coach, player, decision, disputed=isinstance(choice, Dispute))
        case ShowWork():
            return await _work(coach, player, decision, choice.page)
        case ShowRange():
            latest = decision.spot.betting.street
            street = latest if choice.street is None else min(choice.street, latest)
            return await their_range(coach, player, decision, street)
        case ShowMyRange():
            leave, board = choice.back.button("Back"), stored.as_seen.board
            spot, verdict = decision.spot, decision.verdict
            return await my_whole_range(coach, player, spot, verdict, stored.bots, board=board, leave=leave)
        case ShowHindsight():
            money = Money(stored.details.chip, stored.details.currency, stored.hand.setup.big_blind)
            return decision.screen(await coach.scheduler.quick(hindsight, stored.hand, stored.decisions, money), [])
        case ShowTypes():
            return what_if.menu(decision)
        case AgainstType():
            key = f"type:{_cache_name(decision)}:{choice.type_key}:{choice.back.id}"
            against = partial(what_if.against_type, decision, choice.type_key, coach.cache)
            return await coach.scheduler.run(against, key=key)
        case AgainstRange():
            key = secrets.token_hex()
            return await coach.scheduler.run(partial(what_if.against_range, decision, choice.answer), key=key)
        case WithPrizes():
            return await _with_prizes(coach, player, decision, choice.answer)
        case StartReplay():
            return await replay.begin(coach, player, decision, choice.type_key)
        case SaveAsDrill():
            async with coach.database.transaction() as connection:
                await save_spot(connection, player, decision.spot, again=True)
            done = {"notice": "Saved. It is under Your own spots, in the drill."}
        case MakePoll():
            done = {"notice": await polls.pick(coach, player, decision)}
        case ExportHand():
            done = {"downloads": await exported(coach, stored)}
    return (await _more(coach, player, decision)).model_copy(update=done)


def _cache_name(decision: StudiedDecision) -> str:
    """Names the decision in a job's key.

    It includes the set-up, since a hand that is sent again with prizes keeps its id.
    """
    return f"{decision.stored.id}:{decision.number}:{content_id(decision.stored.hand.setup)}"


async def why(coach: Coach, player: str, decision: StudiedDecision) -> Screen:
    choices = [
        ShowRange(*decision.place).button("Their range"),
        ShowWork(*decision.place).button("Show the work"),
        ShowOptions(*decision.place).button("All options"),
    ]
    if decision.verdict.best:
        choices.insert(1, ShowMyRange(*decision.place).button(MY_WHOLE_RANGE))
        choices.append(StartReplay(*decision.place).button("Try it again"))
    choices.append(ShowMore(*decision.place).button("More…"))
    section = explain(decision.spot, decision.verdict, await reading_level(coach, player))
    return decision.screen([section], choices + decision.neighbours(ShowWhy))


async def _options(coach: Coach, player: str, decision: StudiedDecision, *, disputed: bool) -> Screen:
    stored, spot, verdict = decision.stored, decision.spot, decision.verdict
    if disputed:
        async with coach.database.transaction() as connection:
            await save_dispute(connection, player, write_case(spot, verdict.taken, stored.bots), verdict)
    worked = explain_in_full(spot, await coach.verdicts.in_full(spot, verdict, stored.bots))
    worked = await _at_their_level(coach, player, worked)
    links = [
        ShowWork(*decision.place).button("Show the work"),
        ShowRange(*decision.place).button("Their range"),
        ShowMore(*decision.place).button("More…"),
    ]
    if not disputed:
        links.append(Dispute(*decision.place).button(DISPUTE))
    screen = decision.screen(
        [await coach.scheduler.quick(spot_section, spot, live=stored.live), *worked],
        decision.neighbours(ShowOptions) + links,
    )
    return screen.model_copy(update={"notice": THANKS if disputed else None})


async def _work(coach: Coach, player: str, decision: StudiedDecision, page_key: PageKey | None) -> Screen:
    spot, verdict = decision.spot, decision.verdict
    judged = Judged(spot, verdict, await reading_level(coach, player))
    shown = page_key or first_page(judged)
    at = Examined(judged, decision.villain, policy_behind(spot, verdict, decision.stored.bots), coach.cache)
    key = f"work:{_cache_name(decision)}:{shown}:{judged.level}"
    sections = await coach.scheduler.run(lambda: page(at, shown), key=key)
    choices = [ShowWork(*decision.place, other).button(each.name) for other, each in PAGES.items() if other != shown]
    choices += [ShowOptions(*decision.place).button("All options"), ShowRange(*decision.place).button("Their range")]
    choices += [*decision.neighbours(ShowWork), Go("settings").button("Simpler or deeper")]
    return decision.screen([spot_section(spot, pictured=False, live=decision.stored.live), *sections], choices)


async def _with_prizes(coach: Coach, player: str, decision: StudiedDecision, typed: str) -> Screen:
    spot = PrizeStructure.read(typed).applied(decision.spot.as_hand()).spot()
    verdict = await coach.verdicts.on(spot, decision.verdict.taken, None)
    note = Section(lines=[Line(text="Your record keeps the grade in chips. Bounties are left out.", quiet=True)])
    sections = [spot_section(spot, pictured=False), explain(spot, verdict, await reading_level(coach, player)), note]
    return decision.screen(sections, [WithPrizes(*decision.place).button("Other prizes…")])


async def _at_their_level(coach: Coach, player: str, sections: list[Section]) -> list[Section]:
    return glossed(sections) if await reading_level(coach, player) is ReadingLevel.PLAIN else sections


async def their_range(coach: Coach, player: str, decision: StudiedDecision, street: Street) -> Screen:
    policy = (
        None
        if decision.verdict.against_solver
        else policy_behind(decision.spot, decision.verdict, decision.stored.bots)
    )
    key = f"range:{_cache_name(decision)}:{street}"
    section = await coach.scheduler.run(lambda: range_section(decision, street, policy, coach.cache), key=key)
    others = [each for each in Street if street != each <= decision.spot.betting.street]
    choices = [ShowRange(*decision.place, each).button(each.word.capitalize()) for each in others]
    if decision.verdict.best:
        choices.append(ShowMyRange(*decision.place).button(MY_WHOLE_RANGE))
        choices.append(ShowTypes(*decision.place).button("Change opponent"))
    return decision.screen(
        await _at_their_level(coach, player, [section]),
        [
            *choices,
            ShowWork(*decision.place).button("Show the work"),
            ShowOptions(*decision.place).button("All options"),
        ],
    )


async def _more(coach: Coach, player: str, decision: StudiedDecision) -> Screen:
    choices = []
    if decision.verdict.best:
        choices += [
            StartReplay(*decision.place).button("Try it again"),
            ShowTypes(*decision.place).button("Change opponent"),
            SaveAsDrill(*decision.place).button("Save as a drill"),
        ]
        if not in_a_terminal(player):
            choices.append(MakePoll(*decision.place).button("Make a poll"))
    choices += [ExportHand(*decision.place).button("Export the hand"), Dispute(*decision.place).button(DISPUTE)]
    return decision.screen(
        [await coach.scheduler.quick(spot_section, decision.spot, live=decision.stored.live)],
        choices + decision.neighbours(ShowMore),
    )
