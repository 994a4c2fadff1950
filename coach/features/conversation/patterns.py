"""Finds the request in a message, without Claude. `hand_patterns` has those about the hand last shown."""

import re

from coach.features.conversation import hand_patterns
from coach.features.conversation.requests import (
    Chance,
    Define,
    Greet,
    MatchUp,
    PreflopPlay,
    Price,
    Request,
    Start,
    Why,
    WorkOn,
)
from coach.features.conversation.wording import NUMBER, Wording, plain_words, wording_of
from coach.features.tools.glossary import find_term, terms_in

LONGEST_QUESTION = 250

_HI = r"h+i+|h[ea]llo+|he+y+a?|hiya|howdy|yo|sup|hola|greetings|(?:good )?(?:morning|afternoon|evening|day)|gm"
_HELLO = (
    rf"(?:(?:{_HI}|there|again|all|everyone|bot|coach|railbird|what is up|how (?:are you(?: doing)?|is it going))\W*)+"
    r"|help(?: me)?|i need (?:some )?help|start|menu|commands?|(?:who|what) are you|what is this|are you there"
    r"|what (?:else )?(?:can|do) (?:you|i) (?:do|ask|say)(?: you| for me)?|anyone (?:t?here|home)"
    r"|how (?:do i use|does) (?:this|it|you)(?: bot| thing)?(?: work)?"
)
_THANKS = (
    r"(?:(?:many )?thanks?|thx|ty|cheers|ok(?:ay)?|cool|nice|great|got it|i see|(?:that )?makes sense|(?:good)?bye|gg)"
    r"(?:\W+(?:you|a lot|so much|very much|thanks|that help(?:s|ed)))*"
)
_ASKS_A_MEANING = (
    r"(?:what (?:is|are) (?:the )?(?:meaning|definition) of|(?:meaning|definition) of|define"
    r"|what (?:do|does) (?:you|people|it) mean (?:by|to)|what is meant by) (.+?)",
    r"what (?:do|does|did) (.+?) (?:mean|stand for)\b.*|(.+?) (?:means?|meaning|definition|explained)(?: what)?",
)
_ASKS_WHAT = (
    r"(?:(?:tell me |explain )?what (?:\w+ )??(?:is|are)|explain|tell me about|i do not (?:get|understand)"
    r"|how (?:do|does)|what) (.+?)(?: (?:is|are|works?|to me|again))?(?: in poker)?|(.+?)"
)
_ACTIVITIES = {
    "forget": r"forget(?: about)? me|(?:delete|erase|wipe|remove) (?:all )?(?:of )?(?:my \w+|me|everything)",
    "export": r"(?:export|download|copy of) (?:all )?(?:of )?my data|^export",
    "quit": r"quit|leave (?:the |this |my )?(?:table|game)|stop playing|cash out|i am done|stand up",
    "build": r"(?:enter|build|input) (?:\w+ ){0,2}hand|hand builder",
    "review": r"(?:review|analy[sz]e|grade|check|look at|go over) (?:\w+ ){0,2}(?:hands?|session)|^review",
    "drill": r"drills?|quiz(?:zes)?|puzzles?|practi[cs]e|test me|train|daily|(?:give me|another) (?:a )?spot",
    "tournament": r"tournaments?|tourney|sit (?:and|n|&) go|sng",
    "learn": r"course|lessons?|teach me|^learn|(?:want|like) to learn|new to|beginner|never played|rules"
    r"|how (?:to|do (?:i|you)) play(?= poker| hold| texas|\W*$)|where (?:do|should) i (?:start|begin)",
    "stats": r"stats|statistics|my (?:rating|progress|results|score|level)|how (?:good )?(?:am i|have i been)",
    "history": r"history|(?:past|previous|old|recent|last|earlier) (?:\w+ )?hands",
    "plan": r"plan|schedule",
    "leaks": r"^(?:show (?:me )?)?(?:my )?leaks",
    "table": r"(?:set ?up|change|configure) (?:the |my |a )?(?:table|opponents|stakes|blinds)|table settings",
    "settings": r"settings|preferences|options",
    "play": r"deal(?: me)?|(?:next|new|another|one more) hand|^let.?s (?:go|start)\W*$|sit (?:me )?down|shuffle up"
    r"|(?:back to|show) (?:me )?(?:the|my) table"
    r"|(?:^|(?:let'?s|let me|to|wanna|(?:can|could|shall) (?:i|we)) )play|(?:start|up for|fancy|another) (?:a )?game"
    r"|give me a hand|keep playing",
}
_ANALYSE = (
    r"(?:analy[sz]e|analysis of|break ?down(?: of)?|review|look (?:at|over)|go (?:over|through)) (?:all )?(?:of )?my"
    r" (?:(?:whole|overall|poker|cash|tournament|preflop|postflop) )*(?:game|play|results|stats|database|record|leaks)"
    r"|analy[sz]e (?:me|everything|how i play|all (?:of )?my hands|my (?:uploaded|played|past|stored) hands)"
    r"|(?:^|open |show (?:me )?)(?:the |my |an? )?(?:game )?(?:analy[sz]er?|analysis|tracker|leak ?finder)\W*$"
)
_DRILL_FILLER = (
    rf"{_ACTIVITIES['drill']}|i|want|wanna|would|like|to|let'?s|let|me|can|we|give|start|do|some|an?|my|the|on|about"
    r"|today'?s?|now|time|for|more|five|need|please|another|quick"
)
_WORK_ON = (
    r"(?:what|where|which|anything|something)\b.*\b(?:work(?:ing)? on|improve|study|focus|practi[cs]e|weak(?:est)?"
    r"|(?:doing|going) wrong|losing|leaking|bad at)|how (?:\w+ ){1,3}(?:improve|get better)"
    r"|help me (?:improve|get better)"
    r"|(?:my|any) (?:\w+ )?(?:leaks?|weakness(?:es)?|weak (?:spots?|points?))|(?:biggest|worst|common\w*) mistakes?"
    r"|(?:any|some) (?:advice|tips)|why (?:do|am) i (?:keep |always )?los\w+"
)
_EVENTS = {
    "backdoor flush draw": r"(?:back ?door|runner[ -]runner) flush",
    "flush draw and open-ender": r"combo draw|straight flush draw|flush\b.*\bopen[ -]?end\w+|open[ -]?end\w+ .*flush",
    "flush draw and gutshot": r"flush\b.*\bgut ?shot|gut ?shot\b.*\bflush",
    "flop a flush draw": r"flop(?:ping)? a flush draw",
    "flop a flush": r"flop(?:ping)? a flush",
    "flop a set": r"(?<!the )flop(?:ping)? (?:a |my )?(?:set|trips)|set on the flop|set[ -]?min\w+",
    "flop a pair": r"flop(?:ping)? a pair|(?:hit(?:ting)?|pair(?:ing)?) (?:on )?the flop",
    "flush draw": r"flush(?: draws?)?|fd",
    "gutshot": r"gut ?shot|gutter|inside straight",
    "open-ender": r"open[ -]?end\w+|oesd|up and down|straight(?: draws?)?",
    "two overcards": r"over ?cards|overs",
    "set to fill up": r"full house|boat|fill(?:ing)? up",
    "pair to a set": r"set",
    "dealt a pair": r"pocket pair",
    "dealt suited cards": r"suited",
}
_ASKS_A_CHANCE = (
    r"chances?|odds|equity|probability|likely|likelihood|how often|outs|percent\w*|%|hit(?:s|ting)?|complete"
)
_ONE_CARD = r"(?:on|from) the (?:turn|river)|one card|next card|turn to (?:the )?river"
_FACING = {
    "3-bet": r"(?:vs|against|facing|faces?|to|call(?:ing)?) (?:an? |the )?(?:@\S+ )?(?:3bet|re-?raise)|3bets|4bet\w*"
    r"|(?:get|got|am|being) 3bet",
    "all-in": r"(?:vs|against|facing|to|call(?:ing)?) (?:an? |the )?(?:@\S+ |\S+bb )*(?:all-in|shove|jam)|shoves|jams",
    "limp": r"limpers?|limps|(?:vs|against|facing|over|after) (?:an? )?(?:@\S+ )?limp|iso\w*",
    "open": r"vs|against|facing|opens|raises|opened|raised|defend\w*|3bet\w*|flat|(?:to|call(?:ing)?) an?",
}
_THEIR_SEAT = (
    r"(?:vs|against|facing|to|after|over|call(?:ing)?) (?:an? )?(?:\w+ (?:from|by) )?@(\S+)"
    r"|@(\S+) (?:opens|raises|3bets|limps|shoves|jams|opened|raised)"
)
_A_PREFLOP_PLAY = (
    r"open\w*|play\w*|rais\w+|fold\w*|call\w*|limp\w*|[34]bet\w*|defend\w*|shov\w+|jam\w*|push\w*|all-in|steal\w*"
    r"|do with|good|worth|preflop"
)
_AN_ACTION = (
    r"\b(?:open|limp|raise|[345]bet|c?bet|call|check|fold|shove|jam|flat|lead|donk)(?:s|e?d)?\b|\b[xbcrf]\d*(?:bb)?/"
)


def understand(message: str) -> Request | None:
    """The request that a message makes, or None if no pattern fits. The first that fits wins."""
    if len(message) > LONGEST_QUESTION:
        return None
    if request := beyond_doubt(message):
        return request
    words = wording_of(message)
    finders = (
        _analyse,
        _work_on,
        _price,
        hand_patterns.correction,
        _match_up,
        _preflop_play,
        hand_patterns.what_if,
        _chance,
        hand_patterns.their_range,
        _start,
        hand_patterns.why,
        hand_patterns.any_what_if,
    )
    return next(filter(None, (find(words) for find in finders)), None) or _any_term(plain_words(message))


def beyond_doubt(message: str) -> Request | None:
    """The request, if the whole message is one of a few set forms that Claude could read no better."""
    if len(message) > LONGEST_QUESTION:
        return None
    words = Wording(plain_words(message))
    if not words.text or words.only(_HELLO):
        return Greet()
    if words.only(_THANKS):
        return Greet(thanks=True)
    if words.only("why"):
        return Why()
    if words.only("deal(?: me(?: in)?)?|play"):
        return Start(what="play")
    asked = words.only("|".join(_ASKS_A_MEANING)) or words.only(_ASKS_WHAT)
    term = next(filter(None, asked.groups())) if asked else ""
    # "Call" or "the river?" by itself is about the hand, and so is "what is the price?".
    of_the_hand = words.has("the (?:price|equity|range|outs|odds|ev)|explain the (?:flop|turn|river)")
    if (found := find_term(term)) and not of_the_hand:
        return Define(terms=[term]) if not (found.basic and words.only(re.escape(term))) else None
    return None


def tells_a_story(message: str) -> bool:
    """Whether a message is a hand to review, though a pattern may fit it. It has cards, and what was done.

    One play with no size and no board is left to the chart, as in "UTG raises, should I call with AQ?".
    """
    words = wording_of(message)
    if not words.hands or words.has(r"^(?:what if|what about|suppose|if)"):
        return False
    if hand_patterns.tells_of_another_hand(words):
        return True
    told = words.without(r"(?:should|do|can|shall) i [^,.;]*|\w+ or \w+ \?").text
    if words.has(r"(?:vs|against) [<\[]\S+") and not words.has(r"i|we|hero|@\S+"):
        return False
    sized = re.search(rf"(?:{_AN_ACTION}) (?:to )?[$€£<]?\d", told)
    return len(re.findall(_AN_ACTION, told)) >= (1 if words.board or sized else 2)


def names_cards(message: str) -> bool:
    words = wording_of(message)
    return bool(words.hands or words.board)


def _analyse(words: Wording) -> Request | None:
    of_one_hand = words.hands or words.has(rf"{hand_patterns.THIS_HAND}|last hand|on the (?:flop|turn|river)")
    return Start(what="analyse") if words.has(_ANALYSE) and not of_one_hand else None


def _work_on(words: Wording) -> Request | None:
    return WorkOn() if words.has(_WORK_ON) and not words.has(hand_patterns.THIS_HAND) and not words.hands else None


def _start(words: Wording) -> Request | None:
    what = words.first_of(_ACTIVITIES)
    if (
        not what
        or words.hands
        or (what != "drill" and words.has(r"why|did|was|should(?! i (?:start|begin))|what is an?"))
    ):
        return None
    if what == "learn" and (terms := terms_in(words.text)):
        return Define(terms=terms)
    topic = re.sub(r"[^\w +.-]|\.(?!\d)", "", words.without(_DRILL_FILLER).text).strip() if what == "drill" else ""
    return Start.model_validate({"what": what, "topic": topic[:100]})


def _price(words: Wording) -> Request | None:
    if len(words.hands) > 1 and words.has("vs|against"):
        return None
    words, amount = Wording(re.sub(r"[<>$€£]|(?<=\d)bb", "", words.text)), rf"({NUMBER})(?![%/x])"
    if words.has(r"if i|should i have"):
        return None
    if found := words.has(rf"{amount} (?:bet )?(?:into|in) (?:an? |the )?(?:pot of )?{amount}"):
        return Price(bet=float(found[1]), pot=float(found[2]))
    if found := words.has(rf"{amount} to win {amount}"):
        return Price(bet=float(found[1]), pot=max(0, float(found[2]) - float(found[1])))
    pot = words.has(rf"pot (?:is |was |of |: )?{amount}|{amount} (?:in the )?pot")
    bet = words.has(rf"(?:bets?|shoves|jams) (?:is |was |of |for |: )?{amount}|{amount} bet")
    call = words.has(rf"call {amount}|{amount} to call")
    if pot and (faced := bet or call):
        chips, before = (float(each[1] or each[2]) for each in (faced, pot))
        return Price(bet=chips, pot=before if bet else max(0, before - chips))
    share = hand_patterns.share_of_the_pot(words)
    if share and words.has(r"odds|equity|price|need|break ?even|how often|defend|mdf"):
        return Price(bet=round(100 * share), pot=100)
    return None


def _match_up(words: Wording) -> Request | None:
    if words.has(r"if|suppos\w+|say") and not words.has(r"vs|against|outs|odds|equity|chances?"):
        return None
    hands = [",".join(Wording(side).hands) for side in re.split(r"\b(?:vs|against|beats?|or)\b", words.text)]
    if len(hands := [hand[:100] for hand in hands if hand][:6]) >= 2 and not words.seats:
        return MatchUp(hands=hands, board=words.board[:100])
    asks = words.has(r"equity|outs|odds|chances?|how often|win|favou?rite")
    if hands and words.board and (asks or words.only(r"\S+ on \S+")):
        return MatchUp(hands=hands, board=words.board[:100])
    if hands and asks and not words.has(rf"my|did|was|dealt|get(?:ting)?|flop\w*|hit\w*|if|{hand_patterns.THIS_HAND}"):
        return MatchUp(hands=[*(hand[:100] for hand in words.hands[:2]), "random"][:2])
    return None


def _chance(words: Wording) -> Request | None:
    one_card = bool(words.has(_ONE_CARD)) and not words.has("by the river|turn or (?:the )?river")
    if found := words.has(r"(\d{1,2})[ -]out(?:s|er)?"):
        return Chance(outs=int(found[1]), one_card=one_card)
    if not words.has(_ASKS_A_CHANCE) or words.has(rf"did|was|were|{hand_patterns.THEY}"):
        return None
    event = words.first_of(_EVENTS)
    if not event and words.hands and words.has(r"dealt|get(?:ting)?|pick(?:ing)? up"):
        hand = words.hands[0]
        kind = "pair" if hand[0] == hand[1] else "suited hand" if hand.endswith("s") else "unpaired hand"
        event = f"dealt a given {'offsuit hand' if hand.endswith('o') else kind}"
    return Chance.model_validate({"event": event, "one_card": one_card}) if event else None


def _preflop_play(words: Wording) -> Request | None:
    hands, seats = [hand for hand in words.hands if hand != "random"], words.seats
    if words.has(rf"flop|turn|river|what if|had|held|instead|should i have|was|were|did|{hand_patterns.THIS_HAND}"):
        return None
    asks_for_a_chart = words.has(
        r"charts?|(?:what|which) hands|starting hands?|opening ranges?|should i (?:open|defend)"
    )
    asks_for_a_chart = asks_for_a_chart or (words.has(r"ranges?|how (?:wide|tight|loose)") if seats else None)
    if words.board or not ((seats or words.has(_A_PREFLOP_PLAY)) if hands else asks_for_a_chart):
        return None
    if not hands and words.has(rf"{hand_patterns.THEY}|drill|practi[cs]e|quiz|beats?|(?:could|does|might) @\S+"):
        return None
    facing, theirs = words.first_of(_FACING), words.has(_THEIR_SEAT)
    opponent = theirs[1] or theirs[2] if theirs else ""
    seats = [seat for seat in seats if seat != opponent]
    stack = words.has(rf"(?<![\d.])(?<!to )(?<!opens )(?<!raises )({NUMBER})bb(?! (?:open|raise|3bet))")
    return PreflopPlay.model_validate(
        {
            "hand": ",".join(hands[:4]),
            "seat": seats[0] if seats else "BB" if words.has(r"defend\w*") else "",
            "facing": facing or ("open" if opponent else ""),
            "opponent": opponent or (seats[1] if facing and len(seats) > 1 else ""),
            "stack_bb": float(stack[1]) if stack else 100,
            "players": hand_patterns.table_size(words) or 6,
        }
    )


def _any_term(text: str) -> Request | None:
    """The last resort: a question that names a term gets its meaning."""
    words = Wording(text)
    if asked := words.only("|".join(_ASKS_A_MEANING)):
        return Define(terms=[next(filter(None, asked.groups()))[:100]])
    terms = terms_in(text, basic=bool(words.has("difference|beats?|better than|when (?:should|do|to)")))
    return (
        Define(terms=terms)
        if terms and words.has("what|how|when|why|which|explain|difference|does|tell|than")
        else None
    )
