"""Stages a protocol's situations with the robots, once, into a design that needs them no more."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from actions.language import vocabulary_of
from actions.staged import plain_question, plain_sentence, stage
from bot.pictures import Marks, picture
from bot.study.design import paper
from bot.study.design.frozen import Condition, Design, Part, Prediction, Stimulus, Walk
from bot.study.design.photos import photo
from bot.study.design.protocol import ProtocolFile, Section, Situation
from bot.study.design.sources import digests
from bot.study.templating import TEMPLATES
from policies.assembly import load_robot
from policies.core.episode import Episode
from policies.core.scenes import PlainScene
from policies.core.terminal import without_codes
from policies.errors import UserError, unknown
from policies.files.yaml import Node
from policies.progress import Progress
from policies.robot import Robot
from policies.scenarios.loader import shipped

Warn = Callable[[str], None]


def freeze(file: ProtocolFile, progress: Progress, warn: Warn) -> Design:
    protocol, parts = file.protocol, []
    for section in protocol.scenarios:
        with _blaming(section.at("scenario")):
            robot = load_robot(file.scenario(section), progress=progress)
        stimuli = []
        for situation in section.situations:
            with _blaming(situation.at()):
                stimuli.append(_stimulus(robot, file, section, situation, warn))
        introduction = section.introduction or _introduction(robot)
        parts.append(Part(section.title or robot.scenario.title, introduction, tuple(stimuli)))
    return Design(
        protocol.title,
        protocol.consent,
        protocol.contact,
        protocol.conditions,
        protocol.assignment,
        tuple(parts),
        protocol.scales,
        protocol.attention,
        protocol.minimum_age,
        digests(file),
    )


@contextmanager
def _blaming(node: Node) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise node.error(error) from error


def _introduction(robot: Robot) -> str:
    """The scenario's own, with the moves if it does not name them: the paper's always do."""
    words = vocabulary_of(robot.scenario)
    text, verbs = words.introduction, words.actions
    if all(action.casefold() in text.casefold() for action in verbs):
        return text
    *most, last = (verb.do for verb in verbs.values())
    return f"{text} It can {', '.join(most)}{' or ' if most else ''}{last}."


def _stimulus(
    robot: Robot, file: ProtocolFile, section: Section, situation: Situation, warn: Warn
) -> Stimulus:
    protocol = file.protocol
    if situation.printed:
        printed = _printed(situation.name, section.scenario, protocol.conditions)
        episode, foil, question = printed.staged(robot), printed.foil, _capital(printed.question)
        answers = {c: f"{getattr(printed, c)}." for c in protocol.conditions}
    else:
        episode, foil = _staged(robot, situation, warn), situation.foil
        question = plain_question(robot, episode.moves[-1].action, foil)
        reason = situation.reason and situation.reason.rstrip(".")
        answers = {
            condition: plain_sentence(robot, episode, foil, condition, section.estimator, reason)
            for condition in protocol.conditions
        }
    before, after = _pictures(robot, episode, [file.path.parent / p for p in situation.pictures])
    wants_prediction = protocol.comprehension or situation.predict_at is not None
    return Stimulus(
        name=situation.name,
        form="counterfactual" if foil else "standalone",
        source="paper" if situation.printed else "agent",
        did=vocabulary_of(robot.scenario).actions[episode.moves[-1].action].did,
        before=before,
        after=after,
        question=question,
        answers=answers,
        prediction=_prediction(robot, episode, situation, warn) if wants_prediction else None,
        walk=_walk(robot, file.scenario(section), episode),
    )


def _walk(robot: Robot, scenario: str, episode: Episode) -> Walk | None:
    if robot.scenario.floor_plan is None:
        return None
    move = episode.moves[-1]
    source = scenario if scenario in shipped() else str(Path(scenario).absolute())
    return Walk(source, move.before, move.after, vocabulary_of(robot.scenario).where(move.before))


def _printed(name: str, scenario: str, conditions: tuple[Condition, ...]) -> paper.Situation:
    known = paper.situations()
    if name not in known:
        raise unknown("situation in the paper", name, known)
    if known[name].scenario != scenario:
        raise UserError(
            f"{name} takes place in the scenario {known[name].scenario!r}. Move it there."
        )
    if not set(conditions) <= {"human", "technical"}:
        raise UserError(
            "The paper printed only human and technical answers. For other conditions, replace "
            "`paper` with a `name`, `start` and `action`, so that all come from the trained agent."
        )
    return known[name]


def _staged(robot: Robot, situation: Situation, warn: Warn) -> Episode:
    before = stage(robot, situation.start, situation.earlier, seed=situation.seed)
    if before.ending:
        raise UserError("The `earlier` moves end the episode. Give fewer.")
    best = robot.best(before)
    action, foil = situation.action or best[0], situation.foil
    episode = before.then(robot.move(before, action))
    if foil is not None and foil not in robot.actions:
        raise unknown("action", foil, robot.actions)
    if foil == action:
        raise UserError(
            f"The foil is the move not taken, but the robot takes {foil!r}. Change one."
        )
    if action not in best:
        warn(f"{situation.name}: {action!r} is forced. The agent would choose {best[0]!r}.")
    if episode.moves[-1].slipped:
        warn(f"{situation.name}: the move slips, and the picture shows that. Try another `seed`.")
    return episode


def _prediction(
    robot: Robot, episode: Episode, situation: Situation, warn: Warn
) -> Prediction | None:
    if situation.predict_at is not None:
        episode = robot.begin(situation.seed, situation.predict_at)
    if episode.ending:
        warn(f"{situation.name}: the episode ends, so no prediction is asked. Give `predict_at`.")
        return None
    words = vocabulary_of(robot.scenario)
    options = {action: _capital(verb.do) for action, verb in words.actions.items()}
    where = _where(robot, episode)
    return Prediction(
        _drawing(robot, episode), where, options, tuple(map(str, robot.best(episode)))
    )


def _pictures(robot: Robot, episode: Episode, photos: list[Path]) -> list[str]:
    before = episode.before(-1)
    if photos:
        moments = zip(photos, (before, episode), strict=True)
        return [photo(path, label=_label(robot, moment)) for path, moment in moments]
    return [_drawing(robot, before), _drawing(robot, episode, Marks(before=robot.scene(before)))]


def _drawing(robot: Robot, episode: Episode, marks: Marks | None = None) -> str:
    scene, label = robot.scene(episode), _label(robot, episode)
    if not isinstance(scene, PlainScene):
        return str(picture(scene, label=label, marks=marks))
    # A world with no picture is told in the scenario's words: its raw state means nothing to a
    # participant.
    facts = [_capital(clause) for clause in _clauses(robot, episode) if clause not in label]
    text = without_codes(scene.text or "").strip("\n")
    return TEMPLATES.get_template("in_words.html").render(label=label, facts=facts, text=text)


def _label(robot: Robot, episode: Episode) -> str:
    return f"The robot is {_where(robot, episode)}."


def _where(robot: Robot, episode: Episode) -> str:
    """The scenario's words for the state or, where it has only the code, for its features."""
    where, clauses = vocabulary_of(robot.scenario).where(episode.state), _clauses(robot, episode)
    is_code = where == f"in state {episode.state}"
    return f"where {' and '.join(clauses)}" if is_code and clauses else where


def _clauses(robot: Robot, episode: Episode) -> list[str]:
    worded = vocabulary_of(robot.scenario).features
    seen = (worded.get(name, {}).get(value) for name, value in robot.features(episode).items())
    return list(filter(None, seen))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
