"""Language understanding: a line's intent and the moves it names. Only `components` uses Rasa."""
