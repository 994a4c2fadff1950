"""Sets the table for a story: its stakes, its size, the seat of each position named, and the stacks."""

from collections.abc import Mapping
from decimal import Decimal

from coach.histories.amounts import write_amount
from coach.histories.draft import LARGEST_AMOUNT, SMALLEST_AMOUNT, USUAL_STACK_BB, Part, Position, Table, Venue
from coach.histories.rake import USUAL_CAP_BB, USUAL_PERCENT, RakeTerms, site_rake
from coach.histories.typed.story import STRADDLER, Size, Story, Unit
from engine.rules.betting import Kind
from engine.rules.setup import MAX_SEATS, Limit, Seat, Setup

_USUAL_BLINDS = [*map(Decimal, ("0.02", "0.05", "0.1", "0.25", "0.5", "1", "2", "5"))]
_USUAL_BLINDS += [Decimal(base * 10**power) for power in range(1, 7) for base in (1, 2, 4, 6)]
_VENUES: tuple[Venue, ...] = ("home", "online", "live")
_VAGUE = {
    "EP": ("UTG", "UTG+1"),
    "MP1": ("UTG+2", "LJ", "HJ"),
    "MP2": ("LJ", "HJ"),
    "MP3": ("HJ",),
    "MP": ("UTG+2", "LJ", "HJ", "UTG+1"),
    "LP": ("CO", "BTN", "HJ"),
}
"""The positions that a vague one may mean, likeliest first."""


def real(amount: Decimal) -> Decimal:
    return min(max(amount, SMALLEST_AMOUNT), LARGEST_AMOUNT)


class Setting:
    """All that doesn't depend on who takes which action. What it assumes and doubts is added to the story."""

    def __init__(self, story: Story) -> None:
        self.story, game = story, story.game
        small, big = game.blinds or self._guess_blinds()
        if game.blinds and "limit" in game.words and "blinds" not in game.words:  # Limit stakes are the two bets.
            small, big = real(small / 2), small
        self.small_blind, self.big_blind, self.tournament = small, big, "tournament" in game.words
        if not (self.tournament or game.currency or "cash" in game.words) and big >= (20 if game.ante else 50):
            self.tournament = True
            story.assume(Part.TABLE, "With these blinds, the game is taken as a tournament.")
        in_person = bool({"live", "home"} & game.words)
        self.live = not self.tournament and (in_person or (big >= 2 and "online" not in game.words))
        self.bare = self._bare_unit()
        self.players, self.seats = self._seat()
        self.positions = [Position(name) for name in Setup.standard([1] * self.players).positions]
        if vague := [f"{place} as {self.positions[seat]}" for place, seat in self.seats.items() if place in _VAGUE]:
            story.assume(Part.TABLE, f"Positions are assumed: {', '.join(vague)}.")
        self.table = self._table()

    def words(self, amount: Decimal) -> str:
        game = self.story.game
        unit = " bb" if self.big_blind == 1 and not (game.blinds or game.currency) else ""
        return write_amount(round(amount, 2), "" if self.tournament else game.currency) + unit

    def amount(self, size: Size, bare: Decimal | None = None) -> Decimal:
        return real(size.value * {Unit.BLINDS: self.big_blind, Unit.BARE: bare or self.bare}.get(size.unit, 1))

    def stack(self, size: Size) -> Decimal:
        """A bare number is money, unless only big blinds make it a likely stack."""
        depth = size.value / self.big_blind
        in_blinds = depth < 1 or (self.big_blind < 1 and depth > (400 if self.bare == 1 else 150))
        return self.amount(size, self.big_blind if in_blinds else Decimal(1))

    def _guess_blinds(self) -> tuple[Decimal, Decimal]:
        story = self.story
        raises = [act.size for act in story.streets[0].acts if act.kind is Kind.BET and act.size and act.size.absolute]
        sizes = [*(act.size for act in story.acts), story.effective, *(who.stack for who in story.people)]
        units = {size.unit for size in sizes if size}
        if Unit.MONEY not in units and (Unit.BLINDS in units or not raises or raises[0].value <= 4):
            story.assume(Part.TABLE, "No stakes are given, so amounts are in big blinds.")
            return Decimal("0.5"), Decimal(1)
        ideal = raises[0].value / 4 if raises and raises[0].unit is not Unit.BLINDS else Decimal(2)
        big = min(_USUAL_BLINDS, key=lambda blind: abs((blind / ideal).ln()))
        small = Decimal(2) if big == 5 else big / 2
        story.doubt(Part.TABLE, f"The stakes aren't given, so they are guessed as {small.normalize():f}/{big}.")
        return small, big

    def _bare_unit(self) -> Decimal:
        """What 1 is worth in a bet with no unit. The first bet that gives an amount decides, so no later one can."""
        story, big = self.story, self.big_blind
        bets = [act.size for act in story.acts if act.kind is Kind.BET]
        sizes = [size for size in bets if size and size.absolute]
        if big == 1 or all(size.unit is not Unit.BARE for size in sizes):
            return Decimal(1)
        first, as_money = sizes[0], sizes[0].value / big
        if first.unit is not Unit.BARE:
            in_blinds, sure = first.unit is Unit.BLINDS, first.unit is Unit.MONEY or big < 1
        elif first is bets[0] and any(act.size is first for act in story.streets[0].acts):
            usual_open = 2 <= first.value <= 4
            in_blinds = (usual_open and (as_money < 1 or (big < 1 and as_money > 4))) or (as_money < 1 and big >= 10)
            sure = not in_blinds or as_money > 10 or (as_money < 1 and (first.value <= 3 or big < 400))
        else:
            in_blinds = as_money < 1 and big >= 10
            deep_in_blinds = story.effective and story.effective.unit is Unit.BLINDS
            sure = bool(first.letter) or (not in_blinds and (big >= 2 or not deep_in_blinds))
        if in_blinds or not sure:
            report = story.assume if sure else story.doubt
            report(Part.ACTION, f"Numbers with no unit are taken as {'big blinds' if in_blinds else 'money'}.")
        return big if in_blinds else Decimal(1)

    def _seat(self) -> tuple[int, dict[str, Seat]]:
        """The size of the table, and the seat of each position that is named."""
        story, stated = self.story, self.story.game.players
        places = [*dict.fromkeys(who.place for who in story.people if who.place not in ("", STRADDLER))]
        if len(places) > 3 and {who.place for who in story.people if who.stack} >= {*places, "SB", "BB", "BTN"}:
            stated = stated or min(len(places), MAX_SEATS)
        full = self.tournament or self.live or story.straddler or {"UTG+1", "MP1", "MP2"} & {*places}
        for count in (stated or (9 if full else 6), 9, MAX_SEATS):
            if len({*(seats := _seats_of(places, count)).values()}) == len(places) or (
                count == 2 and len(seats) == len(places)
            ):
                break
        else:
            story.doubt(Part.TABLE, "There are more positions than a table has seats.")
        if not stated:
            story.assume(Part.TABLE, f"The table is taken as {count}-handed.")
        elif count != stated:
            story.doubt(Part.TABLE, f"The positions don't fit a table of {stated}, so it is taken as {count}-handed.")
        if story.straddler:
            story.straddler.place = story.straddler.place or STRADDLER
        if story.straddler or any(who.place == STRADDLER for who in story.people):
            seats[STRADDLER] = seats.get(story.straddler.place if story.straddler else "", min(2, count - 1))
        return count, seats

    def _table(self) -> Table:
        story, game, big = self.story, self.story.game, self.big_blind
        ante, straddle = (size and self.amount(size, Decimal(1)) for size in (game.ante, story.straddle))
        if game.ante_kind == "each" and not ante:
            story.assume(Part.TABLE, "The ante is taken as one big blind, paid by the big blind.")
        ante = ante or (big if game.ante_kind in ("each", "big blind") else None)
        if STRADDLER in self.seats and not straddle:
            story.assume(Part.TABLE, f"The straddle is taken as {self.words(straddle := real(2 * big))}.")
        limit = Limit.FIXED_LIMIT if "limit" in game.words else Limit.NO_LIMIT
        return Table(
            players=self.players,
            small_blind=real(self.small_blind),
            big_blind=big,
            ante=ante,
            big_blind_ante=bool(ante and (game.ante_kind == "big blind" or ante >= big)),
            straddle=straddle or None,
            straddler=self.positions[self.seats[STRADDLER]] if straddle else Position.UTG,
            limit=limit,
            tournament=self.tournament,
            live=self.live,
            venue=next((each for each in _VENUES if each in game.words), None),
            currency="" if self.tournament else game.currency,
            rake=self._rake(limit),
            rake_stated=game.rake_percent == 0 or None not in (game.rake_percent, game.rake_cap),
        )

    def _rake(self, limit: Limit) -> RakeTerms | None:
        """The rake that the player states, or else the site's. A live game gets none, since it may be a home game."""
        game, stated = self.story.game, self.story.game.rake_percent or self.story.game.rake_cap
        if self.tournament or game.rake_percent == 0 or not (stated or "online" in game.words):
            return None
        if game.blinds and not stated:
            return site_rake(game.room, limit, self.big_blind, self.players, game.currency)
        cap = game.rake_cap or Size(Decimal(USUAL_CAP_BB), Unit.BLINDS)
        return RakeTerms(game.rake_percent or USUAL_PERCENT, self.amount(cap, Decimal(1)))

    def with_stacks(self, hero: Seat, stacks: Mapping[Seat, Decimal]) -> Table:
        """The table with these stacks. The others have the effective stack, or the hero's, or enough to cover."""
        story = self.story
        deepest = max([USUAL_STACK_BB * self.big_blind, *stacks.values()])
        others = self.stack(story.effective) if story.effective else stacks.get(hero, deepest)
        if not story.effective and any(who.covers for who in story.others):
            others += self.table.ante or 0
        by_position = {self.positions[seat]: real(stack) for seat, stack in stacks.items()}
        return Table(**{**dict(self.table), "effective": real(others), "stacks": by_position})


def _seats_of(places: list[str], count: int) -> dict[str, Seat]:
    """The seat of each position that a table of this size has. A vague one takes a free seat if there is one."""
    seats: dict[str, Seat] = {}
    for place in sorted(places, key=lambda place: list(_VAGUE).index(place) if place in _VAGUE else -1):
        meant = ("HJ", "CO", "UTG") if place == "MP" and count < 7 else _VAGUE.get(place, (place,))
        if found := [seat for name in meant if (seat := Position(name).seat(count)) is not None]:
            seats[place] = min(found, key=lambda seat: seat in seats.values())
    return seats
