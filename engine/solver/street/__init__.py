"""Solves one street at a time for two to four players. A learned model values the betting on the streets after it."""
