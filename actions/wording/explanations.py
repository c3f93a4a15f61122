"""Sentences for "why?" and "why not?". In the plain case they have the shape of the paper's."""

from actions.facts import Explanation, Figure
from actions.wording.grammar import ago, counted, rather_than, two_sentences
from actions.wording.numbers import mean_moves, percentage
from actions.wording.phrases import NO_Q, NO_SLIP, Phrases, wording
from policies.core.chance import KeptUp

_CHOSE, _DID = "I chose that move", "I did so"
_FIRST_CHOICE = "it is my first choice there"
_TOO_FEW = "I had too few tries to tell them apart"


@wording.register
def explanation(facts: Explanation, say: Phrases) -> str:
    corrections = _corrections(facts, say)
    did = say.made(facts.move).did
    when = f"{ago(facts.ago)}, " if facts.ago > 1 else ""
    if corrections:
        corrections[0], when = when + corrections[0], ""
    opening = _CHOSE if facts.move.slipped else _DID if corrections else f"I {did}"

    if facts.move.cause != "best":
        needed = [_other_cause(facts, say, opening), _figures(facts, say)]
    elif facts.reason_alone:
        needed = [_by_state(facts, say, opening)]
    elif facts.contrast and facts.rival:
        needed = _why_not(facts, facts.rival, say, opening)
    else:
        needed = _why(facts, say, opening)
    needed[0] = when + needed[0]
    preface = [*corrections, NO_Q] if facts.lacks_q else corrections
    return two_sentences(preface, needed, _extras(facts, say))


def _corrections(facts: Explanation, say: Phrases) -> list[str]:
    """What the visitor has wrong, or cannot know: it comes before any reason."""
    move, verbs = facts.move, say.words.actions
    if move.slipped:
        instead = f", not to {verbs[facts.mistaken].do}," if facts.mistaken else ""
        return [f"I tried to {verbs[move.action].do}{instead} but I slipped"]
    # After several moves, the visitor may be right about an earlier one.
    last = "on my last move, " if facts.ago == 1 and facts.made > 1 else ""
    if facts.mistaken:
        return [last + rather_than(say.made(move), verbs[facts.mistaken])]
    if facts.denied:
        return [f"{last or ('actually, ' if facts.ago == 1 else '')}I did {say.made(move).do}"]
    if facts.unslipped:
        return [f"{last}I {say.made(move).did}, and {NO_SLIP}"]
    return []


def _other_cause(facts: Explanation, say: Phrases, opening: str) -> str:
    if facts.move.cause == "commanded":
        return f"{opening} because you told me to"
    if facts.move.cause == "unknown":
        return f"{opening}, but I do not know why: it was not my first choice"
    if facts.move.cause == "drawn":
        return f"{opening} because I draw each move by its probability, and that one came up"
    if facts.move.cause == "explored":
        return f"{opening} at random, to explore: it was not my first choice"
    if facts.rival and facts.rival_tied:
        return f"{opening} at random: it was tied with {say.doing(facts.rival)} as my first choice"
    return f"{opening} at random: it was tied with another move as my first choice"


def _figures(facts: Explanation, say: Phrases, subject: str = "it") -> str:
    """Both figures with no "because", and how they compare where that could be missed."""
    if facts.rival is None:
        return say.has(facts.taken, subject)
    if facts.kept_up:
        return _kept_up(facts, facts.rival, facts.kept_up, say)
    if facts.verdict == "equal":
        alike = _alike(facts.taken, facts.rival, say)
        return f"{alike}, but {_TOO_FEW}" if facts.unsure else alike
    text = say.versus(facts.taken, facts.rival, subject)
    return f"{text}, which is higher" if facts.verdict == "worse" else text


def _kept_up(facts: Explanation, rival: Figure, kept: KeptUp, say: Phrases) -> str:
    """ "Coasting for one move would not have mattered, but had I kept that up ..."."""
    assert facts.taken.chance
    ours, theirs = say.bare(facts.taken), say.bare(rival)
    once = f"{say.doing(rival)} for one move would not have mattered"
    if facts.unsure:
        once = f"I had too few tries to tell whether {once.replace(' not have ', ' have ')}"
    if theirs != ours:
        once += f"{' much' * (not facts.unsure)} ({theirs})"
    length = "to the end" if kept.to_the_end else f"for {counted(kept.moves, 'move')}"
    then = say.percentage("kept_up", kept.chance)
    is_bound = percentage(facts.taken.chance).hedge in ("over", "under")
    against = ", against" if not kept.matters else " instead of" if is_bound else ", not"
    would = f"would still be {then}" if str(then) == ours else f"would be {then}{against} {ours}"
    return (
        f"{once}, {'but' if kept.matters else 'and'} had I kept that up {length}, my chance of "
        f"{say.words.goal} {would}"
    )


def _alike(first: Figure, second: Figure, say: Phrases) -> str:
    figures = say.bare(first), say.bare(second)
    measure = "Q-value" if say.in_q(first) else f"probability of {say.words.goal}"
    both = f"{say.doing(first)} and {say.doing(second)} have"
    if not say.in_q(first) and first.chance and first.chance.estimator != "verified":
        both = f"I estimate that {both}"
    if figures[0] == figures[1]:
        return f"{both} {_same(first, second, say)} {measure}, {figures[0]}"
    return (
        f"{both} about the same {measure}, {figures[0]} and {figures[1]}{_edge(first, second, say)}"
    )


def _same(first: Figure, second: Figure, say: Phrases) -> str:
    if say.in_q(first) or not (first.chance and second.chance):
        return "the same" if first.q == second.q else "about the same"
    identical = abs(first.chance.probability - second.chance.probability) < 1e-9
    return "the same" if identical and first.chance.exact else "about the same"


def _edge(taken: Figure, rival: Figure, say: Phrases) -> str:
    """Admits a lead that shows in the figures, however small."""
    if say.in_q(taken) or not (taken.chance and rival.chance):
        return ""
    bounds = {percentage(taken.chance).hedge, percentage(rival.chance).hedge} & {"over", "under"}
    ahead = rival.chance.probability > taken.chance.probability and not bounds
    return f", with {say.doing(rival)} slightly ahead" if ahead else ""


def _is_no_reason(facts: Explanation, say: Phrases) -> bool:
    """Whether "because it has ..." would be false or absurd, though the move was its best."""
    chance = facts.taken.chance
    hopeless = not say.in_q(facts.taken) and (chance is None or chance.probability == 0)
    if hopeless or facts.kept_up or facts.reason_leads or not facts.aims:
        return True
    return facts.verdict == "worse" or (facts.contrast and facts.verdict == "unknown")


def _by_habit(facts: Explanation, say: Phrases, opening: str) -> list[str]:
    admitting = "I admit that " if facts.verdict == "worse" else ""
    cause = say.was(facts.reason) if facts.reason and facts.reason_leads else _FIRST_CHOICE
    figures = admitting + _figures(facts, say, "that move" if facts.reason_leads else "it")
    if facts.lengths:
        figures += f", and {_quicker(facts, facts.lengths, say)}"
    return [f"{opening} because {cause}", figures]


def _why(facts: Explanation, say: Phrases, opening: str) -> list[str]:
    if _is_no_reason(facts, say):
        return _by_habit(facts, say, opening)
    plain = f"{opening} because {say.has(facts.taken, 'it')}"
    rival = facts.rival
    if rival is None:
        return [plain]
    if facts.verdict != "equal":
        return [plain, f"by comparison, {say.beside(rival, facts.taken)}"]
    measure = "Q-value" if say.in_q(rival) else "probability"
    close = f"{say.doing(rival)} has {_same(facts.taken, rival, say)} {measure}, {say.bare(rival)}"
    if say.bare(rival) != say.bare(facts.taken) and _edge(facts.taken, rival, say):
        close += ", which is slightly higher"
    if facts.lengths is None:
        outcome = f"but {_TOO_FEW}" if facts.unsure else "so it would have done as well"
        return [plain, f"{close}, {outcome}"]
    return [plain, f"{close}, but {_quicker(facts, facts.lengths, say)}"]


def _why_not(facts: Explanation, rival: Figure, say: Phrases, opening: str) -> list[str]:
    if _is_no_reason(facts, say):
        return _by_habit(facts, say, opening)
    if facts.verdict == "better":
        skipped = f"I did not {say.chain(rival.actions, 'do')}"
        if facts.move.slipped:
            skipped = f"I did not choose to {say.chain(rival.actions, 'do')}"
        return [f"{skipped} because {say.versus(rival, facts.taken, 'it')}"]
    alike = _alike(facts.taken, rival, say)
    if facts.lengths is None:
        return [alike, _TOO_FEW if facts.unsure else "I had no real reason to prefer one"]
    if not facts.hurries:
        return [alike, _quicker(facts, facts.lengths, say)]
    if opening in (_CHOSE, _DID):  # After two moves have been named, "that" could be either.
        opening = f"I chose to {say.chain(facts.taken.actions, 'do')}"
    return [alike, f"{opening} because {_quicker(facts, facts.lengths, say)}"]


def _quicker(facts: Explanation, lengths: tuple[float, float], say: Phrases) -> str:
    ours, theirs = map(mean_moves, lengths)
    takes = "takes" if facts.hurries else "happens to take"
    text = f"my way {takes} fewer moves, {ours} on average against {theirs}"
    if facts.reason and facts.reason.changes == "choice" and not facts.reason_leads:
        return f"{say.was(facts.reason)} and {text}"
    return text


def _by_state(facts: Explanation, say: Phrases, opening: str) -> str:
    assert facts.reason
    because = f"because {say.was(facts.reason)}"
    if facts.rival and facts.reason.changes == "outcome":
        return f"I did not {say.chain(facts.rival.actions, 'do')} {because}"
    return f"{opening} {because}"


def _extras(facts: Explanation, say: Phrases) -> list[str]:
    """The state-based reason, unless it has been given, and what the rival would have led to."""
    reason = None if facts.reason_alone or facts.reason_leads else facts.reason
    extras = []
    if reason and reason.changes == "choice" and facts.lengths is None:
        extras.append(f"it also mattered that {say.was(reason)}")
    if facts.consequence and facts.consequence.telling and facts.rival:
        would = say.would(facts.consequence, past=True)
        about_rival = facts.move.cause == "best" and facts.verdict == "better" and not extras
        if not (about_rival and facts.aims) or (facts.reason and facts.reason.changes == "choice"):
            would = f"{say.had(facts.rival)}, {would}"
        if reason and reason.changes == "outcome":
            would = f"{say.was(reason)}, so {would}"
        extras.append(would)
    return extras
