"""A player's record so far."""

from collections import Counter

from railbird.coach.coach import Coach
from railbird.coach.drills.record import days_done, streak
from railbird.coach.judging.verdict import Grade
from railbird.coach.leaks.record import leaking
from railbird.coach.wire import Choice, Line, Screen, Section
from railbird.coach.words import counted, number, signed
from railbird.engine.betting import Street

_HANDS = """
    SELECT source, count(*), count(*) FILTER (WHERE NOT rated) AS assisted, coalesce(sum(net_bb), 0) AS net_bb
    FROM hands WHERE player_id = $1 AND seat IS NOT NULL GROUP BY source
"""
_DECISIONS = """
    SELECT source, street, grade, count(*), sum(cost_bb) AS cost_bb FROM decisions JOIN hands ON id = hand_id
    WHERE player_id = $1 AND grade IS NOT NULL AND rated GROUP BY source, street, grade
"""
_HEADINGS = {"play": ("At the table", "hand"), "drill": ("Daily drills", "spot"), "review": ("Reviews", "hand")}
_THIN = 100  # Under this many hands, a rate per 100 says little.


async def stats(coach: Coach, player: str) -> Screen:
    await coach.bench.catch_up(player)
    async with coach.database.transaction() as connection:
        hands = {row["source"]: row for row in await connection.fetch(_HANDS, player)}
        decisions = await connection.fetch(_DECISIONS, player)
        days, leaks = await days_done(connection, player), await leaking(connection, player)
    sections = []
    for source, (heading, noun) in _HEADINGS.items():
        if source not in hands:
            continue
        assisted = hands[source]["assisted"]
        count, rows = hands[source]["count"] - assisted, [row for row in decisions if row["source"] == source]
        grades = sum((Counter({row["grade"]: row["count"]}) for row in rows), Counter[str]())
        lines = [
            Line(label="Decisions", text=" · ".join(f"{g} {grades[g]:,}" for g in Grade if grades[g]) or "none graded")
        ]
        if source == "drill":
            lines.append(Line(label="Streak", text=counted(streak(days, coach.now().date()), "day")))
        elif rows:
            costs = {street: sum(row["cost_bb"] for row in rows if row["street"] == street) for street in Street}
            cost = sum(costs.values())
            rate = f", or {number(100 * cost / count, 1)} bb per 100 hands" if count >= _THIN else ""
            lines.append(Line(label="Cost of mistakes", text=f"{number(cost, 1)} bb{rate}"))
            if cost:
                lines.append(
                    Line(label="By street", text=" · ".join(f"{s.word} {number(c, 1)}" for s, c in costs.items()))
                )
        if source == "play":
            lines.append(Line(label="Chips", text=f"{signed(hands[source]['net_bb'])} bb"))
            lines.append(Line(text="Chips are mostly luck for thousands of hands. Watch the cost instead.", quiet=True))
        if assisted:
            lines.append(Line(text=f"Not graded here: {counted(assisted, noun)} played with suggestions.", quiet=True))
        sections.append(Section(heading=f"{heading} · {counted(count + assisted, noun)}", lines=lines))
    if leaks:
        sections.append(Section(heading="Your costliest leaks", lines=[leak.line() for leak in leaks[:3]]))
    if sections:
        return Screen(title="Your stats", sections=sections)
    empty = Section(lines=[Line(text="Nothing yet. Finish a hand or a drill, and it shows here.")])
    choices = [Choice(id="go.play", label="Play a hand", primary=True), Choice(id="go.drill", label="Daily drill")]
    return Screen(title="Your stats", sections=[empty], choices=choices)
