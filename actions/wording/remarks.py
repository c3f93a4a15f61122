"""Sentences about the conversation: greetings, refusals, offers and changes of manner."""

from actions.facts import Offer, Remark
from actions.language.requests import Request
from actions.question import LONGEST_TEXT, Preferences
from actions.wording.accounts import moves_of, standing
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import NO_Q, Phrases, wording

_TOPICS = {
    "step/best": "make the move that I rank first",
    "step/away": "carry on until I am somewhere else",
    "step/steered": "take the shortest way to my goal",
    "step/fail": "take the shortest way to failing",
    "reset/play": "start again, and play the whole run",
    "culprits": "tell you where I am likeliest to fail",
    "dwelling": "tell you where I spend most of my time",
    "itinerary/places": "tell you which places I will pass",
    "itinerary/near": "tell you how near my route comes to danger",
    "itinerary/other": "tell you whether there is another way",
    "slack": "tell you how many moves I have to spare",
    "differences": "tell you where the best policy differs from mine",
    "quoted": "tell you what those figures stand for",
    "counted_in": "tell you what that figure counts in",
    "review/drop": "tell you why my chance fell",
    "review/rise": "tell you why my chance rose",
    "review/odds": "tell you how likely this run was",
    "review/failed": "tell you whether I failed",
    "review/places": "tell you where I have been",
    "tie": "tell you whether chance decided that",
    "worst_case": "tell you the worst that one move can bring",
    "critical": "tell you which choice matters most",
    "tries": "tell you how often I have tried each move",
    "use": "tell you what that move does",
    "policy_map": "tell you my first choice in every place",
    "dangers/brink": "tell you where one move can be fatal",
    "layout/where_walls": "tell you where the walls are",
    "exits": "tell you where my moves lead",
    "outcomes": "tell you how one move can turn out",
    "choice": "tell you how likely I am to pick each move",
    "value": "tell you the value that I have learned",
    "lengths": "tell you how the number of moves varies",
    "lengths/needed": "tell you how many moves that chance needs",
    "safer": "tell you whether there is a safer way",
    "progress": "tell you how far I have got",
    "progress/stuck": "tell you whether I am stuck",
    "layout": "describe my world",
    "layout/walls": "tell you what a wall does to a move",
    "layout/limit": "tell you my move limit",
    "layout/start": "tell you where I start",
    "dangers": "tell you where the danger lies",
    "own_choice": "tell you what I would have picked myself",
    "detour": "tell you why it takes so many moves",
    "record/moves": "tell you how long a usual run takes",
    "review/worst": "tell you my worst move",
    "review/best": "tell you my best move",
    "review/decisive": "tell you which move mattered most",
    "review/effect": "tell you what that move did to my chance",
    "review/progress": "compare my chance now with my chance at the start",
    "review/course": "tell you my chance move by move",
    "review/lowest": "tell you when my chance was lowest",
    "review/highest": "tell you when my chance was highest",
    "review/luck": "tell you how much was down to luck",
    "review/near": "tell you how near I came to failing",
    "review/reward": "tell you my reward in this run",
    "review/path": "tell you the way that I came",
    "review/count": "count my moves",
    "review/tally": "count my slips and random moves",
    "review/orders": "tell you what your orders did to my chance",
    "review/randoms": "tell you which moves were random",
    "review/slips": "tell you when I slipped",
    "review/mistakes": "tell you which moves were mistakes",
    "review/repeats": "tell you where I have been more than once",
    "review/shortest": "tell you whether there was a shorter way",
    "chance": "tell you my chance of success",
    "risk": "tell you what could go wrong",
    "duration": "tell you how long it will take",
    "shortest": "tell you the shortest way",
    "plan": "tell you my plan",
    "options": "tell you the figure for each move",
    "compare": "compare two moves",
    "places": "tell you my best or worst place",
    "shortfall": "tell you why my chance is not higher",
    "source": "tell you how sure I am",
    "goal": "tell you my goal",
    "whereabouts": "tell you where my goal is",
    "where": "tell you where I am",
    "locate": "tell you where that is",
    "check": "tell you whether that is so now",
    "history": "tell you what I did",
    "ending": "tell you how this run has turned out",
    "review": "look back over this run",
    "outcome": "tell you why my move turned out as it did",
    "abilities": "tell you what I can do",
    "record": "tell you how often I succeed",
    "optimal": "tell you whether I could do better",
    "exploring": "tell you why I make random moves",
    "slipping": "tell you how often I slip",
    "training": "tell you how I learned",
    "define": "tell you what that means",
    "why": "explain my move",
    "why_not": "explain why I did not do something else",
    "would_change": "tell you what would change my choice",
    "habit": "tell you when I make that move",
    "command": "make a move",
    "step": "make my next move",
    "reset": "start again",
    "stop": "stop",
    "style": "change how I answer",
    "more": "tell you more",
    "repeat": "say that again",
    "simpler": "say that more simply",
}
_MANNERS = {
    "technical": "in Q-values",
    "human": "in chances of success",
    "expert": "for an expert",
    "lay": "in everyday terms",
    "verified": "with verified chances",
    "memory": "with chances estimated from memory",
    "learning": "with the chances that I learned in training",
    "introspection": "with chances estimated by introspection",
    "goal": "with reasons drawn from my goal",
    "state": "with reasons drawn from what I see",
    "mixed": "with reasons drawn from both my goal and what I see",
}


@wording.register
def remark(facts: Remark, say: Phrases) -> str:
    episode = facts.episode
    hint = f"{say.go_on}, and then ask me why"
    if episode.moves:
        hint = "ask me why I did that, or what my chances are"
    if episode.ending:
        hint = f"ask me why I did that, or {say.again}"
    made = f"I have made only {counted(len(episode.moves), 'move')} in this run"
    return sentences(
        *{
            "greeting": (f"hello, I am a robot whose goal is {say.words.goal}", hint),
            "thanks": ("you are welcome", "ask me anything else about what I do"),
            "goodbye": ("goodbye, and thank you for your questions",),
            "praise": ("thank you", hint),
            "criticism": ("I am sorry to disappoint you, but I can explain myself", hint),
            "identity": (
                "I am a computer program with no name or feelings, and my one goal is "
                + say.words.goal,
                hint,
            ),
            "undo": ("I cannot take a move back", f"ask me why I made it, or {say.again}"),
            "obeying": (
                "I take no orders, because I drive myself"
                if say.settings.live
                else "I make any move that I am told to, even one that I know is bad",
                "ask me what would happen first, and I will tell you the risk",
            ),
            "earlier_run": (
                "I can only look back over this run, not an earlier one",
                "ask me how often I succeed, or how this run has gone",
            ),
            "beyond": (
                "I do not know: that is beyond what I can work out",
                "I can tell you about my moves, my chances and where things are",
            ),
            "limits": (
                f"I have only one task, {say.words.goal}, and I do not learn as I go",
                "I do not relearn if my world changes, and I remember no earlier run",
            ),
            "pick": (facts.word,),
            "markov": (
                "how I got here makes no difference",
                "my choice depends only on where I am, and my chance on that and on the moves "
                "that I have left",
            ),
            "real": (
                "I know nothing beyond my one task, so I cannot speak of people or of real use",
                "ask me how often I succeed at it",
            ),
            "off_topic": ("I can only talk about my task and my moves", hint),
            "unclear": ("I did not understand that", hint),
            "blank": ("I did not get any words", hint),
            "slash": ('I take plain words, with no "/" in front', hint),
            "too_long": (f"that is over {LONGEST_TEXT:,} characters", "please ask in fewer words"),
            "lacking": (f'"{facts.word}" is not one of my moves', f"I can {moves_of(say)}"),
            "which_move": ("which move do you mean?", f"I can {moves_of(say)}"),
            "unmoved": ("I have not moved yet", hint),
            "too_far_back": (made, "I can tell you about any of them")
            if episode.moves
            else ("I have not moved yet", hint),
            "switch": (
                "I cannot change my world when asked",
                None
                if say.settings.live
                else "choose another from the page's menu, or start me with that scenario's name",
            ),
            "in_short": (f"I am a robot whose goal is {say.words.goal}", hint),
            "no_rules": (
                "I am keeping still, but I cannot keep a rule like that from one order to the next",
                "say it together with an order, or ask what would happen if I never made that move",
            ),
            "staying": (standing(episode, say), "I am staying as I am"),
            "cannot_go_on": (standing(episode, say, counting=True), say.again),
            "over": (standing(episode, say, counting=True), say.again),
            "stopped": ("I am keeping still", "I move only when you tell me to"),
            "declined": (
                "all right, I will leave it",
                "tell me in other words what you would like",
            ),
            "nearer": ("my chance rises when I get past a risk, and not just as I come nearer",),
            "never_fell": ("my chance has not fallen on any move of this run",),
            "never_rose": ("my chance has not risen on any move of this run",),
            "apology": ("there is no harm done: I feel nothing, and can always try again", hint),
            "misread": (
                "I am sorry that I misunderstood you",
                "please say it again in other words, one thing at a time",
            ),
            "comment": ("all right", hint),
            "noted": ("all right", hint),
            "exhausted": ("that is all I know about it", "ask me something else"),
            "no_q": (NO_Q, "I will keep to chances of success that I can measure"),
        }[facts.about]
    )


@wording.register
def offer(facts: Offer, say: Phrases) -> str:
    readings = [_reading(question, say) for question in facts.readings]
    if len(readings) == 1:
        return sentences(f"shall I {readings[0]}?", 'say "yes" or "no"')
    return sentences(f"shall I {', or '.join(readings)}?", 'say "the first" or "the second"')


def topic_of(request: Request) -> str:
    """What follows "shall I"."""
    return _TOPICS.get(f"{request.kind}/{request.detail}") or _TOPICS.get(request.kind, "leave it")


def _reading(request: Request, say: Phrases) -> str:
    named = request.foil if request.kind == "why_not" else request.moves
    if request.kind == "step" and request.until:
        going = "go to" if request.detail == "steered" else "carry on until"
        return f'{going} "{request.until.words}"'
    if request.kind == "step" and request.detail == "to_end":
        return "carry on to the end of this run"
    if request.kind == "step" and request.detail == "piece":
        return f"carry on until I have done {counted(request.count or 1, 'more piece')} of my task"
    if request.kind == "step" and (request.count or 1) > 1:
        return f"make my next {counted(request.count or 1, 'move')}"
    if request.kind == "reset" and request.at and request.at.states:
        return f"start again {say.starting(request.at.states[0])}"
    topic = topic_of(request)
    if not named:
        return topic
    do, did = (say.chain(named, form) for form in ("do", "did"))
    return {
        "why": f"explain the reason for {say.chain(named[:1], 'doing')}",
        "why_not": f"explain why I would not {do}",
        "chance": f"tell you what would happen if I {did}",
        "habit": f"tell you when I {do}",
        "history": f"tell you whether I {did}",
        "command": f"keep {say.chain(named, 'doing')}" if request.manner or request.until else do,
    }.get(request.kind, topic)


def manner(wanted: Preferences) -> str:
    choices = (wanted.style, wanted.audience, wanted.estimator, wanted.reasons)
    return listed([_MANNERS[choice] for choice in choices if choice])
