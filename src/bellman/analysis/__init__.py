"""Measurements of a run, taken from outside the loop."""
