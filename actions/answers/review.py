"""A review of the run. Each move's change in chance splits exactly into choice and luck."""

from actions.answers.asked import Answer, Answers, Asked, Declined
from actions.answers.moment import about_equal
from actions.facts import Facts, Refusal, Remark, Review
from policies.analysis.review import MoveReview, review, review_move


def reviewed(asked: Asked) -> Facts:
    robot, episode, request = asked.robot, asked.episode, asked.request
    about = request.detail or "summary"
    if not episode.moves:
        return Remark("unmoved", episode)
    if about in ("path", "count", "tally"):
        return Review(
            about, episode, moves_left=robot.moves_left(episode), counted=request.moves[:1]
        )
    if about == "effect" or (request.moves and about != "luck"):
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
    """The move that the answer singles out. A gap that could be noise or rounding is none."""

    def tells(first: float, second: float, move: MoveReview) -> bool:
        sampled = not move.before.exact and about_equal(move.before, move.chosen)
        return first - second >= 0.001 and not sampled

    match about:
        case "worst":
            worst = min(reviews, key=lambda move: round(move.choice, 9))
            return worst if tells(0, worst.choice, worst) else None
        case "best":
            best = max(reviews, key=lambda move: round(move.choice, 9))
            return best if tells(best.choice, 0, best) else None
        case "lowest" | "highest":
            sign = 1 if about == "highest" else -1
            top = max(reviews, key=lambda move: round(sign * move.after.probability, 9))
            start = reviews[0].before.probability
            return top if sign * (top.after.probability - start) > 1e-9 else None
        case "progress":
            return None
    decisive = max(reviews, key=lambda move: round(abs(move.choice + move.luck), 9))
    return decisive if abs(decisive.choice + decisive.luck) >= 0.001 else None


ANSWERS: Answers = {"review": Answer(reviewed, "moves", "when")}
