"""Everything that changes an episode. No other module does."""

import secrets
from collections.abc import Iterator
from dataclasses import replace

from actions.answers.asked import Declined
from actions.answers.describe import clauses_of
from actions.answers.impossible import Impossible
from actions.dialogue.conversation import Conversation
from actions.facts import Facts, Moved, Refusal, Remark, Restarted, Several, Subject, Walking
from actions.language.requests import ORDERS, Request
from actions.settings import Settings
from policies.analysis.geography import geography
from policies.analysis.performance import shortest_way, shortest_way_to_fail
from policies.core.episode import Action, Episode
from policies.errors import UserError
from policies.robot import Robot

MOST_AT_ONCE = 100  # Moves for one order: some episodes never end.
_SEEDS = 2**31
_BY_A_WAY = ("fail", "steered")  # These orders follow a shortest way, and cannot leave out a move.
_TAKES = {
    "step": {"count", "until", "foil"},
    "command": {"moves", "foil", "manner", "until"},
    "reset": {"at"},
}


def fresh_seed() -> int:
    return secrets.randbelow(_SEEDS)


def begin(robot: Robot, settings: Settings, episode: Episode | None = None) -> Conversation:
    """In a new episode, unless a live robot's is given."""
    seed = fresh_seed() if settings.seed is None else settings.seed
    if robot.log:
        settings = replace(settings, estimator="memory")
    return Conversation(settings, episode or robot.begin(seed, settings.start))


def check(robot: Robot, episode: Episode, order: Request) -> None:
    """Raises Declined unless the whole of the order can be obeyed."""
    if unused := [name for name in order.arguments() if name not in _TAKES[order.kind]]:
        raise Declined(Refusal("order_at" if unused[0] == "at" else "order_terms"))
    if order.kind == "reset":
        return
    if order.manner not in (None, "always"):
        raise Declined(Refusal("order_terms"))
    if episode.ending:
        raise Declined(Remark("cannot_go_on", episode))
    if order.kind == "step" and order.foil and (order.detail in _BY_A_WAY or robot.log):
        raise Declined(Refusal("order_terms"))
    if order.kind == "command" and robot.log:
        raise Declined(Refusal("only_replays"))
    if order.kind == "command" and not order.moves:
        raise Declined(Remark("which_move", episode))
    if order.moves and not robot.is_legal(episode, order.moves[0]):
        raise Declined(Impossible(order.moves[0]))
    if order.detail == "fail" and not (robot.solution and shortest_way_to_fail(robot, episode)):
        raise Declined(Refusal("no_way_to_fail"))
    if order.count == 0 or (order.until and episode.state in order.until.states):
        raise Declined(Remark("staying", episode))


def obey(
    robot: Robot, conversation: Conversation, order: Request, walk: bool
) -> tuple[Facts, Conversation]:
    """With `walk`, it only proposes the first move."""
    episode, settings = conversation.episode, conversation.settings
    if order.kind == "reset":
        if order.at and walk:
            raise Declined(Refusal("order_at"))
        try:
            start = order.at.states[0] if order.at else settings.start
            episode = robot.begin((episode.seed + 1) % _SEEDS, start)
        except UserError as error:
            if not order.at:
                raise
            raise Declined(Refusal("order_at")) from error
        restarted, after = (
            Restarted(episode.state, walked=walk),
            _after(conversation, episode, order),
        )
        if order.detail != "play":
            return restarted, after
        if walk:
            return Several((restarted, Refusal("one_walk"))), after
        played, after = obey(robot, after, Request("step", "to_end"), walk)
        return Several((restarted, played)), after
    wanted = list(_wanted(order))
    if walk:
        proposal = robot.move(episode, wanted[0] or _guided(robot, episode, order))
        walking = Walking(proposal)
        facts = Several((walking, Refusal("one_walk"))) if wanted[1:] else walking
        return facts, replace(conversation, walking=proposal)

    stopped, repeats = None, bool(order.moves and (order.manner or order.until))
    refused, pieces = None, order.count or 1
    for number, action in enumerate(wanted[:MOST_AT_ONCE]):
        if action and not robot.is_legal(episode, action):
            refused = Impossible(action, is_reason=repeats and number >= len(order.moves))
            break
        again = action and repeats and number >= len(order.moves)
        if action and again and _is_barred(robot, episode, action, order.detail == "heedless"):
            stopped = "barred"
            break
        episode = episode.then(
            move := robot.move(episode, action or _guided(robot, episode, order))
        )
        until = order.until
        did_it = until and until.after == move.action and move.after != move.before
        if episode.ending or did_it or (until and episode.state in until.states):
            break
        if order.detail == "away" and move.after != move.before:
            break
        if order.detail == "piece" and _pieces_done(robot, conversation, episode) >= pieces:
            break
    else:
        stopped = "limit" if len(wanted) > MOST_AT_ONCE else None
    made = episode.moves[len(conversation.episode.moves) :]
    moved = Moved(made, obstacle=_obstacle(robot, episode), stopped=stopped)
    return Several((moved, refused)) if refused else moved, _after(conversation, episode, order)


def finish_walk(conversation: Conversation, fault: str | None) -> tuple[Facts, Conversation]:
    """Counts the proposed move as made, unless the real robot met a `fault` on the way."""
    proposal = conversation.walking
    if proposal is None:
        return Remark("stopped", conversation.episode), conversation
    if fault is not None:
        return Walking(proposal, fault), replace(conversation, walking=None)
    arrived = _after(conversation, conversation.episode.then(proposal), Request("step"))
    return Moved((proposal,), walked=True), arrived


def _wanted(order: Request) -> Iterator[Action | None]:
    """None stands for its own choice. An order with no end asks for one move over the limit."""
    yield from order.moves
    endless = order.until or order.manner or order.detail in ("to_end", "piece", "away", *_BY_A_WAY)
    count = None if order.detail == "piece" else order.count
    if order.moves and endless:
        yield from order.moves[-1:] * MOST_AT_ONCE
    elif not order.moves:
        yield from (None,) * min(count or (MOST_AT_ONCE + 1 if endless else 1), MOST_AT_ONCE + 1)


def _pieces_done(robot: Robot, conversation: Conversation, episode: Episode) -> int:
    before, now = (robot.world.pieces_left(each.state) for each in (conversation.episode, episode))
    return before.total() - now.total()


def _guided(robot: Robot, episode: Episode, order: Request) -> Action | None:
    """The move for an order that names none, but does not leave the choice to the robot either."""
    if order.foil and order.kind == "step":
        own = robot.best(episode)[0] if order.detail == "best" else robot.move(episode).action
        if own in order.foil:
            return _best_other(robot, episode, order.foil)
    if order.detail == "best":
        return robot.best(episode)[0]
    if order.detail == "fail":
        way = shortest_way_to_fail(robot, episode)
        return way.actions[0] if way else None
    if order.detail == "steered":
        way = shortest_way(robot, episode, frozenset(order.until.states if order.until else ()))
        return way.actions[0] if way else None
    return None


def _best_other(robot: Robot, episode: Episode, banned: tuple[Action, ...]) -> Action:
    others = [action for action in robot.possible(episode) if action not in banned]
    if not others:
        raise Declined(Refusal("order_terms"))
    return max(others, key=lambda other: robot.outlook(episode, [other]).success.probability)


def _is_barred(robot: Robot, episode: Episode, action: Action, heedless: bool) -> bool:
    """Whether "all the way" has come to its end: the move would change nothing, or be fatal."""
    if robot.solution is None:
        return False
    there = geography(robot).leads_to(episode.state, action)
    if there == episode.state:
        return True
    return not heedless and robot.outcomes(episode, [action])[0].ending == "failure"


def _obstacle(robot: Robot, episode: Episode) -> str | None:
    """The wall that the last move ran into, if it did."""
    last = episode.moves[-1]
    if last.ending or last.slipped or last.after != last.before:
        return None
    ahead = robot.features(episode).get(last.action)
    return next(iter(clauses_of(robot, {last.action: ahead})), None) if ahead == "wall" else None


def _after(conversation: Conversation, episode: Episode, order: Request) -> Conversation:
    focus = conversation.focus
    query = focus if focus and focus.kind not in ORDERS else conversation.last_query
    return Conversation(
        conversation.settings, episode, Request(order.kind), Subject(order.moves), query
    )
