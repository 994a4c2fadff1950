"""Fits the pools to real hands, and counts the evidence that their verdicts quote."""
