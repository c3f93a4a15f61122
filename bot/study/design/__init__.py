"""What a study shows and asks: a protocol file, staged once into a frozen design."""
