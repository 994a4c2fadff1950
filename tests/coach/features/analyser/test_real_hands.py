"""The stats of a real upload, against a slow and obvious count that uses none of Railbird's code."""

import asyncio
import re
import tomllib
from collections import defaultdict
from zipfile import ZipFile

from coach.api.choices import parse_choice
from coach.api.wire import Upload
from coach.features.review.choices import StopGrading
from tests.players import text_of

HERO = "Player 6"
LATE, BLINDS = ("CO", "BTN", "SB"), ("SB", "BB")


def streets_of(hand):
    """For each street, its actions as (seat, verb, whether a raise was possible)."""
    seats = range(len(hand["players"]))
    bets, streets, folded = list(hand["blinds_or_straddles"]), [[]], set()
    stacks = [hand["starting_stacks"][seat] - hand["antes"][seat] for seat in seats]
    for who, verb, *amount in map(str.split, hand["actions"]):
        if verb == "db":
            stacks, bets = [stacks[seat] - bets[seat] for seat in seats], [0] * len(seats)
            streets.append([])
        elif verb in ("f", "cc", "cbr"):
            seat, highest = int(who[1:]) - 1, max(bets)
            deepest = max(stacks[other] for other in seats if other != seat and other not in folded)
            verb = {"f": "fold", "cc": "call" if bets[seat] < highest else "check", "cbr": "raise"}[verb]
            streets[-1].append((seat, verb, min(stacks[seat], deepest) > highest))
            if verb == "fold":
                folded.add(seat)
            else:
                bets[seat] = int(amount[0]) if amount else min(highest, stacks[seat])
    return streets, folded, [stacks[seat] - bets[seat] for seat in seats]


def chances_in(hand):
    """Each chance that the hero had at a stat, with whether they took it."""
    me, seats = hand["players"].index(HERO), len(hand["players"])
    names = ["SB", "BB", *["UTG", "HJ", "CO", "BTN"][6 - seats :]]
    streets, folded, left = streets_of(hand)
    raisers = [[seat for seat, verb, _ in street if verb == "raise"] for street in streets]
    if mine := [verb for seat, verb, _ in streets[0] if seat == me]:
        yield "VPIP", "call" in mine or "raise" in mine
        yield "PFR", "raise" in mine
    for street, actions in enumerate(streets):
        for turn, (seat, verb, may_raise) in enumerate(actions):
            if seat != me:
                continue
            raised = [who for who, did, _ in actions[:turn] if did == "raise"]
            entered = [who for who, did, _ in actions[:turn] if did != "fold"]
            if street == 0 and not entered and names[me] in LATE:
                yield "Steal", verb == "raise"
            if street == 0 and len(raised) == 1:
                yield "3-bet", verb == "raise"
                if entered == raised and names[raised[0]] in LATE and names[me] in BLINDS:
                    yield "Blind defence", verb != "fold"
            if street == 0 and len(raised) == 2 and raised[0] == me:
                yield "Fold to 3-bet", verb == "fold"
                if may_raise:
                    yield "4-bet", verb == "raise"
            if street == 1 and not raised and raisers[0][-1:] == [me]:
                yield "C-bet", verb == "raise"
            if street == 1 and len(raised) == 1 and raised == raisers[0][-1:]:
                yield "Fold to c-bet", verb == "fold"
            if street == 2 and not raised and raisers[0][-1:] == [me] and raisers[1] == [me]:
                yield "Turn barrel", verb == "raise"
            if street > 0 and may_raise and [did for who, did, _ in actions[:turn] if who == me] == ["check"]:
                yield "Check-raise", verb == "raise"
    if len(streets) > 1 and "fold" not in mine:
        showdown = me not in folded and seats - len(folded) > 1
        yield "Went to showdown", showdown
        if "finishing_stacks" in hand or not showdown:
            paid_in = [start - end for start, end in zip(hand["starting_stacks"], left, strict=True)]
            uncalled = max(0, paid_in[me] - max(paid_in[:me] + paid_in[me + 1 :]))
            won = hand["finishing_stacks"][me] > left[me] + uncalled if showdown else me not in folded
            yield "Won when saw flop", won
            if showdown:
                yield "Won at showdown", won


async def test_the_stats_of_a_real_upload_agree_with_a_slow_count(shared, full, player, coach, monkeypatch):
    monkeypatch.setattr(coach.queue, "add", lambda _: asyncio.sleep(0))  # Stats need no verdicts.
    with ZipFile(shared / "pools" / "online.zip") as archive:
        files = [Upload(name=name, content=archive.read(name)) for name in archive.namelist()[: None if full else 1]]
    hands = [hand for file in files for hand in tomllib.loads(file.content.decode()).values()]
    counted = defaultdict(list)
    for hand in hands:
        for stat, taken in chances_in(hand):
            counted[stat].append(taken)

    screen = await player.client.review(player.name, files)
    while not isinstance(parse_choice(screen.stop), StopGrading):
        screen = await player.client.choose(player.name, screen.follow)
    summary = await player.tap(screen, "Stop")
    stats = await player.tap(summary, "Stats")
    shown = {line.label: re.search(r"\((.*?)\)", line.text)[1] for line in stats.sections[0].picture.transcript}
    assert shown == {stat: f"{sum(taken):,} of {len(taken):,}" for stat, taken in counted.items()}
    assert len(shown) == 14 and f"{len(hands):,} hands" in stats.title and "No hero" not in text_of(summary)
