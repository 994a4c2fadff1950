"""The wordings here are model-written and model-labelled."""

import random
import time

import pytest

from coach.features.conversation import requests as asks
from coach.features.conversation.patterns import LONGEST_QUESTION, beyond_doubt, tells_a_story, understand
from coach.features.tools.glossary import find_term

MEANINGS = {
    "hello there!": asks.Greet(),
    "hey coach, how's it going": asks.Greet(),
    "what can you do?": asks.Greet(),
    "thank you so much": asks.Greet(thanks=True),
    "how likely am I to make my flush": asks.Chance(event="flush draw"),
    "what are the odds of flopping a set": asks.Chance(event="flop a set"),
    "I have 8 outs on the turn, what are my chances": asks.Chance(outs=8, one_card=True),
    "pocket jacks vs ace king suited": asks.MatchUp(hands=["JJ", "AKs"]),
    "what's the equity of 77 versus AQ": asks.MatchUp(hands=["77", "AQ"]),
    "who wins, AhKh or QsQd on Qh7h2c": asks.MatchUp(hands=["AhKh", "QsQd"], board="Qh7h2c"),
    "pot is 100 and he bets 75, what equity do I need?": asks.Price(bet=75, pot=100),
    "do I play 7-2 offsuit in first position?": asks.PreflopPlay(hand="72o", seat="UTG"),
    "A5s in the SB vs a button open?": asks.PreflopPlay(hand="A5s", seat="SB", facing="open", opponent="BTN"),
    "should I shove A5o with 10bb on the button": asks.PreflopPlay(hand="A5o", seat="BTN", stack_bb=10),
    "show me the cutoff's opening range": asks.PreflopPlay(seat="CO"),
    "how come?": asks.Why(),
    "why was folding bad": asks.Why(play="fold"),
    "can you explain the river?": asks.Why(street="river"),
    "what should I do?": asks.Why(now=True),
    "would a raise have been better?": asks.WhatIfPlay(play="raise"),
    "what if I raised the river instead of folding": asks.WhatIfPlay(play="raise", street="river"),
    "what if I had raised to $40": asks.WhatIfPlay(play="raise", size="40"),
    "what about a smaller bet on the flop": asks.WhatIfPlay(play="bet", size="smaller", street="flop"),
    "what do you put him on": asks.TheirRange(),
    "villain's range on the turn?": asks.TheirRange(street="turn"),
    "what about with 6♥5♥": asks.WhatIfCards(cards="6h5h"),
    "what if I held pocket sevens": asks.WhatIfCards(cards="77"),
    "what if the river had been the queen of spades": asks.WhatIfBoard(street="river", cards="Qs"),
    "what if a heart came on the turn": asks.WhatIfBoard(street="turn", cards="h"),
    "against a calling station?": asks.WhatIfOpponent(type="calling-station"),
    "what if he had AK or 77": asks.WhatIfOpponent(hands="AK,77"),
    "what's my equity against AK": asks.WhatIfOpponent(hands="AK"),
    "9s8s on Ks7h4s vs KQ pot 10 bet 5": asks.MatchUp(hands=["9s8s", "KQ"], board="Ks7h4s"),
    "the game was nine-handed, not six": asks.Correct(players=9),
    "sorry I had KhQh not KhTd": asks.Correct(cards="KhQh"),
    "the turn was the 5d": asks.Correct(turn="5d"),
    "I only had 40bb": asks.Correct(own_stack="40bb"),
    "that's not what happened": asks.Correct(),
    "he bet 20 not 10": asks.Correct(),
    "I raised to 12, not 8": asks.Correct(),
    "the big blind didn't call": asks.Correct(),
    "where am I losing money": asks.WorkOn(),
    "can we play some poker": asks.Start(what="play"),
    "I want to practise 3bet pots": asks.Start(what="drill", topic="3bet pots"),
    "Analyse my game": asks.Start(what="analyse"),
    "can you analyze my play please?": asks.Start(what="analyse"),
    "review my overall game": asks.Start(what="analyse"),
    "analyse all my hands": asks.Start(what="analyse"),
    "open the analyser": asks.Start(what="analyse"),
    "analyze": asks.Start(what="analyse"),
    "analyse a hand": asks.Start(what="review"),
    "teach me poker": asks.Start(what="learn"),
}
TERMS = {
    "what's a c-bet": "c-bet",
    'what does "in position" mean?': "in position",
    "can u tell me what pot odds are": "pot odds",
    "I don't know what a squeeze is": "squeeze",
    "what is a three bet": "3-bet",
}


@pytest.mark.parametrize("message", MEANINGS)
def test_a_message_means_the_same_with_or_without_its_courtesies(message):
    assert understand(message) == understand(f"Ok, {message.rstrip('?!')} please") == MEANINGS[message]
    assert not tells_a_story(message)


@pytest.mark.parametrize("message", TERMS)
def test_a_term_is_found_however_it_is_asked_about(message):
    assert [find_term(each).names[0] for each in understand(message).terms] == [TERMS[message]]


@pytest.mark.parametrize(
    "message",
    ["nice weather today", "why is the sky blue", "how much is a pizza", "I had a great day", "my cat is ill"],
)
def test_small_talk_is_no_request(message):
    assert understand(message) is None


@pytest.mark.parametrize(
    "message",
    [
        "Hero BTN AKs r3, BB c. Flop Kh7d2c x/b3/c",
        "BTN opens 4bb, I have A5s in the BB, call or raise?",
        "UTG raises, CO calls, I have QQ on the button, should I call?",
        "I have AhKh on Kd7h2c and he bets, what now?",
    ],
)
def test_a_hand_with_more_than_a_chart_can_take_is_a_story(message):
    assert tells_a_story(message)


@pytest.mark.parametrize(
    "message",
    [
        "so last night I had AK and some guy shoved on me",
        "I had kings and lost to a flush on the river, so annoying",
        "I was dealt 77 in the cutoff and raised",
        "my hand was QJs and he checks it down",
        "yesterday I had aces twice",
    ],
)
def test_cards_with_what_happened_to_them_are_a_new_story_and_no_correction(message):
    assert tells_a_story(message)


@pytest.mark.parametrize("message", ["I had AQ", "no, I had AQ when he shoved", "I actually had jacks when I raised"])
def test_cards_alone_or_in_contradiction_are_a_correction(message):
    assert not tells_a_story(message) and understand(message).cards


def test_any_jumble_of_poker_words_is_read_quickly_and_raises_nothing():
    chance, words = random.Random(1), [*" ".join([*MEANINGS, *TERMS]).split(), *"<>[]@%/$\\", "999999999999", "0/0"]
    messages = [" ".join(chance.choices(words, k=chance.randint(1, 12))) for _ in range(2_000)]
    messages += [(word + gap) * (LONGEST_QUESTION // (len(word) + 1)) for word in words for gap in ("", " ")]
    for message in messages:
        start = time.process_time()
        request, sure = understand(message), beyond_doubt(message)
        tells_a_story(message)
        assert sure in (None, request) and time.process_time() - start < 0.5, message
