"""Plays a transcript's events one by one, allowing for the ways in which sites depart from the rules."""

from decimal import Decimal

from coach.histories.amounts import write_amount
from coach.histories.history import Skipped
from coach.histories.quotes import quoted
from coach.histories.refusals import CHECK_IT, unknown_wording
from coach.histories.results import Ledger
from coach.histories.transcript import CHIP_ACTIONS, POTS, Event, Transcript, Verb
from engine.errors import Illegal
from engine.rules.betting import CHECK, FOLD, Action, Betting, Kind
from engine.rules.cards import Card, Cards, require_distinct, show
from engine.rules.hand import Move
from engine.rules.setup import Chips, Seat, Setup

_BY_CHIPS_ADDED = (Verb.CALL, Verb.ADD)
_CALLS = (Verb.CALL, Verb.CALL_TO)
# Before Python 3.12, looking a member up in its enum costs as much as a call.
_FOLD, _CHECK, _CHECK_OR_CALL, _DEALT = Verb.FOLD, Verb.CHECK, Verb.CHECK_OR_CALL, Verb.DEALT
_SUBJECTS = {Verb.RETURN: "The uncalled bet", Verb.WIN: "What is won", **dict.fromkeys(POTS, "The pot")}


def chip_of(transcript: Transcript) -> Decimal:
    """Choose what one engine chip is worth.

    Only amounts known before the deal are used, so that a later bet can't change an earlier decision. A bet with a
    finer fraction is rounded down.
    """
    amounts = [
        amount for player in transcript.players for amount in (player.stack, player.blind, player.ante) if amount
    ]
    amounts.append(transcript.big_blind)
    exponent = min(transcript.big_blind.adjusted() - 2, -2 if transcript.currency else 0)
    finer = [int(each.normalize().as_tuple().exponent) for each in amounts if each != each.to_integral_value()]
    return Decimal(1).scaleb(min([exponent, *finer]))


def setup_of(transcript: Transcript, chip: Decimal) -> Setup:
    players = transcript.players
    return Setup(
        stacks=tuple([int(player.stack / chip) for player in players]),
        big_blind=int(transcript.big_blind / chip),
        blinds=tuple([int(player.blind / chip) if player.blind else 0 for player in players]),
        antes=tuple([int(player.ante / chip) if player.ante else 0 for player in players]),
        last_blind=transcript.last_blind,
        limit=transcript.limit,
        rake=transcript.rake.in_chips(chip) if transcript.rake else None,
        payouts=() if transcript.tournament else None,
        large_opens=transcript.large_opens and not transcript.tournament,
        small_raises=transcript.small_raises and any(player.blind > transcript.big_blind for player in players),
    )


class Replayer:
    """The state of a hand while its events are played one by one."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.chip = chip = chip_of(transcript)
        players = transcript.players
        self.betting = Betting.start(setup_of(transcript, chip))
        self.moves: list[Move] = []
        self.board: Cards = ()
        self.holes: list[Cards] = [()] * len(players)
        self.dealt: dict[Seat, Cards] = {}
        self.leaving: set[Seat] = set()
        """Seats that have folded ahead of their turn."""
        self.runout: Cards = ()
        self.seen: set[Card] = set()
        self.ledger = Ledger(transcript, chip)
        self.assumptions: list[str] = []

    def chips(self, amount: Decimal) -> Chips:
        return int(amount / self.chip)

    def money(self, chips: Chips) -> str:
        return write_amount(chips * self.chip, self.transcript.currency)

    def name(self, seat: Seat) -> str:
        """A player's position and quoted name, for a reason. Only the position is kept when the reason is stored."""
        return f"{self.betting.setup.positions[seat]} ({quoted(self.transcript.players[seat].name)})"

    def note(self, event: Event) -> None:
        """Handle any event that is neither an action nor a player's cards."""
        if event.verb is Verb.BOARD:
            self._deal_board(event.cards)
        elif event.verb is Verb.RUNOUT:
            self.runout = event.cards
        elif self.betting.actor is None or event.verb in (Verb.CASH_OUT, Verb.FEE):
            self._settle(event)
        elif event.verb is Verb.UNKNOWN:
            raise Illegal(unknown_wording(event.text))
        elif event.verb is Verb.SECOND_BOARD:
            raise Illegal("A second board is dealt before the betting is over. Railbird reads games with one board.")
        elif event.verb in POTS and self.chips(event.amount) == self.betting.pot:
            return  # The summary of a hand that was exported unfinished.
        elif event.verb in (Verb.RETURN, Verb.WIN, *POTS):
            waiting = self.name(self.betting.seat)
            raise Illegal(f"This hand is incomplete: the pot is settled with {waiting} still to act. {CHECK_IT}")

    def reveal(self, event: Event) -> None:
        seat, cards = event.seat, event.cards
        new = cards
        if len(cards) > 2:
            raise Illegal(f"In hold'em each player has two cards, not {len(cards)}.")
        if known := self.holes[seat]:
            new = tuple([card for card in cards if card not in known])
            cards = known + new
            if len(cards) > 2:
                raise Illegal(f"{self.name(seat)} has {show(event.cards)} here, but had {show(known)} before.")
        self.holes[seat] = cards
        if event.verb is _DEALT:
            self.dealt[seat] = cards
        self._take_from_deck(new)

    def _deal_board(self, cards: Cards) -> None:
        board = self.board + cards if len(cards) == 1 else cards
        if len(board) < 3:
            raise Illegal(f"This hand is incomplete: a flop has 3 cards, not {len(board)}. {CHECK_IT}")
        if len(board) > 5:
            raise Illegal(f"A board has 3, 4 or 5 cards, not {len(board)}.")
        if set(board[:3]) == set(self.board[:3]):  # A later line may give the flop in another order.
            board = self.board[:3] + board[3:]
        if board[: len(self.board)] != self.board:
            raise Illegal(f"The board is {show(board)} here, but was {show(self.board)} before.")
        if self.betting.actor is not None and len(board) > self.betting.street.cards:
            raise Illegal(f"The next card is dealt with {self.name(self.betting.actor)} still to act. {CHECK_IT}")
        self._take_from_deck(board[len(self.board) :])
        self.board = board

    def _take_from_deck(self, cards: Cards) -> None:
        for card in cards:
            if card in self.seen:
                require_distinct([card, card])
            self.seen.add(card)

    def act(self, event: Event) -> None:
        if event.cards:
            self.reveal(event)
        betting, seat = self.betting, event.seat
        if seat != betting.actor:
            if self._changes_nothing(event) or self._completes_blind(event):
                return
            if event.verb is Verb.FOLD and self.transcript.players[seat].away:
                self.leaving.add(seat)
                return
            turn = "the betting is over" if betting.actor is None else f"it is the turn of {self.name(betting.actor)}"
            raise Illegal(f"{self.name(seat)} acts, but {turn}. {CHECK_IT}")
        if (self.board or betting.street) and len(self.board) != (due := betting.street.cards):
            if len(self.runout) < due:
                raise Illegal(f"{self.name(seat)} acts before the {betting.street.word} is dealt. {CHECK_IT}")
            self._deal_board(self.runout[:due])

        action = FOLD if event.verb is _FOLD else self._action(event)
        try:
            self._play(action)
        except Illegal as error:
            fault = betting.fault(action, self.money)
            raise Illegal(f"{self.name(seat)} can't {self._words(action)}. {fault}") from error
        if event.all_in and abs(left := self.betting.stacks[seat] - self.ledger.surplus[seat]) > self.ledger.rounded:
            raise Illegal(f"{self.name(seat)} is said to be all-in, but has {self.money(left)} left. {CHECK_IT}")
        while self.betting.actor in self.leaving:
            self._play(FOLD)

    def _play(self, action: Action) -> None:
        self.moves.append(Move(self.betting, action))
        self.betting = self.betting.after(action)

    def _changes_nothing(self, event: Event) -> bool:
        """Whether an action out of turn can be ignored. Sites write folds and checks for players with no decision."""
        betting, seat = self.betting, event.seat
        if event.verb is Verb.FOLD and (betting.actor is None or betting.folded[seat]):
            return True
        if event.verb in CHIP_ACTIONS or betting.folded[seat] or len(betting.live) == 1:
            return False
        return not betting.stacks[seat] or betting.most_matched(seat) <= betting.bets[seat]

    def _completes_blind(self, event: Event) -> bool:
        """Accept a small blind's call when the big blind is all-in for less than the small blind.

        Sites ask for that call and the rules don't, so its chips are noted as surplus.
        """
        betting, seat = self.betting, event.seat
        if event.verb not in CHIP_ACTIONS or self.board or betting.actor is not None or len(betting.live) == 1:
            return False
        if betting.folded[seat] or any(move.seat == seat for move in self.moves):
            return False
        added = self.chips(event.amount) - (0 if event.verb in _BY_CHIPS_ADDED else betting.committed[seat])
        if not 0 < added <= betting.stacks[seat] - self.ledger.surplus[seat]:
            return False
        self.ledger.surplus[seat] += added
        return True

    def _action(self, event: Event) -> Action:
        betting, seat = self.betting, event.seat
        if event.verb is _CHECK:
            return CHECK
        if event.verb is _CHECK_OR_CALL:
            return betting.check_or_call()
        to = self._whole_bet(event)
        matched = betting.most_matched(seat)
        if matched <= betting.current_bet and (call := betting.check_or_call()).kind is Kind.CALL:
            most = min(betting.current_bet, betting.all_in) if event.verb in _CALLS else betting.all_in
            if call.to <= to <= most:
                self.ledger.surplus[seat] += to - call.to
                return call
        if event.verb in _CALLS or (event.verb is Verb.ADD and to <= betting.current_bet):
            return Action(Kind.CALL, to)
        if to == betting.all_in <= betting.current_bet:  # Every chip, and still no more than a call.
            return betting.check_or_call()
        if matched <= to and (bounds := betting.raise_bounds) and to < bounds[0]:
            # Sites cut a bet down to what the others have left. The smallest legal bet has the same effect.
            self.ledger.surplus[seat] += to - bounds[0]
            to = bounds[0]
        if event.verb in (Verb.BET_OR_RAISE, Verb.ADD, Verb.ALL_IN):
            return betting.bet_or_raise(to)
        return Action(Kind.BET if event.verb is Verb.BET else Kind.RAISE, to)

    def _whole_bet(self, event: Event) -> Chips:
        """The player's total bet on this street after a call, bet or raise."""
        betting, seat, ledger = self.betting, event.seat, self.ledger
        to = self.chips(event.amount) + (betting.bets[seat] if event.verb in _BY_CHIPS_ADDED else 0)
        if event.amount % self.chip:
            ledger.rounded += 1
        if event.verb is Verb.ALL_IN and betting.all_in - to in (betting.bets[seat], betting.current_bet):
            to = betting.all_in
        if slack := ledger.slack(to):
            to = next((exact for exact in (betting.all_in, betting.current_bet) if abs(exact - to) <= slack), to)
            if 0 < betting.current_bet + betting.increment - to <= ledger.rounded:
                to = min(betting.current_bet + betting.increment, betting.all_in)
        if event.by is None:
            return to
        # Sites differ on what a raise is counted from.
        by = self.chips(event.by)
        if min([abs(to - by - start) for start in (betting.current_bet, *betting.bets)]) > ledger.rounded:
            raise Illegal(
                f"{self.name(seat)} raises {self.money(by)} to {self.money(to)}, but the bet is "
                f"{self.money(betting.current_bet)}. Did you mean to {self.money(betting.current_bet + by)}?"
            )
        return to

    def _words(self, action: Action) -> str:
        if action.kind is Kind.CALL:
            return f"call {self.money(action.to - self.betting.bets[self.betting.seat])}"
        if action.aggressive:
            return f"{'raise to' if action.kind is Kind.RAISE else 'bet'} {self.money(action.to)}"
        return action.kind

    def _settle(self, event: Event) -> None:
        """Handle an event about the outcome, such as a win or the pot's total, and check its amount."""
        if event.cards and event.seat >= 0:
            self.reveal(event)
        if event.verb is Verb.UNKNOWN:
            self.assumptions.append(f"Line {event.line} isn't understood, and is taken to change no result.")
        elif dispute := self.ledger.enter(self.betting, event.verb, event.seat, self.chips(event.amount)):
            raise Illegal(self._disputed(_SUBJECTS[event.verb], *dispute))

    def close(self) -> None:
        """Check the final stacks that the file states against the actions."""
        stated = {seat: int(stack / self.chip) for seat, stack in self.transcript.final_stacks.items()}
        if (seat := self.ledger.close(self.betting, stated)) is not None:
            subject = f"The final stack of {self.name(seat)}"
            reason = self._disputed(subject, stated[seat], self.betting.stacks[seat])
            raise Skipped(self.transcript.final_line, reason)

    def _disputed(self, subject: str, stated: Chips, due: Chips) -> str:
        return f"{subject} is given as {self.money(stated)}, but the actions make it {self.money(due)}. {CHECK_IT}"
