"""Random conversations of suppositions and follow-ups, against a brute-force solver.

The test keeps its own record of what has been supposed. So each figure also shows that a follow-up
changed the one thing that it named, and kept the rest of its subject.
"""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from msgspec import structs

from actions.dialogue.conversation import Conversation
from actions.language.requests import ORDERS, Request
from policies.core.suppositions import Event, Supposition
from policies.folders import DATA
from tests.actions.visitor import Visitor, labelled
from tests.brute_force import BruteForce
from tests.support import ROOT

EXAMPLES_TRIED = 400
PLACES = {
    "island": {"0,2": "0,2", "the top right corner": "3,0", "the cell above the goal": "3,2"},
    "navigation": {"the back left room": "back_left", "the front right room": "front_right"},
    "examples/warehouse/warehouse.yml": {"(3, 2)": "3,2", "the top right corner": "5,0"},
    "examples/frozen_lake/frozen_lake.yml": {"square 14": "14", "row 2 column 1": "9"},
}


class Record:
    """What the visitor has in mind: moves, suppositions and an event."""

    def __init__(self, rng, robot, places):
        self.rng, self.robot, self.places = rng, robot, places
        self.moves, self.supposed, self.event = (), Supposition(), Event("success")

    def change(self, part):
        """Changes one thing, and gives the tagged words for it."""
        rng = self.rng
        number, share = rng.randint(1, 6), rng.choice([10, 25, 60])
        words, state = rng.choice(list(self.places.items()))
        if part == "move":
            self.moves = (rng.choice(self.robot.actions),)
            return f"going [{self.moves[0]}](action)"
        if part == "then":
            self.moves += (rng.choice(self.robot.actions),)
            return f"and then [{self.moves[-1]}](then)"
        text, changed = {
            "at": (f"from [{words}](at)", {"start": state}),
            "explore": (f"[exploring](explore) [{share}%](amount)", {"explore": share / 100}),
            "greedy": ("[never exploring](no_explore)", {"explore": 0.0}),
            "slip": (f"[slipping](slip) [{share}%](amount)", {"slip": share / 100}),
            "limit": (f"with [{number}](limit) moves left", {"moves_left": number}),
            "hazard": (f"if [{words}](hazard) were a pit", {"becomes": ((state, "hazard"),)}),
            "wall": (f"if [{words}](wall) were shut", {"becomes": ((state, "wall"),)}),
            "within": (f"in [{number}](within) moves", {"first": 1, "last": number}),
            "exactly": (f"in just [{number}](exactly)", {"first": number, "last": number}),
            "fails": ("of [failing](fails)", {"ending": "failure"}),
        }[part]
        if part in ("within", "exactly", "fails"):
            self.event = replace(self.event, **changed)
        else:
            self.supposed = replace(self.supposed, **changed)
        return text

    def figure(self, episode):
        """The true chance, and its key in the reply."""
        case = BruteForce.at(self.robot, episode).suppose(self.supposed)
        key = " then ".join(self.moves) or "overall"
        if self.event != Event("success"):
            key = "failure" if self.event == Event("failure") else "event"
        return key, case.event(self.event, self.moves)

    def is_impossible(self, episode):
        start = self.supposed.start or episode.state
        return any(state == start for state, _ in self.supposed.becomes)


PARTS = ["move", "at", "explore", "greedy", "slip", "limit", "hazard", "wall", "within", "exactly"]


@pytest.mark.parametrize("scenario", PLACES)
def test_each_figure_is_that_of_the_subject_as_the_follow_ups_left_it(scenario):
    checked = 0
    for seed in range(25):
        rng = Random(seed)
        visitor = Visitor(ROOT / scenario if "/" in scenario else scenario, seed)
        if rng.random() < 0.5 and visitor.ask("step").episode.ending:
            continue
        episode, record = visitor.episode, Record(rng, visitor.robot, PLACES[scenario])
        parts = rng.sample(
            ["move", "at", "explore", "limit", "hazard", "within"], rng.randint(0, 3)
        )
        request = labelled("chance", ", ".join(map(record.change, parts)))
        for _ in range(5):
            if rng.random() < 0.25:  # The line is only one of two readings, and is then chosen.
                offer = visitor.request(
                    structs.replace(request, alternatives=(Request("optimal"),))
                )
                assert (offer.status, offer.chances) == ("asked_back", {})
                request = labelled("choose/1", "the first")
            reply = visitor.request(request)
            assert reply.episode == episode
            if record.is_impossible(episode):
                assert (reply.status, reply.chances) == ("declined", {})
                break
            key, truth = record.figure(episode)
            assert reply.chances[key] == pytest.approx(truth, abs=1e-9), (seed, reply.text)
            checked += 1
            if rng.random() < 0.3:  # Talk about the answer leaves its subject as it is.
                visitor.request(Request(rng.choice(["more", "source", "simpler", "repeat"])))
            part = rng.choice([*PARTS, "fails", *["then"] * bool(record.moves)])
            request = labelled("follow_up", record.change(part))
    assert checked > 60


@pytest.mark.parametrize("scenario", PLACES)
def test_a_review_gives_the_true_chances_around_the_move_that_it_names(scenario):
    for seed in range(10):
        rng = Random(seed)
        visitor = Visitor(ROOT / scenario if "/" in scenario else scenario, seed)
        visitor.order(*rng.choices(visitor.robot.actions, k=3))
        episode = visitor.episode
        number = rng.randint(1, len(episode.moves))
        reply = visitor.says("review/effect", f"what did [move {number}](when) do?")
        before, after = episode.before(number - 1), episode.before(number)
        then = float(after.ending == "success")
        if not after.ending:
            then = BruteForce.at(visitor.robot, after).success()
        truth = {"before": BruteForce.at(visitor.robot, before).success(), "after": then}
        assert reply.chances == pytest.approx(truth, abs=1e-9)


@pytest.mark.parametrize("scenario", ["arm", "examples/taxi/taxi.yml", *PLACES])
def test_any_example_at_any_point_gets_a_sentence_and_only_an_order_moves(scenario):
    rng, visitor = Random(0), Visitor(ROOT / scenario if "/" in scenario else scenario)
    for _ in range(EXAMPLES_TRIED):
        label, texts = rng.choice(labelled_examples())
        # Each move of the example becomes one of this world's.
        moves = re.compile(r"\[[^][]+\](?=\((?:action|then|foil)\))")
        text = moves.sub(lambda _: f"[{rng.choice(visitor.robot.actions)}]", rng.choice(texts))
        request, before = labelled(label, text), visitor.conversation
        reply = visitor.request(request)
        assert reply.text[-1] in '.?"', text
        assert "\0" not in reply.text
        assert reply.episode == before.episode or request.kind in ORDERS or before.offered, text
        assert Conversation.from_slot(visitor.conversation.to_slot()) == visitor.conversation
        if rng.random() < 0.1:
            visitor.ask("reset" if visitor.episode.ending else "step")


@cache
def labelled_examples():
    blocks = []
    for path in sorted((DATA / "nlu").glob("*.yml")):
        for block in path.read_text(encoding="utf-8").split("  - intent: ")[1:]:
            detail = re.search(r'detail: "?(\w+)', block.partition("examples:")[0])
            label = block.split()[0] + (f"/{detail[1]}" if detail else "")
            texts = re.findall(r"(?m)^ {6}- (.*)", block)
            blocks += [(label, texts)] * (1 + len(texts) // 100)
    return blocks
