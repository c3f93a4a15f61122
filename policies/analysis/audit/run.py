"""Audits a scenario's agent, and as many more as are wanted, trained from the next seeds."""

from dataclasses import dataclass, replace
from functools import cached_property

from joblib import Parallel, cpu_count, delayed

from policies import assembly
from policies.analysis.audit import sampled, solved
from policies.analysis.audit.findings import Findings
from policies.analysis.audit.measures import Evidence, Verdict, verdicts
from policies.errors import UserError
from policies.learning.config import TrainingConfig
from policies.progress import Progress, silently
from policies.robot import Robot
from policies.scenarios.loader import load_scenario


@dataclass(frozen=True, eq=False)
class Audit:
    robot: Robot
    training: TrainingConfig | None  # Of the stored agent. None for one trained elsewhere.
    agents: tuple[Findings, ...]  # The scenario's own comes first.

    @property
    def exact(self) -> bool:
        return self.robot.solution is not None

    @cached_property
    def evidence(self) -> Evidence:
        return Evidence.pooled([agent.evidence for agent in self.agents])

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        return verdicts(self.evidence)

    @property
    def states(self) -> int:
        """How many were examined for the first agent."""
        return len(self.agents[0].evidence.chances["verified"])

    @property
    def success(self) -> float:
        return sum(agent.success for agent in self.agents) / len(self.agents)

    @property
    def greedy_success(self) -> float | None:
        total = sum(agent.greedy_success or 0 for agent in self.agents)
        return total / len(self.agents) if self.exact else None


def audit(
    name: str,
    *,
    agents: int = 1,
    explore: float | None = None,
    slip: float | None = None,
    moments: int = 30,
    progress: Progress = silently,
) -> Audit:
    """`moments` is how many states are examined where the truth needs rollouts."""
    scenario = load_scenario(name)
    if scenario.world.log:
        raise UserError(
            f"An audit checks estimates against a simulator, and {scenario.name} has only a log. "
            "Use `robowhy table` or `robowhy evaluate`."
        )
    if agents > 1 and scenario.training is None:
        raise UserError(
            f"--agents trains more agents, but the {scenario.name} scenario loads one that is "
            "already trained. Leave the option out."
        )
    robot = assembly.load_robot(name, explore=explore, slip=slip, progress=progress)
    training = robot.training
    if training:  # `robowhy train` may have stored an agent with another seed or length.
        seen = assembly.trained_agent(scenario).experience
        training = replace(training, seed=seen.seed, episodes=seen.episodes)
    found = [_examine(robot, training, moments, progress)]
    if training and agents > 1:
        # Never this process: an environment's worker holds one agent at a time.
        pool = Parallel(max(2, min(agents - 1, cpu_count())), return_as="generator")
        others = (replace(training, seed=training.seed + number) for number in range(1, agents))
        task = f"Auditing {agents} agents"
        progress(task, 1 / agents)
        job = delayed(_examine_another)
        for findings in pool(
            job(name, robot.explore, robot.slip, other, moments) for other in others
        ):
            found.append(findings)
            progress(task, len(found) / agents)
    return Audit(robot, training, tuple(found))


def _examine_another(
    name: str, explore: float, slip: float, training: TrainingConfig, moments: int
) -> Findings:
    robot = assembly.load_robot(name, explore=explore, slip=slip)
    if robot.solution is None:
        robot = assembly.assemble(
            replace(robot.scenario, training=training), explore, slip, silently
        )
    return _examine(robot, training, moments, silently)


def _examine(
    robot: Robot, training: TrainingConfig | None, moments: int, progress: Progress
) -> Findings:
    if robot.solution:
        return solved.examine(robot, robot.solution, training, progress)
    if training is None:  # The estimators watched it play just as it plays now.
        return sampled.examine(robot, robot, moments, None, progress)
    scenario, slip, observed = robot.scenario, robot.slip, None
    as_in_training = (slip, robot.move_limit) == (scenario.slip, training.move_limit)
    if as_in_training and training.selection == "epsilon-greedy":
        observed = assembly.assemble(scenario, training.epsilon, slip, silently)
    return sampled.examine(robot, observed, moments, training.seed, progress)
