"""Robots that are known only from the records of their runs."""
