"""How closely Nao must keep to its path."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Margins:
    leg: float = 0.2  # Metres that it walks before it corrects its course by odometry.
    # How far from its end a leg may stop, by that odometry, before the walk is given up.
    metres: float = 0.08
    degrees: float = 12.0
