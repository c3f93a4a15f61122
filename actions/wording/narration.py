"""Sentences about the moves that it makes and made."""

from itertools import groupby

from actions.facts import EpisodeEnd, Moved, Recollection, Restarted, Walking
from actions.wording.accounts import standing
from actions.wording.grammar import (
    ago,
    counted,
    listed,
    rather_than,
    repeated,
    sentences,
)
from actions.wording.phrases import AGAIN, NO_SLIP, Phrases, wording
from policies.core.episode import Ending, Move

ASK_OR_AGAIN = f"ask me why, or {AGAIN}"
_MOST_RECALLED = 3
_MOST_LEGS = 4  # Of a course that is told move by move.
_STOPPED = {
    None: "",
    "barred": ", and cannot safely go further that way",
    "limit": ", having made as many moves as one order allows",
}
_CAUSES = {
    "best": "that move was my first choice",
    "tie": "I picked that move at random from my first choices",
    "drawn": "I drew that move by its probability, as I draw all my moves",
    "explored": "I picked that move at random, to explore",
    "commanded": "you told me to make that move",
    "unknown": "I do not know why I made that move",
}


def made(move: Move, say: Phrases) -> str:
    verb = say.made(move)
    return f"tried to {verb.do} but slipped" if move.slipped else verb.did


def course(moves: tuple[Move, ...], say: Phrases) -> str:
    if any(move.slipped or move.after == move.before for move in moves):
        runs = groupby(made(move, say) for move in moves)
        return ", then ".join(repeated(phrase, len(list(run))) for phrase, run in runs)
    return say.chain([move.action for move in moves], "did")


def _so_ended(move: Move, ending: Ending, say: Phrases, joint: str) -> str:
    """ "I dropped an object and dropped a cube on the wrong table" would sound like two drops."""
    ended = say.ending(ending).did
    same_deed = ended.split()[0] == say.made(move).did.split()[0]
    return f"{', which means that I' if same_deed else joint} {ended}"


@wording.register
def moved(facts: Moved, say: Phrases) -> str:
    last = facts.moves[-1]
    if len(list(groupby(made(move, say) for move in facts.moves))) > _MOST_LEGS:
        did = f"I made {counted(len(facts.moves), 'move')}; on the last, I {made(last, say)}"
    else:
        did = f"I {course(facts.moves, say)}"
    if last.ending:
        onward = ASK_OR_AGAIN
        if facts.walked:
            onward = 'please put me back at the start, then say "start again"'
        return sentences(did + _so_ended(last, last.ending, say, ", and I"), onward)
    if facts.obstacle:
        did += f", but {facts.obstacle}"
    if last.after == last.before and len(facts.moves) == 1 and not say.words.sees_all:
        return sentences(did, f"nothing that I can see has changed{_STOPPED[facts.stopped]}")
    where = say.words.where(last.after)
    still = "still" if where == say.words.where(last.before) and len(facts.moves) == 1 else "now"
    return sentences(did, f"I am {still} {where}{_STOPPED[facts.stopped]}")


@wording.register
def walking(facts: Walking, say: Phrases) -> str:
    verb = say.words.actions[facts.move.action]
    if facts.fault is None:
        return sentences(f"I am going to {verb.do}")
    fault = f": {facts.fault.rstrip('.')}" if facts.fault else ""
    where = say.words.where(facts.move.before)
    resume = verb.do if facts.move.cause == "commanded" else "go on"
    return sentences(
        f"I did not finish {verb.doing}{fault}",
        f'put me back {where}, as I stood before, then say "{resume}"',
    )


@wording.register
def restarted(facts: Restarted, say: Phrases) -> str:
    where = say.words.where(facts.state)
    if facts.walked:
        return sentences("I am starting again", f"I should be {where}, facing ahead")
    return sentences("I am starting again", f"I am {where}")


@wording.register
def recollection(facts: Recollection, say: Phrases) -> str:
    moves, verbs = facts.episode.moves, say.words.actions
    index = len(moves) - facts.ago
    move = moves[index]
    told = f"{ago(facts.ago)} I was {say.words.where(move.before)}, and I {made(move, say)}"
    if move.ending:
        told += _so_ended(move, move.ending, say, " and")
    if facts.concern in ("slip", "cause") and facts.asked in (None, move.action):
        return _with_cause(facts, move, told)
    if facts.concern and facts.asked == move.action:  # More was asked than "yes" could vouch for.
        return sentences(told, None if move.ending else f"I was then {say.words.where(move.after)}")
    if facts.asked is None:
        earlier = () if facts.pinned else moves[max(index - _MOST_RECALLED, 0) : index]
        start = say.words.where(facts.episode.start)
        before = f"that was move {index + 1} since I started {start}; just before it, I "
        then = (
            f"I was then {say.words.where(move.after)}"
            if facts.pinned and not move.ending
            else None
        )
        return sentences(told, before + course(earlier, say) if earlier else then)
    if facts.asked == move.action:
        if facts.ago > 1 and not facts.pinned:
            return sentences(f"not on my last move, but {told}")
        return sentences(told if move.slipped else f"yes, {told}")
    if facts.pinned and not move.slipped:
        instead = rather_than(verbs[move.action], verbs[facts.asked])
        return sentences(f"no, {ago(facts.ago)} {instead}")
    if any(earlier.slipped for earlier in moves) or facts.pinned:
        return sentences(f"I did not choose to {verbs[facts.asked].do}", told)
    return sentences(f"no, I have not {verbs[facts.asked].done} in this run", told)


def _with_cause(facts: Recollection, move: Move, told: str) -> str:
    moves, cause = facts.episode.moves, _CAUSES[move.cause]
    if facts.concern == "slip" and not move.slipped:
        cause += f", and {NO_SLIP}"
    if facts.pinned or len(moves) == 1:
        return sentences(told, cause)
    tally = f"I have made {counted(len(moves), 'move')}; {wasted(moves)}"
    return sentences(f"{told}; {cause}", tally)


@wording.register
def episode_end(facts: EpisodeEnd, say: Phrases) -> str:
    episode = facts.episode
    last = episode.moves[-1]
    if last.ending is None:
        return sentences("I have neither failed nor finished yet", standing(episode, say))
    if last.ending == "timeout":
        spent = f"I ran out of moves: I had only {len(episode.moves)}"
        return sentences(spent, wasted(episode.moves))
    ended = "I did not fail: " * facts.mistaken + f"I {say.ending(last.ending).did} because"
    if facts.by_return:
        total = "enough" if last.ending == "success" else "too little"
        return sentences(f"{ended} the rewards of my whole run added up to {total}")
    where = say.words.where(last.before)
    there = f", and got to {say.place(facts.hazard, short=True)}" if facts.hazard else ""
    astray = facts.mistaken and any(move.cause == "explored" for move in episode.moves[:-1])
    whole = f"of my {counted(len(episode.moves), 'move')}"
    cause = wasted(episode.moves, whole) if astray else _CAUSES[last.cause]
    return sentences(f"{ended} I {made(last, say)} when I was {where}{there}", cause)


def wasted(moves: tuple[Move, ...], of: str = "of those") -> str:
    counts = {
        "you chose {}": sum(move.cause == "commanded" for move in moves),
        "I picked {} at random to explore": sum(move.cause == "explored" for move in moves),
        "I drew {} over a likelier move": sum(move.cause == "drawn" for move in moves),
        "I made {} for no reason that I know": sum(move.cause == "unknown" for move in moves),
        "I slipped on {}": sum(move.slipped for move in moves),
    }
    parts = [text.format(count) for text, count in counts.items() if count]
    return (
        f"{of}, {listed(parts)}"
        if parts
        else f"each {of.replace('those', 'them')} was my first choice"
    )
