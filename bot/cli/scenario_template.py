"""A commented scenario file to start from, filled in from the environment itself."""

import json
import re
from pathlib import Path

from actions.language.worlds import words_file
from policies.errors import UserError
from policies.gym.description import Description
from policies.gym.process import Worker
from policies.gym.stock import default_actions, stock_of
from policies.scenarios.schema import FORMAT, TIMEOUT

_AGENTS = {
    "train": ("{algorithm: q-learning, episodes: 50000, gamma: 0.99}", "Train a table here."),
    "q_table": ("q.csv", "Or load one: .csv, .json, .npy, .pkl or .xlsx."),
    "callable": ('"my_agent:act"', "Or call a function: observation in, action out."),
    "class": ('"my_agent:Agent"', "Or one with memory: reset() and act(observation)."),
    "sb3": ("model.zip", "Or load a Stable-Baselines3 model, or an RL Zoo folder."),
}
_TABLES = (".csv", ".tsv", ".txt", ".json", ".npy", ".npz", ".pkl", ".pickle", ".p", ".xlsx")
_COMMENTS_AT = 40


def describe(environment: str, python: str, scenario: Path) -> Description:
    arguments: dict[str, object] = {"options": {}, "rules": {}, "move_limit": None, "exact": True}
    worker = Worker(python, scenario, TIMEOUT)
    return Description(
        **worker.call("open", name=environment, folder=str(scenario.parent), **arguments)
    )


def agent_kind(agent: str) -> str:
    if agent.casefold().endswith(".zip") or Path(agent).is_dir():
        return "sb3"
    if agent.casefold().endswith(_TABLES):
        return "q_table"
    if ":" in agent:
        return "class" if agent.rpartition(":")[2][:1].isupper() else "callable"
    raise UserError(
        f"Cannot tell what kind of agent {agent} is. Give a Q-table (such as .csv, .npy or .pkl), "
        "a Stable-Baselines3 model (.zip, or its folder), or a function or class (module:name)."
    )


def to_fill_in(description: Description, agent: str | None) -> list[str]:
    """The keys whose values in the template are only a guess."""
    guessed = {
        "success": not stock_of(description).success,
        "agent": agent is None and not description.is_discrete,
    }
    return [key for key, is_guess in guessed.items() if is_guess]


def template(
    environment: str, description: Description, agent: str | None, python: str | None
) -> str:
    stock = stock_of(description)
    words, usual = words_file(stock.kinds[-1]), words_file().endings
    success, failure = (
        words.endings.success or usual.success,
        words.endings.failure or usual.failure,
    )
    kind = agent_kind(agent) if agent else "train" if description.is_discrete else "sb3"
    agents = {**_AGENTS, kind: (_quoted(agent) if agent else _AGENTS[kind][0], _AGENTS[kind][1])}
    chances = (
        f"come from rollouts, as {description.why_not_exact}"
        if description.why_not_exact
        else "are exact"
    )
    guess = "return_above: 0" if description.points else "final_reward_above: 0"
    first_state = ",".join(str(first) for first, _ in description.digits or ())
    lines = [
        "# A robowhy scenario. Paths are relative to this file.",
        "# Every key is described in docs/scenario-files.md.",
        f"format: {FORMAT}",
        _line(f"goal: {words.goal}", 'Completes "a 70% probability of ...".'),
        "",
        _line(f"python: {_quoted(python or '.venv/bin/python')}", "Your own interpreter.", python),
        f"# Chances in this world {chances}.",
        "world:",
        _line(f"  gymnasium: {_quoted(environment)}", "An id, or module:name."),
        _line("  options: {}", "Arguments for making it.", False),
        _line(f"move_limit: {description.move_limit or 100}", "Replaces its own limit.", False),
        "",
        "# What counts as success. Give one of:",
        "#   {final_reward_above: 0}  {states: [15]}  {info: is_success}  {survive: true}",
        '#   {return_above: -200}  {callable: "my_task:succeeded"}',
        f"success: {{{stock.success or guess}}}",
        "",
        "agent:",
        *(_line(f"  {key}: {value}", why, key == kind) for key, (value, why) in agents.items()),
        _line("  vec_normalize: statistics.pkl", "With sb3, if it was trained with them.", False),
        _line("  explore: 0.1", "How often it moves at random. Default 0.", False),
        "",
        *_actions(description),
        "",
        "# Words for visitors, all optional.",
        "# title: My robot",
        "# introduction: A robot has to find its way home.",
        f"# endings: {{success: {success}, failure: {failure}}}",
        *([f"# states: {{{_quoted(first_state)}: at the start}}"] if first_state else []),
    ]
    return "\n".join(lines) + "\n"


def _actions(description: Description) -> list[str]:
    names = list(map(_quoted, default_actions(description)))
    if description.points:
        return [
            "# Names for some continuous actions. The agent's own is called by the nearest.",
            "actions:",
            *(
                f"  {name}: {{value: [{', '.join(f'{number:.7g}' for number in point)}]}}"
                for name, point in zip(names, description.points, strict=True)
            ),
        ]
    return [
        "# A name for each action, in the environment's order. For your own wording, write:",
        "#   actions:",
        "#     jump: {do: jump over the gap, synonyms: [leap, hop]}",
        f"actions: [{', '.join(names)}]",
    ]


def _line(setting: str, comment: str, active: object = True) -> str:
    shown = setting if active else re.sub(r"^( *)", r"\1# ", setting)
    return f"{shown:<{_COMMENTS_AT - 2}}  # {comment}"


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"[\w./][\w./-]*", text) else json.dumps(text, ensure_ascii=False)
