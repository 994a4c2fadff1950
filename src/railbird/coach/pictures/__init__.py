"""The table, the range grid and graphs as PNG files, legible at 400 pixels wide."""

from railbird.coach.pictures.grid import draw_range
from railbird.coach.pictures.progress import draw_costs, draw_headline, draw_ratings
from railbird.coach.pictures.results import draw_results
from railbird.coach.pictures.table import draw_table

__all__ = ["draw_costs", "draw_headline", "draw_range", "draw_ratings", "draw_results", "draw_table"]
