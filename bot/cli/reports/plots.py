"""The audit's plots, as data URLs. None holds a user's text: the page captions them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from bot.pictures.plots import image_url
from policies.tabular.mdp import Floats

# Okabe and Ito's colours, which colour-blind readers can tell apart. The dashes differ too.
STYLES = {
    "verified": ("#1c2340", "solid"),
    "memory": ("#0072b2", "dashed"),
    "learning": ("#d55e00", "dashdot"),
    "introspection": ("#009e73", "dotted"),
}
_MOST_DOTS = 1500


def reliability(estimator: str, estimate: Floats, truth: Floats) -> str:
    """A dot for each state and action, and a line through the means of each tenth of estimates."""
    known = ~np.isnan(estimate)
    said, true, colour = estimate[known], truth[known], STYLES[estimator][0]
    axes = _axes((3.3, 3.1), "Estimated chance", "True chance")
    axes.plot((0, 1), (0, 1), color="#9aa0b4", linewidth=1)
    shown = np.random.default_rng(0).permutation(len(said))[:_MOST_DOTS]
    faint = 0.35 if len(shown) < 300 else 0.15
    axes.plot(said[shown], true[shown], "o", color=colour, alpha=faint, markersize=4, mew=0)
    tenth = np.minimum(said * 10, 9).astype(int)
    means = [(said[tenth == k].mean(), true[tenth == k].mean()) for k in np.unique(tenth)]
    axes.plot(*np.transpose(means), "o-", color=colour, markerfacecolor="white", markersize=5)
    axes.set_xlim(-0.04, 1.04)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return image_url(axes)


def over_time(episodes: Sequence[int], chances: Mapping[str, Floats]) -> str:
    axes = _axes((4.9, 2.9), "Episodes", "Chance of success")
    for name, values in chances.items():
        colour, dashes = STYLES[name]
        lone = "o" if len(episodes) == 1 else ""
        axes.plot(episodes, values, color=colour, linestyle=dashes, marker=lone, label=name)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter("")
    axes.legend(loc="lower center", bbox_to_anchor=(0.47, 1), ncol=4, frameon=False, fontsize=8)
    return image_url(axes)


def _axes(size: tuple[float, float], across: str, up: str) -> Axes:
    axes = Figure(size, tight_layout=True).subplots()
    axes.set(xlabel=across, ylabel=up, ylim=(-0.04, 1.04))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.tick_params(labelsize=9)
    axes.grid(color="#e8eaf2")
    axes.spines[["top", "right"]].set_visible(False)
    return axes
