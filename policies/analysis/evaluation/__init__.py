"""How well an agent does as a whole, where it fails, and how it differs from another."""
