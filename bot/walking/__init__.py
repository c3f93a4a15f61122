"""Walking a real Nao from room to room, and stopping it."""
