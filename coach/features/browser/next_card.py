"""The page between two streets, which offers cards to deal."""

from collections.abc import Callable

from coach.api.wire import Choice, Line, Screen, Section
from coach.api.words import bb
from coach.features.browser.choices import DealCards, Page, ShowPage, TypeSteps
from coach.features.browser.frame import browser_screen, last_actions, step_back, terms_of
from coach.features.browser.place import Place
from engine.equity.flops import FlopTexture
from engine.equity.texture import Texture
from engine.rules.betting import Street
from engine.rules.cards import Card, Cards, show, spell

_FLOPS_TRIED = 9


def next_card_screen(place: Place, token: str) -> Screen:
    hand, street = place.hand, place.hand.betting.street
    offered = _flops(place.cards) if street is Street.FLOP else _cards(hand.runout, place.cards)
    real = place.origin.board if place.origin else ()
    if len(real) >= street.cards and real[: len(hand.runout)] == hand.runout:
        came = real[len(hand.runout) : street.cards]
        offered = {"as dealt": came} | {name: cards for name, cards in offered.items() if cards != came}
    choices = [deal_choice(token, cards, name) for name, cards in offered.items()]
    choices.append(TypeSteps(token).button(f"Another {'flop' if street is Street.FLOP else 'card'}…"))
    if street is Street.FLOP and place.formation:
        choices.append(ShowPage(token, Page.FLOPS).button("All flops"))
    section = Section(
        heading=f"Pick the {street.word} · pot {bb(hand.betting.pot, hand.setup.big_blind)}",
        lines=[*last_actions(place), Line(text=terms_of(place), quiet=True)],
    )
    return browser_screen(place, [section], [*choices, *step_back(place, token)])


def deal_choice(token: str, cards: Cards, name: str) -> Choice:
    """Flops go in a menu, since there are many and their names are long."""
    choice, text = DealCards(token, spell(cards).lower()), f"{show(cards)} {name.lower()}"
    return choice.in_menu(text, "Open a flop") if len(cards) > 1 else choice.button(text, primary=True)


def example_of(texture: FlopTexture, held: Cards) -> Cards:
    """A flop of the texture that has none of the hero's cards."""
    flops = (*texture.sample(4), *texture.sample(_FLOPS_TRIED))
    turned = (tuple(card - card % 4 + (card - turn) % 4 for card in flop) for flop in flops for turn in range(4))
    return next(flop for flop in turned if not set(flop) & set(held))


def _flops(held: Cards) -> dict[str, Cards]:
    return {texture.value: example_of(texture, held) for texture in FlopTexture}


def _cards(board: Cards, held: Cards) -> dict[str, Cards]:
    """A card of each kind that this board allows."""
    ranks = sorted({card // 4 for card in board}, reverse=True)

    def suited(card: Card) -> int:
        return sum(each % 4 == card % 4 for each in board)

    def connects(card: Card) -> int:
        return Texture.of((*board, card)).close

    kinds: dict[str, tuple[Callable[[Card], bool], Callable[[Card], object]]] = {
        "blank": (lambda card: card // 4 not in ranks and suited(card) < 2, lambda card: (connects(card), card // 4)),
        "overcard": (lambda card: card // 4 > ranks[0], lambda card: -(card // 4)),
        "pairs it": (lambda card: card // 4 in ranks, lambda card: card // 4 != ranks[len(ranks) // 2]),
        "flush": (lambda card: card // 4 not in ranks and suited(card) >= 2, lambda card: (connects(card), card // 4)),
        "straight": (
            lambda card: card // 4 not in ranks and Texture.of((*board, card)).straights,
            lambda card: -connects(card),
        ),
    }
    deck, found = sorted((card for card in range(52) if card not in board + held), key=suited), dict[str, Cards]()
    for name, (fits, order) in kinds.items():
        fitting = [card for card in deck if fits(card) and (card,) not in found.values()]
        fitting = [card for card in fitting if name != "blank" or card // 4 < ranks[0]]
        if fitting:
            found[name] = (min(fitting, key=order),)  # type: ignore[arg-type]
    return found
