"""The facts that answer each kind of question."""
