"""Hand histories to review."""

_SHOVE_CALLED = """\
PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/01 20:00:00 ET
Table 'Vega' 6-max Seat #1 is the button
Seat 1: south ($100 in chips)
Seat 2: west ($100 in chips)
Seat 3: north ($100 in chips)
west: posts small blind $0.50
north: posts big blind $1
*** HOLE CARDS ***
Dealt to south [{cards}]
south: raises $1.50 to $2.50
west: folds
north: calls $1.50
*** FLOP *** [Ks Jh 9s]
north: bets $97.50 and is all-in
south: calls $97.50 and is all-in
*** TURN *** [Ks Jh 9s] [2d]
*** RIVER *** [Ks Jh 9s 2d] [7c]
*** SHOW DOWN ***
north: shows [Kd Kh] (three of a kind, Kings)
south: shows [{cards}]
north collected $200.50 from pot
*** SUMMARY ***
Total pot $200.50 | Rake $0
Board [Ks Jh 9s 2d 7c]
"""


def stars(number=1, cards="5c 4c"):
    """Two decisions, of which the second calls off a stack with nothing: a blunder against any opponent."""
    return _SHOVE_CALLED.format(number=number, cards=cards)


def phh(first, second):
    """Both players' cards are known, so the coach must ask which is the hero."""
    return f"""\
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [40, 40]
actions = ['d dh p1 7c2d', 'd dh p2 AhKh', 'p2 cbr 40', 'p1 f']
players = ['{first}', '{second}']
"""
