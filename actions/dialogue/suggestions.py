"""Things to say next that fit the moment. None of them has a false premise."""

from actions.dialogue.conversation import Conversation
from actions.facts import Facts, Walking
from actions.language import vocabulary_of
from policies.robot import Robot

_MOST = 4
OPENERS = ("Go on", "What is your plan?", "What are your chances?")
_ENDINGS = {
    "success": "Why did you succeed?",
    "failure": "Why did you fail?",
    "timeout": "Why did you run out of moves?",
}
# By the kind of request that answers each, so that what was just asked is not suggested.
_AHEAD = {
    "risk": "What could go wrong?",
    "plan": "What is your plan?",
    "duration": "How long will it take?",
    "record": "How often do you succeed?",
}
_SOLVED = {
    "places": "Which place is the most dangerous?",
    "optimal": "Could you do better?",
    "shortest": "What is the shortest way?",
}


def suggestions(robot: Robot, conversation: Conversation, facts: Facts) -> tuple[str, ...]:
    if offered := conversation.offered:
        return ("Yes", "No") if len(offered) == 1 else ("The first", "The second", "Neither")
    if any(isinstance(part, Walking) and part.fault is None for part in facts.parts):
        return ("Stop",)

    episode, verbs = conversation.episode, vocabulary_of(robot.scenario).actions
    kind = conversation.focus.kind if conversation.focus else None
    # Turning through the ideas keeps them fresh, and costs no rollouts.
    turn = episode.seed + len(episode.moves)
    talked_of = {figure.actions[0] for figure in facts.figures if figure.actions}
    talked_of |= {move.action for move in episode.moves[-1:]}
    possible = robot.actions if episode.ending else robot.possible(episode)
    others = [action for action in possible if action not in talked_of] or list(robot.actions)
    other = verbs[others[turn % len(others)]]
    choose = "choose to " if episode.moves and episode.moves[-1].slipped else ""
    why_not, what_if = f"Why didn't you {choose}{other.do}?", f"What if you {other.did}?"
    changed = "What if you never explored?" if robot.explore else "What if you moved at random?"
    ahead = {**_AHEAD, **(_SOLVED if robot.solution else {})}
    fresh = [idea for name, idea in ahead.items() if name != kind]
    fresh = fresh[(turn + len(kind or "")) % len(fresh) :] + fresh

    if conversation.settings.live and not episode.ending:
        # The robot may move before one is pressed, so none names a move as made or not made.
        ideas = ["Tell me more"] * (kind in ("why", "why_not", "chance"))
        ideas += ["Why did you do that?"] * bool(episode.moves)
        return (*ideas, "What are your chances?", what_if, *fresh)[:_MOST]
    if episode.ending:
        ideas = [_ENDINGS[episode.ending]] * (kind != "ending")
        ideas += ["Which move mattered most?"] * (kind != "review")
        ideas += ["Was it luck or your choices?", "How often do you succeed?"]
        again = [] if conversation.settings.live else ["Start again"]
        return (*ideas[: _MOST - len(again)], *again)
    if not episode.moves and kind in (None, "reset"):
        ideas = [*OPENERS, what_if]
    elif kind in ("step", "command"):
        last = episode.moves[-1]
        tried = "try to " if last.slipped or last.after == last.before else ""
        effect = "Did that hurt your chances?" if last.cause == "commanded" else what_if
        ideas = [f"Why did you {tried}{verbs[last.action].do}?", why_not, effect, "Go on"]
    elif kind in ("why", "why_not") and episode.moves:
        another = f"What would make you {other.do}?" if robot.solution else "How sure are you?"
        ideas = ["Tell me more", why_not, another, "Go on"]
    elif kind == "chance":
        supposed = conversation.focus and (conversation.focus.changes or conversation.focus.manner)
        ideas = ["Tell me more", what_if, fresh[0] if supposed or robot.log else changed, "Go on"]
    else:
        ideas = ["Go on", "Why did you do that?" if episode.moves else what_if, *fresh]
    return tuple(dict.fromkeys(ideas))[:_MOST]
