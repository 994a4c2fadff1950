"""Trains the value model on slow solves of the later streets."""
