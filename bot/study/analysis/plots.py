"""A study's figures. Each has its own title and legend, so that it can go into a paper as it is."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter
from scipy import stats

from bot.study.analysis.findings import Findings
from bot.study.analysis.published import Moments, published
from bot.study.analysis.ratings import GROUPS
from bot.study.analysis.statistics import ALPHA, Mask, Numbers, rejects
from bot.study.collect.files import GENERATOR
from bot.study.design.frozen import CONDITIONS, FORMS, HIGHEST, LOWEST, Design

FORMATS = ("pdf", "svg", "png")
# Okabe and Ito's colours, which colour-blind readers can tell apart. Hatching serves in grey.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_HATCHES = ("", "////", "....", "xxxx", "\\\\\\\\")
_INK, _GREY, _RULE = "#1f2933", "#616e7c", "#e4e7eb"
_ONE_COLUMN, _TWO_COLUMNS = 3.5, 7.16  # Inches, as in IEEE's conference format.
_BOXES_IN_A_ROW = 16
_STYLE = {
    "font.size": 8,
    "hatch.linewidth": 0.4,
    "pdf.fonttype": 42,  # Publishers refuse Type 3 fonts.
    "svg.hashsalt": "robowhy",  # With no date, the same data give the same file.
}
_METADATA: dict[str, dict[str, Any]] = {
    "pdf": {"Creator": GENERATOR, "CreationDate": None},
    "svg": {"Creator": GENERATOR, "Date": None},
    "png": {"Software": GENERATOR},
}
_MEAN = {"marker": "^", "markerfacecolor": _INK, "markeredgecolor": "white", "markersize": 6}

# For each label along the axis: its rows, and the paper's figures for each condition there.
Clusters = Mapping[str, tuple[Mask, Mapping[str, Moments]]]


@dataclass(frozen=True)
class Plot:
    figure: Figure
    description: str  # For those who cannot see it.

    @property
    def wide(self) -> bool:
        return bool(self.figure.get_figwidth() > _ONE_COLUMN)

    def saved(self, ending: str) -> bytes:
        with rc_context(_STYLE):
            content = io.BytesIO()
            self.figure.savefig(content, format=ending, dpi=300, metadata=_METADATA[ending])
        return content.getvalue()


def colours(styles: Sequence[str]) -> dict[str, str]:
    """Our own conditions keep their colours from study to study."""
    order = CONDITIONS if set(styles) <= set(CONDITIONS) else styles
    return {style: _COLOURS[order.index(style) % len(_COLOURS)] for style in styles}


def plots(findings: Findings, design: Design | None) -> dict[str, Plot]:
    """Every figure that these ratings allow, by the name of its file."""
    with rc_context(_STYLE):
        return dict(_Plotter(findings).every(design))


class _Plotter:
    def __init__(self, findings: Findings) -> None:
        self._analysis, self._ratings = findings.analysis, findings.ratings
        self._styles = list(self._analysis.styles)
        self._colours = colours(self._styles)

    def every(self, design: Design | None) -> Iterator[tuple[str, Plot]]:
        analysis, ratings = self._analysis, self._ratings
        yield (
            "conditions",
            self._means("Ratings by condition", "Rating", ratings.rating, ratings.scale),
        )
        if differences := self._differences():
            yield "differences", differences
        each: Clusters = {name: (ratings.situation == name, {}) for name in analysis.situations}
        yield "situations", self._boxes("Ratings in each situation", each)
        if ratings.groups:
            yield "participants", self._participants()
            yield "expertise", self._boxes("Ratings by expertise", self._groups(["all"]))
        if "form" not in ratings.lacks:
            alone: Clusters = {form: (ratings.form == form, {}) for form in FORMS}
            yield "forms", self._boxes("Ratings by form of question", self._groups(FORMS) or alone)
        points = {scale.name: (1, scale.points) for scale in (design.scales if design else ())}
        for name in analysis.scales:
            title, scores = f"Scale: {name.replace('_', ' ')}", ratings.extras[f"scale_{name}"]
            yield f"scale-{name}", self._means(title, "Score", scores, points.get(name))
        if test := analysis.comprehension:
            right = ratings.extras["prediction_correct"]
            title, label = "Comprehension: the next move", "Right predictions"
            yield "comprehension", self._means(title, label, right, None, test.chance, share=True)

    def _groups(self, forms: Sequence[str]) -> Clusters:
        ratings, found = self._ratings, {}
        for group in ratings.groups:
            printed = published().groups[group] if ratings.is_the_papers else {}
            for form in forms:
                levels = "{} to {}".format(*GROUPS[group])
                label = f"{group}, {form}" if form in FORMS else f"{group} ({levels})"
                rows = ratings.group(group) & ((ratings.form == form) | (form == "all"))
                found[label] = rows, {style: moments[form] for style, moments in printed.items()}
        return found

    def _look(self, style: str) -> dict[str, Any]:
        colour, hatch = self._colours[style], _HATCHES[self._styles.index(style) % len(_HATCHES)]
        return {"facecolor": f"{colour}33", "edgecolor": colour, "hatch": hatch}

    def _boxes(self, title: str, clusters: Clusters) -> Plot:
        """A box of ratings for each label and condition."""
        ratings, count, labels = self._ratings, len(self._styles), list(clusters)
        across = min(len(labels), max(1, _BOXES_IN_A_ROW // count))
        rows = [labels[start : start + across] for start in range(0, len(labels), across)]
        width = _ONE_COLUMN if across * count <= 4 else _TWO_COLUMNS
        legend: list[Artist] = [Patch(label=_text(s), **self._look(s)) for s in self._styles]
        legend.append(Line2D([], [], linestyle="", label="mean of ratings", **_MEAN))
        if any(printed for _, printed in clusters.values()):
            paper = "Cruz et al. 2022: mean, SD"
            legend.append(Line2D([], [], color=_GREY, marker="D", markersize=3, label=paper))
        note = "Boxes span the quartiles, and bars are medians. n counts ratings."
        figure, panels = self._figure(title, legend, note, width, 2.1, len(rows))
        step, means = 0.84 / count, []
        for axes, row in zip(panels, rows, strict=True):
            ticks = []
            for centre, label in enumerate(row):
                within, printed = clusters[label]
                samples = {s: ratings.rating[within & (ratings.style == s)] for s in self._styles}
                for index, (style, values) in enumerate(samples.items()):
                    place = centre + (index - (count - 1) / 2) * step
                    if len(values):
                        self._box(axes, style, values, place, step * 0.62)
                        means.append(f"{label}, {style}: {values.mean():.2f}")
                    if moments := printed.get(style):
                        reach = np.clip(
                            moments.mean + np.array([-1, 1]) * moments.sd, *ratings.scale
                        )
                        axes.plot([place + step * 0.45] * 2, reach, color=_GREY, linewidth=0.8)
                        axes.plot(place + step * 0.45, moments.mean, "D", color=_GREY, markersize=3)
                sizes = ", ".join(str(len(values)) for values in samples.values())
                room = int(width * 14.5 / across)
                ticks.append(f"{_text(label, room)}\n{fill(f'n = {sizes}', room)}")
            axes.set_xticks(range(len(row)), ticks, fontsize=7)
            axes.set(
                xlim=(-0.5, across - 0.5), ylabel="Rating ({:g} to {:g})".format(*ratings.scale)
            )
            _span(axes, ratings.scale)
        return _fitted(
            figure, f"Box plots. {title}. Means of ratings: {'; '.join(means) or 'none'}."
        )

    def _box(self, axes: Axes, style: str, values: Numbers, place: float, width: float) -> None:
        line = {"color": self._colours[style], "linewidth": 1}
        axes.boxplot(
            values,
            positions=[place],
            widths=width,
            showmeans=True,
            patch_artist=True,
            manage_ticks=False,
            boxprops=self._look(style),
            whiskerprops=line,
            capprops=line,
            medianprops=line | {"linewidth": 2.2, "solid_capstyle": "butt"},
            meanprops=_MEAN,
            flierprops={"markersize": 3, "markeredgecolor": self._colours[style]},
        )

    def _means(
        self,
        title: str,
        label: str,
        values: Numbers,
        ends: tuple[float, float] | None,
        chance: float | None = None,
        *,
        share: bool = False,
    ) -> Plot:
        """Each person's mean in each condition, and the mean of those with its interval."""
        ratings, count = self._ratings, len(self._styles)
        legend: list[Artist] = [
            Line2D(
                [],
                [],
                linestyle="",
                marker="o",
                markersize=3,
                color=_GREY,
                label="one person's mean",
            ),
            Line2D([], [], marker="s", markersize=4, color=_INK, label="their mean, 95% interval"),
        ]
        if chance is not None:
            legend.append(Line2D([], [], linestyle="--", color=_GREY, label="guessing"))
        width = _ONE_COLUMN if count <= 4 else _TWO_COLUMNS
        figure, [axes] = self._figure(title, legend, "n counts people.", width, 2.1)
        jitter, ticks, means = np.random.default_rng(0), [], []
        for place, style in enumerate(self._styles):
            people = ratings.means(values, ratings.style == style)
            n = len(people)
            across = place - 0.12 + jitter.uniform(-0.16, 0.16, n)
            faint = 0.6 if n < 40 else 0.3
            axes.plot(across, people, "o", color=self._colours[style], alpha=faint, ms=3, mew=0)
            if n:
                reach = stats.t.ppf(1 - ALPHA / 2, n - 1) * stats.sem(people) if n > 1 else None
                axes.errorbar(
                    place + 0.2, people.mean(), reach, fmt="s", color=_INK, ms=3, capsize=3
                )
                means.append(f"{style}: {people.mean():.2f}")
            ticks.append(f"{_text(style, int(width * 12 / count))}\nn = {n}")
        axes.set_xticks(range(count), ticks)
        axes.set(
            xlim=(-0.5, count - 0.5),
            ylabel=label + (" ({:g} to {:g})".format(*ends) if ends else ""),
        )
        if ends:
            _span(axes, ends)
        if share:
            axes.set_ylim(-0.05, 1.05)
            axes.yaxis.set_major_formatter(PercentFormatter(1))
        if chance is not None:
            axes.axhline(chance, linestyle="--", color=_GREY, linewidth=1)
        return _fitted(figure, f"{title}. Means of people: {'; '.join(means) or 'none'}.")

    def _differences(self) -> Plot | None:
        pairs = combinations(self._styles, 2)
        every = {f"{a} \N{MINUS SIGN} {b}": self._analysis.tests[f"{a}_vs_{b}"] for a, b in pairs}
        tests = {label: test for label, test in every.items() if test.interval}
        if not tests:
            return None
        faces = {f"corrected p < {ALPHA}": _INK, f"corrected p \u2265 {ALPHA}": "white"}
        legend: list[Artist] = [
            Line2D([], [], marker="o", color=_INK, mfc=face, label=label)
            for label, face in faces.items()
        ]
        note = "Lines are 95% intervals, not corrected. p has Holm's correction."
        height = 0.6 + 0.28 * len(tests)
        figure, [axes] = self._figure(
            "Differences between conditions", legend, note, _ONE_COLUMN, height
        )
        axes.axvline(0, color=_GREY, linewidth=1)
        for row, test in enumerate(tests.values()):
            axes.plot(test.interval, [row, row], color=_INK, linewidth=1)
            face = _INK if rejects(test.p_holm) else "white"
            axes.plot(test.difference, row, "o", color=_INK, mfc=face, markersize=5)
        axes.set_yticks(range(len(tests)), [_text(label, 20) for label in tests])
        axes.set(ylim=(len(tests) - 0.5, -0.5), xlabel="Difference of people's means")
        said = "; ".join(f"{label}: {test.difference:.2f}" for label, test in tests.items())
        return _fitted(figure, f"Differences between conditions, with their intervals. {said}.")

    def _participants(self) -> Plot:
        shades = {"non-experts": "#3e4c59", "in between": "#d5dbe1", "experts": "#8795a1"}
        legend: list[Artist] = [Patch(color=shade, label=name) for name, shade in shades.items()]
        figure, [axes] = self._figure("Participants by expertise", legend, "", _ONE_COLUMN, 1.9)
        levels = range(LOWEST, HIGHEST + 1)
        groups = {n: name for name, (low, high) in GROUPS.items() for n in range(low, high + 1)}
        expertise = self._ratings.per_person(self._ratings.expertise)
        counts = np.bincount(expertise.round().astype(int), minlength=len(levels))
        bars = axes.bar(levels, counts, color=[shades[groups.get(n, "in between")] for n in levels])
        axes.bar_label(bars, fontsize=7, padding=2)
        axes.set(xticks=levels, ylim=(0, max(1, counts.max()) * 1.15))
        axes.set(xlabel="Self-rated expertise", ylabel="Participants")
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        listed = ", ".join(map(str, counts))
        return _fitted(figure, f"Bar chart of participants with an expertise of 0 to 10: {listed}.")

    def _figure(
        self,
        title: str,
        legend: list[Artist],
        note: str,
        width: float,
        height: float,
        rows: int = 1,
    ) -> tuple[Figure, list[Axes]]:
        """Panels of this height, under the title and the legend, and above the note."""
        letters = np.mean([len(entry.get_label()) + 6 for entry in legend])
        columns = min(len(legend), max(1, int(width * 15 / letters)))
        above, below = 0.3 + 0.16 * -(-len(legend) // columns), 0.15 if note else 0
        total = above + height * rows + below
        figure = Figure(figsize=(width, total))
        figure.subplots_adjust(bottom=below / total, top=1 - above / total)
        marked = f"{title} (simulated)" if self._analysis.simulated else title
        figure.text(0.5, 1 - 0.05 / total, marked, ha="center", va="top", fontsize=9, weight="bold")
        figure.legend(
            legend,
            [entry.get_label() for entry in legend],
            loc="upper center",
            bbox_to_anchor=(0.5, 1 - 0.18 / total),
            ncol=columns,
            frameon=False,
            fontsize=7,
            columnspacing=1.2,
        )
        figure.text(0.5, 0.04 / total, note, ha="center", va="bottom", fontsize=7, color=_GREY)
        panels = list(figure.subplots(rows, squeeze=False)[:, 0])
        for axes in panels:
            axes.spines[["top", "right", "left"]].set_visible(False)
            axes.tick_params(length=0)
            axes.grid(axis="y", color=_RULE)
            axes.set_axisbelow(True)
        if self._analysis.simulated:  # Across the data too, since a title can be cropped off.
            mark = {"ha": "center", "va": "center", "rotation": 20, "fontsize": 24, "alpha": 0.22}
            figure.text(0.5, 0.45, "SIMULATED", color="#b3261e", **mark)
        return figure, panels


def _fitted(figure: Figure, description: str) -> Plot:
    """Fit the panels and their labels into the room that the title, legend and note leave."""
    figure.tight_layout(pad=0.5, rect=(0, figure.subplotpars.bottom, 1, figure.subplotpars.top))
    return Plot(figure, description)


def _span(axes: Axes, ends: tuple[float, float]) -> None:
    margin = (ends[1] - ends[0]) / 20
    axes.set_ylim(ends[0] - margin, ends[1] + margin)
    axes.yaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=True))


def _text(name: str, room: int = 40) -> str:
    """A researcher's name for something, wrapped. Matplotlib would read $a$ as mathematics."""
    text = fill(name, room, max_lines=3, placeholder="\N{HORIZONTAL ELLIPSIS}").replace("$", r"\$")
    return f" {text}" if text.startswith("_") else text  # Or a legend would leave it out.
