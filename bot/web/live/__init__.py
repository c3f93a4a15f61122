"""Serving a robot that moves by itself: its reports come in, and every page follows it."""
