"""Text made safe to print."""


def printable(text: str, keep: str = "") -> str:
    """Without the control characters by which text could command a terminal."""
    return "".join(c if c.isprintable() or c in keep else " " for c in text)
