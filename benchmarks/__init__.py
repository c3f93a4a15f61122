"""Measurements behind the figures in docs/figures.md. Run one with `./run bench NAME`."""
