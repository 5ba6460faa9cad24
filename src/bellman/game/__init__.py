"""Levels, links, verdicts and comparisons."""
