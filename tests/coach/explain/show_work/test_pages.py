import random
import re
from dataclasses import replace

import pytest

from bot.embeds import embeds_of
from coach.api.wire import Line, Section
from coach.explain.brief import brief
from coach.explain.explain import explain, explain_in_full
from coach.explain.glossary import glossed, jargon_in
from coach.explain.judged import Judged, ReadingLevel
from coach.explain.reasons.catalogue import reasons_for
from coach.explain.show_work.examined import Examined
from coach.explain.show_work.pages import PAGES, page
from coach.explain.show_work.update import update_lines
from coach.explain.story import DOING, label, spot_section
from coach.explain.sums import by_branch, worked_ev
from coach.judge import judge as judging
from coach.judge.evaluators.rollout import RolloutEvaluator
from coach.judge.judge import judge
from coach.judge.ranges import fully_solved, ranges_after, ranges_now
from engine.bots.policy import Policy
from engine.equity.all_in import equity
from engine.equity.hand_strength import possible
from engine.equity.made_hands import made
from engine.rules.betting import FOLD
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.ranges import Range
from engine.rules.setup import Limit, Rake
from engine.rules.sizes import rollout_actions
from tests.equations import check_equations, reckon
from tests.hands import play, random_action, random_setup
from tests.stories import check_brief, check_story
from tests.verdicts import BOARD, TO_THE_RIVER

_TERMS = ({}, {}, {"rake": Rake(500, 300)}, {"payouts": (50, 30, 20)}, {"limit": Limit.FIXED_LIMIT, "cap": 4})


def random_spot(chance):
    """Any table of any game, after baseline play with some wild actions in it. Most are after the flop."""
    while True:
        setup = replace(random_setup(chance), **chance.choice(_TERMS))
        hand, policy, spots = Hand.deal(setup, shuffled(chance.random())), Policy.baseline(setup.seats), []
        while not hand.over:
            if len(hand.betting.live) <= 3:
                spots.append(hand.spot())
            wild = chance.random() < 0.25
            hand = hand.act(random_action(hand.betting, chance) if wild else policy.choose(hand.spot(), chance))
        if spots and (spots[-1].betting.street or chance.random() < 0.1):
            return chance.choice(spots[-4:]), policy


def check_fits(spot, sections):
    embeds = embeds_of([spot_section(spot, pictured=False), *sections])
    assert len(embeds) <= 10 and sum(map(len, embeds)) <= 6000
    assert not any((part or "").endswith("…") for e in embeds for part in (e.title, e.description, e.footer.text))


def check_words(spot, verdict):
    """Returns how many sums were checked, as the next function does."""
    betting, best, sums = spot.betting, verdict.best, 0
    for level in ReadingLevel:
        section = explain(spot, verdict, level)
        sums += check_equations([section])
        check_story(section, spot, verdict)
        if corrected := verdict.marked or "better by" in section.heading:
            assert re.search(f"({DOING[best.action.kind]}|er {best.action.kind}) (was|is the)", section.heading)
        said = section.prose.text if section.prose else ""
        check_brief(short := brief(spot, verdict, level), section, verdict)
        assert level is not ReadingLevel.PLAIN or not jargon_in([short]), short
        for given in reasons_for(Judged(spot, verdict, level)):
            assert (best if corrected else given.facts.right).action.kind in given.reason.favours, (said, best)
            assert given.facts.right in (best, verdict.chosen)
        for named in re.findall(r"(?:standard play|best play)(?: is)?: ([a-z\d. -]+?)\.(?: |$)", said):
            assert named in [
                label(v.action, betting).lower() for v in verdict.evaluation.values if v.in_mix or v is best
            ]
        assert level is not ReadingLevel.PLAIN or not jargon_in([section]), section
    for value in verdict.evaluation.values:
        for each in filter(
            None, (worked_ev(value, verdict.evaluation, betting), by_branch(value, verdict.evaluation, betting))
        ):
            assert reckon(each.answer) == pytest.approx(value.ev_bb, abs=0.0501)
    return sums


def check_verdict(spot, verdict, policy):
    sums = check_words(spot, verdict)
    at = Examined(Judged(spot, verdict, ReadingLevel.PLAIN), verdict.villains[-1], policy)
    for sections in (glossed(explain_in_full(spot, verdict)), *(page(at, key) for key in PAGES)):
        sums += check_equations(sections)
        check_fits(spot, sections)
        text = " ".join(f"{line.label} {line.text}" for section in sections for line in section.lines)
        assert len(spot.situation.board) < 5 or "ommitted" not in text, text
        assert not re.search(r"(?<![\d.])(?!0\.|99\.)\d+\.\d+%", text), text
    return sums


def test_every_sum_adds_up_argues_for_the_verdict_and_fits(full, monkeypatch):
    """The values come from short rollouts, which are as good as any for this, so that there can be thousands."""
    monkeypatch.setattr(
        judging, "against_solver", lambda spot, taken, cache: RolloutEvaluator(policy, budget=1).evaluate(spot, taken)
    )
    chance, sums, spots = random.Random(6), 0, 2_000 if full else 20
    for _ in range(spots):
        spot, policy = random_spot(chance)
        taken = chance.choice(rollout_actions(spot.betting, spot.situation.raises))
        sums += check_verdict(spot, judge(spot, taken), policy)
        board, ranges = spot.situation.board, [ranges_after(spot, n, policy)[0] for n in (0, len(spot.situation.moves))]
        lines = update_lines(*(each * possible(spot.cards + board) for each in ranges), board)
        sums += check_equations([Section(lines=lines)])
    assert sums > 10 * spots


def test_no_hands_plain_name_has_jargon():
    """Short decks, so that boards of three or four alike are common."""
    chance = random.Random(6)
    for _ in range(3_000):
        lowest = chance.randrange(0, 40, 4)
        deck = tuple(chance.sample(range(lowest, min(52, lowest + chance.choice((12, 20, 52)))), 7))
        plain = made(deck[:2], deck[2 : chance.randint(5, 7)]).plain
        assert not jargon_in([Section(lines=[Line(text=plain)])]), plain


@pytest.mark.parametrize("line", ["f f f r250 f c / x", f"{TO_THE_RIVER} x"])
def test_the_same_holds_of_solved_verdicts(line):
    spot = play(line, cards={"BTN": "JdTd"}, board=BOARD).spot()
    for value in judge(spot, None).evaluation.values:
        assert check_verdict(spot, judge(spot, value.action), None)


def test_a_solved_bets_branches_agree_with_the_ranges_behind_them():
    """The calling branch is printed as what the others leave, so this checks the others."""
    spot = play(f"{TO_THE_RIVER} x", cards={"BTN": "Ac9c"}, board=BOARD).spot()
    verdict = judge(spot, spot.betting.bet_or_raise(680))
    bet, theirs = verdict.chosen, ranges_now(spot, verdict.taken, None, full=fully_solved(spot, verdict))[1]
    called = (1 - bet.folds - bet.raises) * (bet.called_equity * 22.7 - 6.8)
    assert bet.folds * 9.1 + called + bet.raises * bet.raised_bb == pytest.approx(bet.ev_bb, abs=0.02)
    share = equity([Range.of(spot.cards), Range(theirs)], spot.situation.board).shares[0]
    assert share == pytest.approx(verdict.evaluation.equity) == pytest.approx(verdict.evaluation.hand_vs_range.ahead)


def test_a_walked_bets_branches_come_to_its_value():
    spot = play(f"{TO_THE_RIVER} x", cards={"BTN": "Ac9c"}, board=BOARD).spot()
    for bet in RolloutEvaluator(Policy.baseline(6)).evaluate(spot, None).values[1:]:
        size = bet.action.to / 100
        called = (1 - bet.folds - bet.raises) * (bet.called_equity * (9.1 + 2 * size) - size)
        assert bet.raises > 0
        assert bet.folds * 9.1 + called + bet.raises * bet.raised_bb == pytest.approx(bet.ev_bb, abs=0.02)


def test_the_checker_sees_a_wrong_sum():
    section = explain(
        spot := play(f"{TO_THE_RIVER} x b680", cards={"BB": "Jd9d"}, board=BOARD).spot(),
        judge(spot, FOLD),
        ReadingLevel.STANDARD,
    )
    lines = [line.model_copy(update={"text": line.text.replace("= 30%", "= 31%")}) for line in section.lines]
    with pytest.raises(AssertionError):
        check_equations([section.model_copy(update={"lines": lines})])
