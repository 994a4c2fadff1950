"""Handles the builder's choices: loads the step that a button names, and shows a page of it or edits it."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from coach.api.wire import Screen
from coach.explain.money import Money
from coach.features.builder import action_edits, choices, table_edits
from coach.features.builder.action_pages import move_page, moves_page
from coach.features.builder.card_edits import count_on, with_cards, with_shown
from coach.features.builder.card_pages import cards_page, deck_page
from coach.features.builder.next_page import next_page
from coach.features.builder.overview import overview
from coach.features.builder.store import Saved, Step, load, save
from coach.features.builder.table_pages import table_page
from coach.features.choice_fields import TYPED_SIZE
from coach.features.context import Coach
from coach.features.dealing.typed_money import read_bet
from coach.histories.draft import Draft
from coach.histories.draft_replay import replay_draft
from engine.rules.betting import Action
from engine.rules.cards import parse_cards
from engine.rules.notation import read_action

Kind = TypeVar("Kind", bound=choices.DraftChoice)


def handler(answer: Callable[[Saved, Kind], Screen | Step | Draft]) -> Callable[[Coach, str, Kind], Awaitable[Screen]]:
    """Makes a handler of a function that gives a page of the draft, or the draft as edited."""

    async def handle(coach: Coach, player: str, choice: Kind) -> Screen:
        saved = await load(coach, player, choice.token)
        result = answer(saved, choice)
        if isinstance(result, Screen):
            await save(coach, player, saved.step)  # It is the open draft again, and its buttons last afresh.
            return result
        return next_page(await save(coach, player, saved.edited(result) if isinstance(result, Draft) else result))

    return handle


def open_below(saved: Saved, choice: choices.OpenDraft) -> Screen:
    return overview(saved).model_copy(update={"fresh": True})


def carry_on(saved: Saved, choice: choices.CarryOn) -> Draft:
    return action_edits.without_dead_plays(saved.draft)


def undo(saved: Saved, choice: choices.Undo) -> Screen:
    return next_page(saved) if saved.step.entering else overview(saved)


def show_part(saved: Saved, choice: choices.ShowPart) -> Screen:
    if choice.part != "action":
        return cards_page(saved) if choice.part == "cards" else table_page(saved)
    so_far = replay_draft(saved.draft)
    if so_far.hand.moves:
        return moves_page(saved)
    return next_page(saved) if so_far.doubt or so_far.hand.over else move_page(saved, 0)


def pick_cards(saved: Saved, choice: choices.PickCards) -> Screen | Draft:
    picked = parse_cards(choice.picked or "")
    if len(picked) < count_on(choice.street):
        return deck_page(saved, choice.street, picked)
    return with_cards(saved.draft, choice.street, choice.picked or "")


def take_action(saved: Saved, choice: choices.TakeAction) -> Step:
    so_far = replay_draft(saved.draft)
    betting = action_edits.betting_at(so_far, choice.move)
    typed = choice.action == TYPED_SIZE
    money = Money(so_far.chip, so_far.currency, betting.setup.big_blind)
    action = read_bet(choice.answer, betting, money) if typed else read_action(choice.action, betting)
    return _after(saved, choice.move, [action])


def pass_turns(saved: Saved, choice: choices.PassTurns) -> Step:
    betting = action_edits.betting_at(replay_draft(saved.draft), choice.move)
    return _after(saved, choice.move, action_edits.passes(betting, choice.turns))


def end_here(saved: Saved, choice: choices.EndHere) -> Step:
    return saved.edited(action_edits.ended_at(saved.draft, choice.move), entering=False)


def type_table(saved: Saved, choice: choices.TypeTable) -> Draft:
    if choice.detail == "stakes":
        return table_edits.with_stakes(saved.draft, choice.answer)
    if choice.detail == "rake":
        return table_edits.with_rake(saved.draft, choice.answer)
    return table_edits.with_stack(saved.draft, choice.answer)


def type_player(saved: Saved, choice: choices.TypePlayer) -> Draft:
    if choice.detail == "shown":
        return with_shown(saved.draft, choice.position, choice.answer)
    return table_edits.with_stack(saved.draft, choice.answer, choice.position)


def _after(saved: Saved, move: int, actions: list[Action]) -> Step:
    """The step after some actions. If nothing follows them, the player is asked what came next.

    They aren't asked if they only gave the last bet its size, since the hand ended there before.
    """
    draft = action_edits.with_actions(saved.draft, move, actions)
    before, after = replay_draft(saved.draft), replay_draft(draft)
    are_last = not after.doubt and len(after.hand.moves) == move + len(actions)
    was_last = len(before.hand.moves) + len(saved.draft.plays) - before.played == move + 1
    resized = was_last and actions[-1].aggressive and saved.draft.plays[-1].kind in action_edits.BETS
    return saved.edited(draft, entering=saved.step.entering or (are_last and not resized))
