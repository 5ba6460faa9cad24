"""Worlds to learn in. They know no learner."""
