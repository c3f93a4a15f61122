"""The panels of the paper's Figures 5 to 8, as images that a report can hold."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from bot.pictures.plots import image_url
from bot.study.analysis.published import Moments
from bot.study.analysis.ratings import GROUPS
from bot.study.analysis.statistics import Numbers
from bot.study.design.frozen import HIGHEST, LOWEST

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {"human": "#0072b2", "technical": "#d55e00", "state": "#009e73", "mixed": "#cc79a7"}
_INK, _GREY, _RULE = "#1f2933", "#616e7c", "#e4e7eb"


def expertise_bars(expertise: Numbers, *, simulated: bool) -> str:
    axes = _axes(4.6, 2.5)
    levels = range(LOWEST, HIGHEST + 1)
    grouped = [any(low <= level <= high for low, high in GROUPS.values()) for level in levels]
    counts = np.bincount(expertise.round().astype(int), minlength=len(levels))
    bars = axes.bar(levels, counts, color=["#3e4c59" if each else "#b8c2cc" for each in grouped])
    axes.bar_label(bars, fontsize=8, color=_INK, padding=2)
    axes.set(xticks=levels, ylim=(0, max(1, counts.max()) * 1.15))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_xlabel("Expertise in machine learning", color=_GREY, fontsize=9)
    axes.set_ylabel("Participants", color=_GREY, fontsize=9)
    return _image(axes, simulated)


def boxes(samples: Mapping[str, tuple[Numbers, str, Moments | None]], *, simulated: bool) -> str:
    """A box for each label's ratings in its colour, and beside it the paper's mean and SD."""
    axes = _axes(2.5, 2.5)
    for place, (values, colour, printed) in enumerate(samples.values()):
        line = {"color": colour, "linewidth": 1.2}
        if len(values):
            axes.boxplot(
                values,
                positions=[place],
                widths=0.42,
                showmeans=True,
                patch_artist=True,
                manage_ticks=False,
                boxprops={"facecolor": f"{colour}33", "edgecolor": colour, "linewidth": 1.2},
                whiskerprops=line,
                capprops=line,
                medianprops={"color": colour, "linewidth": 2.4, "solid_capstyle": "butt"},
                meanprops={"marker": "^", "markerfacecolor": _INK, "markeredgecolor": "white"},
                flierprops={"markersize": 3.5, "markeredgecolor": colour},
            )
        if printed:
            reach = np.clip([printed.mean - printed.sd, printed.mean + printed.sd], LOWEST, HIGHEST)
            axes.plot([place + 0.35] * 2, reach, color=_GREY, linewidth=1)
            axes.plot(place + 0.35, printed.mean, "D", color=_GREY, markersize=4)
    axes.set(xlim=(-0.5, len(samples) - 0.45), ylim=(LOWEST - 0.5, HIGHEST + 0.5))
    axes.set_yticks(range(LOWEST, HIGHEST + 1, 2))
    labels = [f"{label}\nn = {len(values)}" for label, (values, *_) in samples.items()]
    axes.set_xticks(range(len(samples)), labels, fontsize=9 if len(samples) < 3 else 7)
    return _image(axes, simulated)


def _axes(width: float, height: float) -> Axes:
    axes = Figure(figsize=(width, height)).add_axes([0.52 / width, 0.19, 1 - 0.6 / width, 0.78])
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(_GREY)
    axes.tick_params(length=0, labelsize=9, labelcolor=_INK)
    axes.grid(axis="y", color=_RULE)
    axes.set_axisbelow(True)
    axes.set_ylabel("Rating", color=_GREY, fontsize=9)
    return axes


def _image(axes: Axes, simulated: bool) -> str:
    if simulated:  # In the image itself, which may be copied out of the report.
        mark = {"ha": "center", "va": "center", "rotation": 25, "fontsize": 19, "alpha": 0.22}
        axes.text(0.5, 0.5, "SIMULATED", transform=axes.transAxes, color="#b3261e", **mark)
    return image_url(axes)
