"""Gymnasium environments and the agents that people bring, seen from our side of the worker."""
