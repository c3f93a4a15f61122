"""A conversation: its state, what a line means in it, and each turn's reply."""
