"""Scenario files: their schema, their loader, and the Q-table files that they name."""
