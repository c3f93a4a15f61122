"""Sentences that look back over the run."""

from itertools import groupby

from actions.facts import Review
from actions.wording.grammar import counted, listed, ordinal, repeated, sentences
from actions.wording.narration import course, made
from actions.wording.numbers import gap, points
from actions.wording.phrases import Phrases, wording
from policies.analysis.review import MoveReview

_MOST_PLACES = 8
_MOST_CHANCES = 12
_MOST_MOVES = 30
_NOTICEABLE = 0.0005
_WHOSE = {"commanded": ", as you told me to", "explored": ", picked at random"}
_WHOSE["drawn"] = ", drawn by its probability"


@wording.register
def _(facts: Review, say: Phrases) -> str:
    marked = next((move for move in facts.reviews if move.index == facts.marked), None)
    match facts.about:
        case "count":
            return _count(facts, say)
        case "tally":
            return _tally(facts, say)
        case "path":
            return _path(facts, say)
        case "effect":
            assert marked
            return sentences(_effect(facts, marked, say), _split(marked, say))
        case "worst" | "best" | "decisive":
            return _singled_out(facts, marked, say)
        case "lowest" | "highest":
            chance = marked.after if marked else facts.reviews[0].before
            when = f"after {_named(facts, marked, say)}" if marked else "at the start"
            figure = say.percentage(facts.about, chance)
            return sentences(f"in this run my chance was {facts.about} {when}, at {figure}")
        case "progress":
            return sentences(_progress(facts, say))
        case "course" if len(facts.reviews) <= _MOST_CHANCES:
            start = say.percentage("before", facts.reviews[0].before)
            then = listed([str(say.percentage("after", move.after)) for move in facts.reviews])
            return sentences(
                f"my chance of {say.words.goal} was {start} at the start",
                f"after each move it was {then}",
            )
        case "luck":
            return sentences(_progress(facts, say), _luck(facts))
    moves = counted(len(facts.episode.moves), "move")
    ending = facts.episode.ending
    how = f"I {say.ending(ending).did} after {moves}" if ending else f"I have made {moves}"
    turn = marked and len(facts.reviews) > 1 and f"it changed most on {_named(facts, marked, say)}"
    return sentences(f"{how}, and {_progress(facts, say)}", turn or None)


def _named(facts: Review, move: MoveReview, say: Phrases) -> str:
    """ "my second move, when I moved to the west, as you told me to"."""
    taken = facts.episode.moves[move.index]
    return (
        f"my {ordinal(move.index + 1)} move, when I {made(taken, say)}{_WHOSE.get(taken.cause, '')}"
    )


def _change(move: MoveReview, say: Phrases) -> str:
    before, after = say.percentage("before", move.before), say.percentage("after", move.after)
    if before == after:
        return f"stayed at {after}"
    rose = move.after.probability > move.before.probability
    return f"{'rose' if rose else 'fell'} from {before} to {after}"


def _effect(facts: Review, move: MoveReview, say: Phrases) -> str:
    return f"on {_named(facts, move, say)}, my chance of {say.words.goal} {_change(move, say)}"


def _split(move: MoveReview, say: Phrases) -> str | None:
    if abs(move.luck) >= _NOTICEABLE:
        return _shares(move.choice, move.luck, move, "the choice")
    if move.choice <= -_NOTICEABLE:
        return f"so that choice cost me {gap(move.before, move.after)}"
    return "so that choice did no harm"


def _shares(choice: float, luck: float, move: MoveReview, choices: str) -> str:
    def did(change: float) -> str:
        if abs(change) < _NOTICEABLE:
            return "made no difference"
        return f"{'gained' if change > 0 else 'cost'} me {points(abs(change), move.before)}"

    return f"{choices} {did(choice)}, and luck {did(luck)}"


def no_mistake(exact: bool) -> str:
    if exact:
        return "no move was a mistake: none of the choices lowered my chance"
    return "I cannot call any move a mistake: on the tries that I have, no loss is clearly real"


def _singled_out(facts: Review, move: MoveReview | None, say: Phrases) -> str:
    if move is None and facts.about == "worst":
        unlucky = min(facts.reviews, key=lambda each: each.luck)
        harm = f"the most that bad luck cost me was {points(-unlucky.luck, unlucky.before)}"
        luck = f"{harm}, on {_named(facts, unlucky, say)}" if unlucky.luck <= -0.001 else None
        return sentences(no_mistake(all(each.before.exact for each in facts.reviews)), luck)
    if move is None:
        verb = "raised" if facts.about == "best" else "changed"
        return sentences(f"no one move stands out: none of them noticeably {verb} my chance")
    title = {"worst": "the worst choice", "best": "the best choice"}.get(
        facts.about, "the decisive moment"
    )
    luck = _split(move, say) if abs(move.luck) >= _NOTICEABLE else None
    change = f"my chance of {say.words.goal} {_change(move, say)}"
    return sentences(
        f"{title} was {_named(facts, move, say)}", f"{change}: {luck}" if luck else change
    )


def _progress(facts: Review, say: Phrases) -> str:
    first, last = facts.reviews[0], facts.reviews[-1]
    before, after = say.percentage("before", first.before), say.percentage("after", last.after)
    start = f"before my {ordinal(first.index + 1)} move" if first.index else "at the start"
    end = "at the end" if facts.episode.ending else "now"
    if last.index < len(facts.episode.moves) - 1:
        end = "after it"
    if before == after:
        return f"my chance of {say.words.goal} was {before} {start}, and is the same {end}"
    rose = last.after.probability > first.before.probability
    return (
        f"my chance of {say.words.goal} went {'up' if rose else 'down'} from {before} {start} "
        f"to {after} {end}"
    )


def _luck(facts: Review) -> str:
    choice, luck = (
        sum(getattr(move, part) for move in facts.reviews) for part in ("choice", "luck")
    )
    causes = {facts.episode.moves[move.index].cause for move in facts.reviews}
    included = [
        whose
        for cause, whose in (("commanded", "yours"), ("explored", "my random ones"))
        if cause in causes
    ]
    choices = f"the choices, {listed(included)} included," if included else "my choices"
    return _shares(choice, luck, facts.reviews[0], choices)


def _count(facts: Review, say: Phrases) -> str:
    moves, left = facts.episode.moves, facts.moves_left
    told = f"I have made {counted(len(moves), 'move')} in this run"
    if left is not None and not facts.episode.ending:
        told += f", and have {left:,} left"
    elif left and facts.episode.ending == "success":
        told += f", with {left:,} to spare"
    if not facts.counted:
        return sentences(told)
    verb = say.words.actions[facts.counted[0]]
    times = sum(move.action == facts.counted[0] for move in moves)
    often = (
        f"I {repeated(verb.did, times)}{' once' * (times == 1)}"
        if times
        else f"I did not {verb.do}"
    )
    return sentences(told, often)


def _tally(facts: Review, say: Phrases) -> str:
    moves = facts.episode.moves
    idle = "{} left me where I was" if say.words.sees_all else "{} changed nothing that I could see"
    counts = {
        "I picked {} at random to explore": sum(move.cause == "explored" for move in moves),
        "you chose {}": sum(move.cause == "commanded" for move in moves),
        "I noticed a slip on {}": sum(move.slipped for move in moves),
        idle: sum(move.after == move.before for move in moves),
    }
    if drawn := sum(move.cause == "drawn" for move in moves):
        counts["I drew {} over a likelier move"] = drawn
    if unknown := sum(move.cause == "unknown" for move in moves):
        # Any of these may have been exploration, or a person's doing.
        counts = {"I do not know why I made {}": unknown} | dict(list(counts.items())[2:])
    told = listed([text.format(count or "none") for text, count in counts.items()])
    return sentences(f"of my {counted(len(moves), 'move')} in this run, {told}")


def _path(facts: Review, say: Phrases) -> str:
    episode = facts.episode
    states = [episode.start, *(move.after for move in episode.moves)]
    places = [place for place, _ in groupby(say.place(state) for state in states)]
    if len(places) > _MOST_PLACES:
        began, moves = say.words.where(episode.start), counted(len(episode.moves), "move")
        last = f"in the last {_MOST_MOVES}, " * (len(episode.moves) > _MOST_MOVES)
        return sentences(
            f"I started {began} and made {moves}",
            f"{last}I {course(episode.moves[-_MOST_MOVES:], say)}",
        )
    where = (
        f"that took me from {' to '.join(places)}"
        if len(places) > 1
        else f"I stayed {say.words.where(episode.start)}"
    )
    return sentences(f"I {course(episode.moves, say)}", where)
