"""A review of the run. Each move's change in chance splits exactly into choice and luck."""

import re
from dataclasses import replace

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.answers.looking_back import RECOLLECTIONS
from actions.answers.rise_and_fall import rise_or_fall
from actions.answers.tallies import TALLIES, choice_tells
from actions.facts import Facts, Refusal, Remark, Review, Several
from actions.language.requests import Request
from policies.analysis.review import MoveReview, review, review_move

_A_STRETCH = re.compile(r"(?i)\b(?:after|since|before|until)\b")  # A tally names its moves.


def reviewed(asked: Asked) -> Facts:
    robot, episode, request = asked.robot, asked.episode, asked.request
    about = request.detail or "summary"
    if not episode.moves:
        return Remark("unmoved", episode)
    if about in RECOLLECTIONS:
        return RECOLLECTIONS[about](asked)
    if about in ("rise", "drop"):
        return rise_or_fall(asked)
    if about == "steady":
        moved = (review_move(robot, episode, asked.index),)
        return Several((Review("effect", episode, moved, asked.index), Remark("nearer", episode)))
    if about == "orders" and episode.ending and all(m.cause != "commanded" for m in episode.moves):
        luck = Review("luck", episode, review(robot, episode), None)
        return Several((TALLIES[about](asked), luck))  # Whose fault it was, then.
    explored = any(move.cause == "explored" for move in episode.moves)
    if about == "orders" and explored and episode.ending in ("failure", "timeout"):
        randoms = replace(asked, request=Request("review", "randoms"))
        return Several((TALLIES[about](asked), TALLIES["randoms"](randoms)))
    if about in TALLIES and (
        not request.when or about == "shortest" or _A_STRETCH.search(request.words)
    ):
        return TALLIES[about](asked)
    if about in ("path", "count", "tally"):
        return Review(
            about, episode, moves_left=robot.moves_left(episode), counted=request.moves[:1]
        )
    if about == "effect" or about in TALLIES or (request.moves and about != "luck"):
        made = episode.moves[asked.index].action
        if request.moves and made != request.moves[0]:
            raise Declined(Refusal("not_made", request.moves[0]))
        return Review("effect", episode, (review_move(robot, episode, asked.index),), asked.index)
    reviews = review(robot, episode)
    if request.when and about in ("progress", "luck"):
        reviews = reviews[asked.index :] if about == "progress" else reviews[asked.index :][:1]
    marked = _marked(about, reviews)
    return Review(about, episode, reviews, marked.index if marked else None)


def _marked(about: str, reviews: tuple[MoveReview, ...]) -> MoveReview | None:
    """The move that the answer singles out."""

    match about:
        case "worst":
            worst = min(reviews, key=lambda move: round(move.choice, 9))
            return worst if worst.choice < 0 and choice_tells(worst) else None
        case "best":
            best = max(reviews, key=lambda move: round(move.choice, 9))
            return best if best.choice > 0 and choice_tells(best) else None
        case "lowest" | "highest":
            sign = 1 if about == "highest" else -1
            top = max(reviews, key=lambda move: round(sign * move.after.probability, 9))
            start = reviews[0].before.probability
            return top if sign * (top.after.probability - start) > 1e-9 else None
        case "progress" | "course":
            return None
    decisive = max(reviews, key=lambda move: round(abs(move.choice + move.luck), 9))
    return decisive if abs(decisive.choice + decisive.luck) >= 0.001 else None


ANSWERS: Answers = {"review": Answer(reviewed, "moves", "when")}
