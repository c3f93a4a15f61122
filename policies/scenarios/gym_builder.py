"""Builds a Gymnasium world, with its rules of success and failure, from a scenario file."""

import json
from itertools import chain
from typing import Any

from msgspec.structs import asdict

from policies.core.episode import Action
from policies.errors import unknown
from policies.files.yaml import Node
from policies.gym.description import Description
from policies.gym.features import ObservationFeature
from policies.gym.process import Worker
from policies.gym.stock import default_actions, stock_of
from policies.gym.worker.environment import NO_LIMIT
from policies.gym.worker.loading import is_registered_id
from policies.gym.world import GymWorld, Sampling
from policies.scenarios import schema
from policies.scenarios.agent_file import check_code_name
from policies.scenarios.sb3_files import saved_model


def build_gymnasium(
    section: schema.Gymnasium, file: schema.ScenarioFile, worker: Worker
) -> GymWorld:
    name, rules = section.gymnasium, _rules(file)
    # These name the stored agents, so their keys and values must stay as they are.
    arguments: dict[str, Any] = {
        "name": name,
        "options": section.options,
        "move_limit": file.move_limit,
        "rules": rules,
    }
    optional: dict[str, Any] = {"points": _points(file), "action_masks": section.action_masks}
    has_memory = isinstance(file.agent, schema.ClassAgent)
    if isinstance(file.agent, schema.Sb3Agent):
        model = saved_model(file.agent)
        has_memory = model.has_memory
        if is_registered_id(name):  # A function of the user's own makes it as she sees fit.
            optional |= {"options": model.options | section.options, "wrappers": model.wrappers}
    arguments |= {key: value for key, value in optional.items() if value is not None}
    if file.describe:
        check_code_name(file.at("describe"), "my_task:describe")
    found = Description(
        **worker.call(
            "open",
            folder=str(section.at("gymnasium").path.parent),
            exact=section.exact,
            describe=file.describe,
            has_memory=has_memory,
            **arguments,
        )
    )
    _check_endings(section, file, rules, found)
    world = GymWorld(
        worker,
        found,
        _actions(file, name, found),
        outlasting="survive" in rules,
        by_return=rules.keys() == {"return_above"},
        readings=_readings(section, found),
        sampling=Sampling(**asdict(file.rollouts)) if file.rollouts else None,
        name=name,
        identity=json.dumps(arguments, sort_keys=True).encode(),
        describes=bool(file.describe),
    )
    training = file.agent.train if isinstance(file.agent, schema.TrainedAgent) else None
    if training and not found.is_discrete:
        raise file.at("agent", "world").error(
            f"A table cannot be trained for {name}, whose observations are not whole "
            "numbers. Train an agent elsewhere, and name it under `agent` by `sb3` or `callable`."
        )
    if training and training.random_starts and not world.known:
        raise file.agent.at("train").error(
            f"`random_starts` needs known transitions, and {found.why_not_exact}. Remove it."
        )
    return world


def _rules(file: schema.ScenarioFile) -> dict[str, Any]:
    """`success` and `failure` as the worker takes them."""
    rules = asdict(file.success) if file.success else {}
    if file.success and rules.get("survive") is False:
        raise file.success.at("survive").error(
            "This can only be true. Otherwise choose another form of success."
        )
    if file.success and "callable" in rules:
        check_code_name(file.success.at("callable"), "my_task:succeeded")
    if "states" in rules:  # Both ways to read the list: only one of them can match.
        rules["success_states"] = list(chain(*rules.pop("states")))
    if file.failure and file.failure.states:
        rules["failure_states"] = list(chain(*file.failure.states))
    if file.failure and file.failure.reward_below is not None:
        rules["failure_reward_below"] = file.failure.reward_below
    return rules


def _check_endings(
    section: schema.Gymnasium, file: schema.ScenarioFile, rules: dict[str, Any], found: Description
) -> None:
    rule = stock_of(found).success or "final_reward_above: 0"
    if file.success is None:
        raise section.at("gymnasium").error(
            "The file does not say what counts as success. Add a line such as "
            f"`success: {{{rule}}}`. The forms are {', '.join(schema.KINDS['success'])}."
        )
    if found.stock and "final_reward_above" in rules and "survive" in rule:
        raise file.at("success").error(
            f"{section.gymnasium} terminates only when the agent fails. "
            f"Write `success: {{{rule}}}`."
        )
    if found.why_not_exact and file.move_limit == NO_LIMIT:
        raise file.at("move_limit").error(
            f"Rollouts need a limit, and this world needs rollouts: {found.why_not_exact}."
        )
    if "survive" in rules and found.move_limit is None:
        raise file.at("success").error("There is no time limit to last until. Add `move_limit`.")
    for ending in (file.success, file.failure):
        if ending and (states := getattr(ending, "states", None)):
            _check_states(states, ending.at("states"), found)


def _check_states(states: schema.StateNames, node: Node, found: Description) -> None:
    apart, together = states
    if not (digits := found.digits):
        raise node.error(
            "This environment's observations are not whole numbers, so its states have no names. "
            "Use a rule on its reward or its `info` instead."
        )
    for state in together if len(digits) > 1 else apart:
        parts = state.split(",")
        if len(parts) != len(digits):
            example = ",".join(str(first) for first, _ in digits)
            raise node.error(f'{state!r} is no state here. Write each like "{example}".')
        for part, (first, count) in zip(parts, digits, strict=True):
            whole = part.removeprefix("-").isdecimal() and str(int(part)) == part
            if not whole or not first <= int(part) < first + count:
                raise node.error(
                    f"There is no state {state!r}. Expected a whole number from {first} to "
                    f"{first + count - 1}, but found {part!r}."
                )


def _points(file: schema.ScenarioFile) -> dict[Action, tuple[float, ...]] | None:
    """The named points of a continuous space of actions, if the file gives any."""
    entries = file.actions if isinstance(file.actions, dict) else {}
    points = {
        name: entry.value
        for name, entry in entries.items()
        if isinstance(entry, schema.ActionWords) and entry.value
    }
    named: dict[tuple[float, ...], Action] = {}
    for name in entries if points else ():
        error = file.at("actions").mapping()[name].error
        if name not in points:
            raise error("This action has no `value`, but others have. Give each its own.")
        if (other := named.setdefault(points[name], name)) != name:
            raise error(f"This has the same `value` as {other!r}. Make it one of its `synonyms`.")
    if len(points) == 1:
        raise file.at("actions").error("Name at least two actions, so that they can be compared.")
    return points or None


def _actions(file: schema.ScenarioFile, name: str, found: Description) -> tuple[Action, ...]:
    own, names, error = default_actions(found), tuple(file.actions or ()), file.at("actions").error
    reworded = isinstance(file.actions, dict)
    if file.actions is None or (reworded and set(names) <= set(own)):
        return own
    if len(names) != len(own):
        strange = [action for action in names if action not in own]
        if found.points:
            raise error(
                f"The actions of {name} are continuous. Give each name a `value`, such as "
                f"`{names[0]}: {{value: {found.points[0]}}}`."
            )
        if reworded and len(strange) < len(names):
            raise error(unknown("action", strange[0], own))
        raise error(
            f"This names {len(names)} actions, but {name} has {len(own)}. "
            f"Name each, in the environment's order: {', '.join(own[:12])}."
        )
    folded = tuple(action.casefold() for action in names)
    if found.stock and not _points(file) and folded != own and set(folded) == set(own):
        raise error(
            f"{name} numbers its actions in the order {', '.join(own)}. List them so. "
            "To give the order of a Q-table's columns, put `columns` beside `q_table` instead."
        )
    return names


def _readings(section: schema.Gymnasium, found: Description) -> list[ObservationFeature]:
    if (given := section.readings) is None:
        return []
    cuts = given if isinstance(given, dict) else dict.fromkeys(given, ())
    error = section.at("readings").error
    if len(cuts) != found.readings:
        raise error(
            f"This names {len(cuts)} different readings, but an observation holds "
            f"{found.readings or 'too many to name'}. Name each once, in order."
        )
    for name, values in cuts.items():
        if len(values) > 2 or list(values) != sorted(set(values)):
            raise error(f"Give {name!r} one or two cuts, the lower first.")
    return [ObservationFeature.of(found, n, *named) for n, named in enumerate(cuts.items())]
