"""The comparisons that the paper describes but does not test. They form one family."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bot.study.analysis.ratings import Ratings
from bot.study.analysis.statistics import (
    Comparison,
    Mask,
    compare,
    compare_spread,
    person_means,
    welch,
)
from bot.study.design.frozen import CONDITIONS


@dataclass(frozen=True)
class Contrast:
    key: str  # Its name in JSON.
    label: str
    result: Comparison


def styles_in(ratings: Ratings) -> list[str]:
    """The conditions to report on. The first two make the main comparison."""
    present = list(dict.fromkeys((*ratings.order, *map(str, ratings.style))))
    if not set(present) <= set(CONDITIONS):
        return present
    if len(present) < 2:
        present += ["human", "technical"]
    return [style for style in CONDITIONS if style in present]


def capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def contrasts(ratings: Ratings, styles: list[str]) -> list[Contrast]:
    style = {name: ratings.style == name for name in styles}
    group = {name: ratings.group(name) for name in ratings.groups}
    found = []

    def add(key: str, label: str, first: Mask, second: Mask) -> None:
        found.append(Contrast(key, label, compare(ratings.person, ratings.rating, first, second)))

    for a, b in combinations(styles, 2):
        add(f"{a}_vs_{b}", f"{capital(a)} against {b}", style[a], style[b])
    for a, b in combinations(styles[:2], 2):
        main, label = f"{a}_vs_{b}", f"{capital(a)} against {b}"
        spread = compare_spread(ratings.person, ratings.rating, style[a], style[b])
        found.append(Contrast(f"{main}/spread", f"{label}, in spread", spread))
        for name, rows in group.items():
            add(f"{main}/{name}", f"{label}, among {name}", style[a] & rows, style[b] & rows)
        gaps = [
            person_means(ratings.person, ratings.rating, style[a] & rows)
            - person_means(ratings.person, ratings.rating, style[b] & rows)
            for rows in group.values()
        ]
        if gaps:
            interaction = welch(*(gap[~np.isnan(gap)] for gap in gaps))
            label = "That gap, non-experts against experts"
            found.append(Contrast(f"{main}/gap", label, interaction))
    for name in styles[:2] if group else ():
        label = f"Non-experts against experts, on {name}"
        add(f"non-experts_vs_experts/{name}", label, *(style[name] & g for g in group.values()))
    if "form" in ratings.lacks:
        return found

    contrary, alone = ratings.form == "counterfactual", ratings.form == "standalone"
    forms, label = "counterfactual_vs_standalone", "Counterfactual against standalone"
    add(forms, label, contrary, alone)
    for who, rows in group.items():
        for name in styles[:2]:
            among = rows & style[name]
            key = f"{forms}/{who}/{name}"
            add(key, f"{label}, {who} on {name}", contrary & among, alone & among)
    return found
