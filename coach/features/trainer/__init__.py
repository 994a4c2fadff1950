"""Deals spots from the solver to fit a topic. It is pure: the drills ask the questions and keep the answers."""
