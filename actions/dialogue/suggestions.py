"""Things to say next that fit the moment."""

from actions.dialogue.conversation import Conversation
from actions.facts import Explanation, Facts, Forecast, Moved, Supposition, Walking
from actions.language import vocabulary_of
from policies.robot import Robot

_MOST = 4
OPENERS = ("Go on", "What is your plan?", "What are your chances?")


def suggestions(robot: Robot, conversation: Conversation, facts: Facts) -> tuple[str, ...]:
    if offered := conversation.offered:
        return ("Yes", "No") if len(offered) == 1 else ("The first", "The second", "Neither")
    if isinstance(facts, Walking) and facts.fault is None:
        return ("Stop",)

    episode, verbs = conversation.episode, vocabulary_of(robot.scenario).actions
    # Turning through the moves keeps the suggestions fresh, and costs no rollouts.
    talked_of = {figure.actions[0] for figure in facts.figures if figure.actions}
    talked_of |= {move.action for move in episode.moves[-1:]}
    others = [action for action in robot.actions if action not in talked_of] or list(robot.actions)
    other = verbs[others[(episode.seed + len(episode.moves)) % len(others)]]
    why_not, what_if = f"Why didn't you {other.do}?", f"What if you {other.did}?"
    onward = "Start again" if episode.ending else "Go on"

    if not episode.moves:
        ideas = [*OPENERS, what_if, "What could go wrong?"]
    elif isinstance(facts, Moved):
        why = f"Why did you {verbs[episode.moves[-1].action].do}?"
        ideas = [why, why_not, "What did you do?" if episode.ending else what_if, onward]
    elif isinstance(facts, Explanation):
        ideas = ["Tell me more", why_not, "How sure are you?", onward]
    elif episode.ending:
        ideas = ["Why did you do that?", why_not, f"When do you {other.do}?", onward]
    elif isinstance(facts, Supposition):
        ideas = ["Tell me more", what_if, f"When do you {other.do}?", onward]
    else:
        ideas = [onward, "Why did you do that?", "What could go wrong?", "What is your plan?"]
        ideas.append("How long will it take?")
    if isinstance(facts, Forecast):
        answered = {"plan": "plan", "chance": "chances", "risk": "wrong"}.get(facts.about)
        ideas = [idea for idea in ideas if not (answered and answered in idea)]
    return tuple(ideas[:_MOST])
