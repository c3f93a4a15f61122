"""Q-tables from the files that people keep them in."""
