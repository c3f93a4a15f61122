"""Whatever the agent, each kind of example question gets a sentence, and no question moves it."""

import re

import pytest

from actions.language.requests import ORDERS
from policies.folders import DATA
from tests.actions.visitor import Visitor, labelled
from tests.support import ROOT

BLOCK = re.compile(r"- intent: (\w+)\n +metadata: \{scenario: \w+(?:, detail: \"?(\w+)\"?)?\}")
LABELS = sorted(
    {
        "/".join(filter(None, label))
        for file in (DATA / "nlu").glob("*.yml")
        for label in BLOCK.findall(file.read_text(encoding="utf-8"))
    }
)
QUESTIONS = [
    request
    for request in (
        labelled(label, "and for [50%](amount)?" * ("needed" in label)) for label in LABELS
    )
    if request.kind not in (*ORDERS, "style", "yes")
]
EXAMPLES = ["cliff_walking", "house", "taxi", "vacuum"]


@pytest.fixture
def cart_pole(tmp_path):
    (tmp_path / "lean.py").write_text("def act(seen):\n    return int(seen[2] + seen[3] > 0)\n")
    (tmp_path / "pole.yml").write_text(
        "world: {gymnasium: CartPole-v1}\nmove_limit: 15\nsuccess: {survive: true}\n"
        'agent: {callable: "lean:act", explore: 0.5}\n'
    )
    return tmp_path / "pole.yml"


@pytest.mark.parametrize("name", ["arm", "cart_pole", *EXAMPLES])
def test_before_during_and_after_a_run(name, cart_pole):
    assert len(QUESTIONS) > 90
    files = {"arm": "arm", "cart_pole": cart_pole}
    visitor = Visitor(files.get(name, ROOT / "examples" / name / f"{name}.yml"))
    for order in ("reset", "step", "step/to_end", "step/to_end"):
        visitor.says(order, "go")
        episode = visitor.episode
        for request in QUESTIONS:
            reply = visitor.request(request)
            assert reply.episode == episode
            assert re.fullmatch(r'[A-Z"].*[.?]"?', reply.text), reply.text
            assert not re.search(r"None|\bnan\b|\binf\b|  ", reply.text), reply.text
