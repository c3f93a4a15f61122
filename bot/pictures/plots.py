"""Matplotlib plots as images that an HTML report can hold."""

import io
from base64 import b64encode

from matplotlib import rc_context
from matplotlib.axes import Axes


def image_url(axes: Axes) -> str:
    """The plot for an <img>, where its ids and styles cannot clash with another's."""
    with rc_context({"svg.hashsalt": "robowhy"}):  # With no date, the same data give the same file.
        axes.figure.savefig(svg := io.BytesIO(), format="svg", metadata={"Date": None})
    return "data:image/svg+xml;base64," + b64encode(svg.getvalue()).decode()
