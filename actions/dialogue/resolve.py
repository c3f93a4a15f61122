"""What a question means after the one before it: follow-ups, and replies to an offer."""

from dataclasses import replace

from actions.dialogue.conversation import Conversation
from actions.question import Question
from policies.core.episode import Action, Episode

_HAS_A_PAST = {"why", "why_not", "history", "what_if", "chance"}
_FORECASTS = {"what_if", "chance", "risk", "duration", "plan"}


def in_context(question: Question, conversation: Conversation) -> Question:
    offered, asked = conversation.offered, conversation.asked
    question = _placed(question, conversation.episode)
    if question.kind == "yes" and offered:
        return _chosen(question, offered)
    if question.alternatives and replace(question, alternatives=()) in offered:
        return replace(question, alternatives=())  # Said again: asking again would go in circles.
    if question.topic != "follow_up" or asked is None:
        return question
    if question.kind == "why":
        if asked.kind in _FORECASTS:
            return Question("more")
        return replace(question, which=question.which or asked.which)
    if asked.kind in ("why", "why_not") and conversation.episode.moves:
        which = question.which or asked.which
        return replace(question, kind="why_not", action=None, foil=question.action, which=which)
    if asked.kind in ("when", "history", "what_if"):
        which = question.which or asked.which
        return replace(question, kind=asked.kind, which=which, concern=asked.concern)
    return question


def implied_order(conversation: Conversation) -> Question | None:
    """What "do it" may mean after a move was talked of. "OK" reads the same, so it is offered."""
    asked = conversation.asked
    if asked is None or asked.which or conversation.episode.ending:
        return None
    if asked.kind == "what_if" and asked.action and asked.topic != "negated":
        return Question("command", asked.action, then=asked.then)
    return Question("step") if asked.kind == "plan" or asked.topic == "options" else None


def _placed(question: Question, episode: Episode) -> Question:
    """Turns "at 1,1" into the move made there. A place that is left over, it cannot speak of."""
    if question.place is None:
        return question
    looks_back = question.kind in ("why", "why_not", "history")
    visits = [
        number for number, move in enumerate(episode.moves, 1) if move.before == question.place
    ]
    if visits and (looks_back or episode.state != question.place) and question.kind in _HAS_A_PAST:
        return replace(question, place=None, which=visits[-1])
    if episode.state == question.place or question.kind not in _FORECASTS | _HAS_A_PAST:
        return replace(question, place=None)
    return question


def with_side(question: Question, actions: tuple[Action, ...]) -> Question:
    """ "Drop it on the right" may mean going there first, so both readings are offered."""
    if question.kind == "out_of_scope" and len(question.alternatives) == 1:
        unsure = with_side(question.alternatives[0], actions)
        return unsure if unsure.alternatives else question
    side, plain = question.side, replace(question, side=None)
    if side not in actions or question.action in ("left", "right", None) or question.alternatives:
        return plain
    assert question.action
    going = replace(plain, action=side, then=(question.action,))
    return replace(going, alternatives=(plain,))


def _chosen(reply: Question, offered: tuple[Question, ...]) -> Question:
    """The reading that was picked or, if none was, the same offer again."""
    if len(offered) == 1:
        return offered[0]
    if reply.choice == -1:
        return offered[-1]
    if reply.choice is not None and 1 <= reply.choice <= len(offered):
        return offered[reply.choice - 1]
    return replace(offered[0], alternatives=offered[1:])
