"""A small neural network in NumPy: one hidden layer of rectified units, trained by Adam."""

import numpy as np

from policies.tabular.mdp import Pixels


class Network:
    def __init__(self, inputs: int, hidden: int, outputs: int, rng: np.random.Generator) -> None:
        self.weights = [
            rng.normal(0, inputs**-0.5, (inputs, hidden)).astype(np.float32),
            np.zeros(hidden, np.float32),
            np.zeros((hidden, outputs), np.float32),
            np.zeros(outputs, np.float32),
        ]
        self._means = [np.zeros_like(weight) for weight in self.weights]
        self._squares = [np.zeros_like(weight) for weight in self.weights]
        self._updates = 0

    def forward(self, inputs: Pixels) -> tuple[Pixels, Pixels]:
        """The hidden units and the outputs, with a row for each row of inputs."""
        into, bias, out_of, offset = self.weights
        hidden = np.maximum(inputs @ into + bias, 0)
        return hidden, hidden @ out_of + offset

    def gradients(self, inputs: Pixels, hidden: Pixels, errors: Pixels) -> list[Pixels]:
        """Of a loss with respect to the weights, given `errors`, its gradient at the outputs."""
        inner = (errors @ self.weights[2].T) * (hidden > 0)
        return [inputs.T @ inner, inner.sum(axis=0), hidden.T @ errors, errors.sum(axis=0)]

    def descend(self, gradients: list[Pixels], rate: float) -> None:
        self._updates += 1
        rate *= (1 - 0.99**self._updates) ** 0.5 / (1 - 0.9**self._updates)
        for weight, gradient, mean, square in zip(
            self.weights, gradients, self._means, self._squares, strict=True
        ):
            # The tiny terms keep an idle unit's averages clear of slow subnormal numbers.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.01 * (gradient * gradient - square) + 1e-20
            weight -= rate * mean / (np.sqrt(square) + 1e-8)
