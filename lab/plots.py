"""Draws a lab's rows as a PNG chart."""

import io
from typing import TYPE_CHECKING

import numpy as np

from lab.harness import Row

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SWEEPS: dict[str, tuple[str, str, dict[str, dict[str, str]]]] = {
    "risk": (
        "risk",
        "Risk dial",
        {
            "Percent": {"vpip": "VPIP", "pfr": "PFR", "aggression": "Aggression"},
            "Mean bet, in pots": {"bet_size": ""},
            "bb per 100 hands, with 95% interval": {"bb_per_100": ""},
        },
    ),
    "misread": (
        "p",
        "Chance of misreading a hand",
        {
            "Percent of decisions flipped": {"flipped": ""},
            "bb lost per 100 hands, with 95% interval": {"lost_bb_per_100": ""},
        },
    ),
}
"""For each lab that varies one setting: the horizontal axis's key and label, and each panel's title with its lines."""
PLOTS = (*_SWEEPS, "pool")


def draw_plot(name: str, rows: list[Row]) -> bytes:
    from matplotlib.figure import Figure  # It takes half a second to load.

    figure = Figure(dpi=130, layout="constrained")
    if name in _SWEEPS:
        _draw_sweep(figure, name, rows)
    else:
        _draw_calibration(figure, rows)
    figure.savefig(png := io.BytesIO(), format="png")
    return png.getvalue()


def _draw_sweep(figure: "Figure", name: str, rows: list[Row]) -> None:
    across, label, panels = _SWEEPS[name]
    figure.set_size_inches(3.8 * len(panels), 3.4)
    for axes, (title, lines) in zip(figure.subplots(1, len(panels)), panels.items(), strict=True):
        for key, legend in lines.items():
            axes.errorbar(
                _column(rows, across), _column(rows, key), _column(rows, f"{key}_margin"), marker="o", label=legend
            )
        axes.set(xlabel=label)
        axes.set_title(title, fontsize=10)
        axes.grid(alpha=0.3)
        if len(lines) > 1:
            axes.legend()


def _draw_calibration(figure: "Figure", rows: list[Row]) -> None:
    figure.set_size_inches(4, 4)
    axes = figure.subplots()
    axes.plot((0, 100), (0, 100), color="grey", linestyle=":")
    for model, marker in (("pool", "o"), ("solver", "s")):
        bands = [row for row in rows if row["measure"] == f"equity by the {model}"]
        stated, real, margin = (100 * np.array(_column(bands, key)) for key in ("stated", "real", "margin"))
        axes.errorbar(stated, real, margin, marker=marker, capsize=3, label=f"Against the {model}")
    axes.set(
        xlabel="Stated equity of a call, %", ylabel="Equity against the cards shown, %", xlim=(0, 100), ylim=(0, 100)
    )
    axes.grid(alpha=0.3)
    axes.legend()


def _column(rows: list[Row], key: str) -> list[float]:
    return list(np.array([row.get(key, 0) for row in rows], dtype=float))
