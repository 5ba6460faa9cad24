"""Measures a run from outside: metrics, intervals, true values, the error split, findings."""
