"""Sentences about the robot as it stands: its goal, its place, its moves and its habits."""

from itertools import groupby

from actions.facts import Description, Habit
from actions.wording.grammar import (
    counted,
    listed,
    merged,
    sentences,
)
from actions.wording.phrases import Phrases, wording
from policies.analysis.summary import Case, Rule
from policies.core.episode import Episode

_MOST_SEEN = 4
_MOST_ABILITIES = 8


def standing(episode: Episode, say: Phrases, *, counting: bool = False) -> str:
    if episode.ending:
        after = f" after {counted(len(episode.moves), 'move')}" * counting
        return f"I {say.ending(episode.ending).did}{after}, so this run is over"
    return f"I am {say.words.where(episode.state)}"


@wording.register
def description(facts: Description, say: Phrases) -> str:
    words, episode = say.words, facts.episode
    if facts.about == "where":
        seen = say.again if episode.ending else _seen(facts, say)
        stopped = episode.ending == "timeout" and f"I stopped {words.where(episode.state)}"
        return sentences(standing(episode, say), stopped or None, seen)
    if facts.about == "senses":
        knows = (
            f"all that I know of my world is the state that it gives me: {standing(episode, say)}"
        )
        return sentences(knows, _seen(facts, say))
    if facts.about == "abilities":
        obeys = not (say.settings.live or facts.replays)
        watch = f"name a move for me, or {say.go_on}" if obeys else say.go_on
        hint = f"{watch}, then ask me why, why not, what if, or how sure I am"
        return sentences(f"I can {moves_of(say)}", hint)
    if facts.about == "world":
        return words.introduction
    if facts.about == "failure":
        limit = facts.move_limit and f"it is also over after {counted(facts.move_limit, 'move')}"
        fail = "fail" if words.failure.do == "fail" else f"{words.failure.do}, I have failed and"
        return sentences(f"if I {fail}{',' * (fail == 'fail')} the run is over", limit or None)
    goal = f"my goal is {words.goal}"
    if facts.about == "goal":
        terms = [] if words.failure.do == "fail" else [f"I fail if I {words.failure.do}"]
        if facts.move_limit:
            terms.append(f"a run lasts at most {counted(facts.move_limit, 'move')}")
        return sentences(f"{goal}: {words.task}" if words.task else goal, ", and ".join(terms))
    if say.settings.live:  # Where it stands would soon be untrue.
        return sentences(f"I drive myself, and {goal}", "watch me, and ask me why at any time")
    if episode.ending:
        return sentences(standing(episode, say), f"ask me why, or {say.again}")
    return sentences(f"{standing(episode, say)}, and {goal}", f"{say.go_on}, then ask me why")


def _seen(facts: Description, say: Phrases) -> str:
    """What it sees, less whatever the name of the place has already said."""
    place = set(say.words.where(facts.episode.state).split())

    def is_news(clause: str) -> bool:
        telling = [word for word in clause.split() if len(word) > 2 and word != "the"]
        return 3 * sum(word in place for word in telling) < 2 * len(telling)

    clauses = merged(list(filter(is_news, facts.seen)))[:_MOST_SEEN]
    return ", and ".join(filter(None, [", ".join(clauses[:-1]), *clauses[-1:]]))


def moves_of(say: Phrases) -> str:
    """ "move to the left or to the right, or grab an object": a shared verb is said once."""
    verbs = list(say.words.actions.values())
    groups = []
    for first, run in groupby(verbs[:_MOST_ABILITIES], lambda verb: verb.do.partition(" ")[0]):
        rests = [verb.do.partition(" ")[2] for verb in run]
        groups += (
            [f"{first} {listed(rests, 'or')}"]
            if all(rests)
            else [f"{first} {rest}".strip() for rest in rests]
        )
    if len(verbs) > _MOST_ABILITIES:
        groups.append(f"make {counted(len(verbs) - _MOST_ABILITIES, 'other move')}")
    return ", or ".join(filter(None, [", ".join(groups[:-1]), groups[-1]]))


@wording.register
def habit(facts: Habit, say: Phrases) -> str:
    verb, rule = say.words.actions[facts.action], facts.rule
    if rule is None:
        return sentences(
            "I have no words for what I see, so I cannot sum that up",
            f"ask me what would happen if I {verb.did} now",
        )
    known = "situations that I can be in" if rule.complete else "situations that I have met"
    if rule.chosen == 0:
        otherwise = "when exploring, or when told to" if facts.explore else "when told to"
        only = None if say.settings.live else f"I do it only {otherwise}"
        return sentences(f"{verb.doing} is my first choice in none of the {known}", only)
    if rule.chosen == rule.states:
        return sentences(f"{verb.doing} is my first choice in all the {known}")
    share = f"in {rule.chosen:,} of the {rule.states:,} {known}"
    choice = f"{verb.doing} is my first choice"
    if facts.rooms:
        return sentences(f"{choice} only in {say.places(facts.rooms)}", f"that is {share}")
    cases = [_case(case, say) for case in rule.always]
    if rule.covered == rule.chosen:
        return sentences(f"{choice} exactly when {'; or when '.join(cases)}", f"that is {share}")
    only = f" only when {say.clause(rule.only)}," if rule.only else ""
    return sentences(f"{choice}{only} {share}", _pattern(facts, rule, cases, say))


def _pattern(facts: Habit, rule: Rule, always: list[str], say: Phrases) -> str:
    """The cases that cover most of the chosen situations, or else how few the best ones cover."""
    if facts.wordless:
        return "I have no words for what sets them apart"
    if tendency := rule.tendency:
        when = ", or when ".join(_case(case, say) for case in tendency.cases)
        others = tendency.states - tendency.covered
        also = f", but also {others:,} in which I choose otherwise" if others else ""
        return f"the best pattern is when {when}: that covers {_part(tendency.covered, rule)}{also}"
    if always:
        when = ", or when ".join(always)
        return f"I always choose it when {when}, which covers {_part(rule.covered, rule)}"
    return "I see no simple pattern in them"


def _case(case: Case, say: Phrases) -> str:
    return " and ".join(merged(list(map(say.clause, case))))


def _part(covered: int, rule: Rule) -> str:
    if covered == rule.chosen:
        return f"all {covered:,}"
    return f"{'only ' * (2 * covered <= rule.chosen)}{covered:,} of the {rule.chosen:,}"
