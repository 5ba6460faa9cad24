"""Levels, links, verdicts, and the studies that compare sentences."""
