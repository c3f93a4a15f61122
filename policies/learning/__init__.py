"""SARSA and Q-learning, in a table or a network, and the agents that they store."""
