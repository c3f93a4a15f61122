"""A Markov decision process as arrays, and the exact answers that follow from it."""
