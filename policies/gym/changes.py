"""A Gymnasium table of transitions, edited so that some states have another ground."""

from collections.abc import Mapping

import numpy as np

from policies.core.scenes import Ground
from policies.core.suppositions import Unanswerable
from policies.gym.toy_text import Map
from policies.tabular.mdp import FAILURE, GOES_ON, SUCCESS, Floats, TabularMDP, Transition
from policies.tabular.slips import slip_share

_SOURCE, _TO, _REWARD, _ENDING = map(Transition._fields.index, ("source", "to", "reward", "ending"))
_ENDINGS = {"floor": GOES_ON, "wall": GOES_ON, "goal": SUCCESS, "hazard": FAILURE}


def changed(mdp: TabularMDP, grounds: Mapping[int, Ground], chart: Map | None) -> TabularMDP:
    """Moves from a place that is made safe are in no table, so they need the world's map."""
    grounds = {row: to for row, to in grounds.items() if to != "floor" or not mdp.live[row]}
    table, entered = mdp.table(), mdp.entered()
    ends = mdp.ending != GOES_ON
    table[ends, _TO] = entered[ends]
    if chart:
        opened = [row for row, ground in grounds.items() if ground == "floor"]
        endings = dict(zip(entered.tolist(), mdp.ending.tolist(), strict=True))
        exits = _exits(chart, opened, endings | dict.fromkeys(grounds, GOES_ON), slip_share(mdp))
        table, entered = np.concatenate((table, exits)), np.append(entered, exits[:, _TO])
    kept = np.ones(len(table), bool)
    for row, ground in grounds.items():
        into = entered == row
        table[into, _TO] = table[into, _SOURCE] if ground == "wall" else row
        table[into, _REWARD], table[into, _ENDING] = 0, _ENDINGS[ground]
        kept &= (table[:, _SOURCE] != row) | (ground == "floor")
    edited = mdp.with_table(table[kept])
    if not edited.live[edited.to[edited.ending == GOES_ON]].all():
        raise Unanswerable("cannot_change")
    return edited


def _exits(chart: Map, opened: list[int], endings: dict[int, int], slip: float) -> Floats:
    """A move slips to either side. A hazard that could not be reached ends as the others do."""
    marks = "".join(chart.rows)
    by_mark = {marks[row]: ending for row, ending in endings.items() if ending == FAILURE}
    exits = []
    for row in opened:
        for action in range(len(chart.steps)):
            for turn, chance in ((0, 1 - slip), (-1, slip / 2), (1, slip / 2)):
                to = chart.beside(row, (action + turn) % len(chart.steps))
                ending = endings.get(to, by_mark.get("H") if marks[to] == "H" else None)
                if ending is None:
                    raise Unanswerable("cannot_change")
                exits.append(Transition(row, action, to, chance, 0, ending, turn != 0))
    return np.array(exits, float).reshape(-1, len(Transition._fields))
