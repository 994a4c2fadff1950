"""Shows an opponent's range, and how each street narrowed it."""

from coach.api.wire import Line, Picture, Section
from coach.api.words import percent
from coach.explain.show_work.update import share_lines, update_lines
from coach.explain.story import street_lines
from coach.features.study.decision import StudiedDecision
from coach.judge.cache import SolveCache
from coach.judge.ranges import fully_solved, policy_behind, ranges_after
from coach.render import draw_range
from engine.bots.policy import Policy, orders
from engine.jit.kernel import Floats
from engine.rules.betting import Street
from engine.rules.ranges import Range, class_name

_NAMED = 30


def range_section(decision: StudiedDecision, street: Street, types: Policy | None, cache: SolveCache) -> Section:
    """Shows the range at the end of a street, or at the decision, beside what it was when the street began.

    With `types` it is the range that their policy gives. Otherwise it is the range of a player who plays well.
    """
    spot, verdict, villain = decision.spot, decision.verdict, decision.villain
    hand, policy = spot.as_hand(), types or policy_behind(spot, verdict, None)
    board = hand.board[: street.cards]
    name, dead = hand.setup.positions[villain], (*spot.cards, *board)
    moves = [move for move in hand.moves if move.before.street <= street]
    counts = sum(move.before.street < street for move in moves), len(moves)
    ranges = (ranges_after(spot, count, policy, cache, full=fully_solved(spot, verdict, cache)) for count in counts)
    before, after = (Range(each[villain]).without(dead) for each in ranges)
    live = (before.weights > 1e-3 * before.weights.max()) & (after.weights > 0)
    after = Range(after.weights / (after.weights[live] / before.weights[live]).max())
    chart = after.chart(dead)
    title = f"{name}'s range, {street.word}"
    share = after.combos / before.combos
    kept = f"About {percent(max(share, 0.01))} of the hands that {name} could hold would have played this way."
    lines = [
        street_lines(moves, hand.board[: street.cards], spot.seat)[-1] if moves else Line(text="Nobody has acted."),
        *(update_lines(before.weights, after.weights, board) if share < 0.995 else share_lines(after.weights, board)),
        Line(text=kept if share < 0.995 else f"Nothing on this street has narrowed {name}'s range."),
        *_by_name(chart),
        *([] if types else [Line(text="This is the range of a player who plays well.", quiet=True)]),
    ]
    lines.sort(key=lambda line: (line.quiet, not line.label))
    png = draw_range(chart.tolist(), title, before.chart(dead).tolist())
    return Section(heading=title, lines=lines, picture=Picture(png=png, description=f"A 13 by 13 chart of {title}."))


def _by_name(chart: Floats) -> list[Line]:
    """Lists the chart's hands in words, for a front end that shows no picture."""
    lines = []
    for name, low, high in (("Usually", 0.5, 1.01), ("Sometimes", 0.1, 0.5)):
        held = [
            class_name(cell)
            for cell in orders()[0].tolist()
            if low * chart.max() <= chart.flat[cell] < high * chart.max()
        ]
        if held:
            more = f" and {len(held) - _NAMED} more" if len(held) > _NAMED else ""
            lines.append(Line(label=name, text=" ".join(held[:_NAMED]) + more))
    return [*lines, Line(text="T is a ten, s is suited and o is offsuit.", quiet=True)]
