"""Spoken conversation, and the commands that check and rehearse a Nao."""
