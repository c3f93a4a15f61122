"""Sentences about how the robot works: how it learned, and what its terms mean."""

from actions.facts import Definition, TrainingInfo
from actions.question import Term
from actions.wording.forecasts import exploring
from actions.wording.grammar import counted, listed, sentences
from actions.wording.phrases import Phrases, wording

_ALGORITHMS = {"sarsa": "SARSA", "q-learning": "Q-learning"}
_SETTINGS = {
    "gamma": "a discount factor of",
    "alpha": "a learning rate of at most",
    "epsilon": "an epsilon of",
    "temperature": "a softmax temperature of",
}
_MEANINGS: dict[Term, tuple[str, ...]] = {
    "q_value": (
        "a Q-value is the reward that an agent has learned to expect after a move, with later "
        "rewards counting for less",
        "a higher one is better, but it is not a probability",
    ),
    "estimator": (
        "an estimator is a way to put a figure on my chance of success",
        "the verified one works it out or plays it out; memory, learning and introspection are "
        "estimates from what I went through",
    ),
    "verified": (
        "a verified chance is worked out from the rules of my world, or measured by playing on "
        "from the same moment many times",
        "it counts in how I really behave, and the moves that I have left",
    ),
    "memory": (
        "the memory estimator counts how often I went on to succeed after the same move in the "
        "same situation",
        "it says little about a move that I seldom tried",
    ),
    "learning": (
        "the learning estimator nudges a move's chance towards what came next, each time I try it",
        "it is a running estimate, not a count",
    ),
    "introspection": (
        "the introspection estimator turns a Q-value into a chance by a formula: one, plus half of "
        "the base-ten logarithm of the Q-value as a share of the reward for success",
        "it needs no record of results, and nothing checks it against them",
    ),
    "reinforcement": (
        "reinforcement learning is learning by trial and error",
        "an agent tries moves, is rewarded or penalised for how they turn out, and comes to prefer "
        "those that pay",
    ),
    "sarsa": (
        "SARSA is a way to learn by trial and error: after each move, an agent nudges that move's "
        "score towards the reward that it got, plus the score of the move that it really made next",
        "so it learns to allow for its own random moves",
    ),
    "q_learning": (
        "Q-learning is a way to learn by trial and error: after each move, an agent nudges that "
        "move's score towards the reward that it got, plus the best score open to it next",
        "unlike SARSA, it does not allow for its own random moves",
    ),
    "discount": (
        "the discount factor says how much less a reward counts for each move that an agent must "
        "wait for it",
        "below 1, it makes the agent prefer to succeed sooner",
    ),
    "learning_rate": (
        "the learning rate says how far one try changes an agent's score for a move",
        "a high one learns quickly, but is easily swayed by luck",
    ),
    "temperature": (
        "with softmax, a learning agent draws each move by lot, and a better score gets more lots",
        "the higher the temperature, the more even the draw",
    ),
    "average": (
        "each run takes a whole number of moves, but some take more than others",
        "a figure with a fraction is the average over many runs",
    ),
    "episode": (
        "an episode, or run, is one attempt at my task",
        "it ends when I succeed, fail or run out of moves",
    ),
    "reward": (
        "a reward is a score that my world gives for a move, and a penalty is a negative one",
        "learning makes an agent prefer the moves that lead to more of it",
    ),
    "policy": (
        "my policy is my rule for which move to make in each situation",
        "ask me when I make some move, and I will sum up that part of it",
    ),
    "state": (
        "a state is the situation that I am in, as far as my task goes",
        "ask me where I am, and I will describe it",
    ),
    "coordinates": (
        "the two numbers name a cell: its column from the left, then its row from the top",
        "both count from 0",
    ),
}
_WORKINGS = {
    "method": (
        "I follow a policy, which is a fixed rule that gives my move in each situation, and I pick "
        "at random among moves that it ranks alike",
        "there is no more understanding in it than that, and my chances are worked out only when "
        "you ask",
    ),
    "estimators": (
        "the verified figure is the one to trust, since it is worked out or played out from this "
        "very moment",
        "memory, learning and introspection can differ from it because they are estimates from "
        "what I went through before, and ignore how many moves I have left",
    ),
    "values": (
        "a verified chance is no Q-value: it is the share of runs that would succeed",
        "rewards and the discount factor shaped which moves I prefer, but play no other part in "
        "it; only the introspection estimator is made from Q-values",
    ),
}


@wording.register
def definition(facts: Definition, say: Phrases) -> str:
    if facts.term == "probability":
        return sentences(
            f"my probability of {say.words.goal} is the share of runs in which I would manage it, "
            "if I played on from the same moment again and again",
            "for a move, it means that I make that move first, and then carry on as usual",
        )
    if facts.term == "exploring":
        return sentences(
            "to explore is to pick a move at random instead of my first choice, which is how an "
            "agent finds better ways while it learns",
            exploring(facts.explore, say) or "I add no such random moves here",
        )
    if facts.term == "slip":
        meaning = "a slip is when I choose one move, and it turns out as another would have"
        if not facts.slip:  # Its world may still have slips of its own.
            return sentences(meaning, "when I notice one, I say so")
        say.stated["slip"] = facts.slip
        return sentences(meaning, f"here I am made to slip on {100 * facts.slip:.3g}% of my moves")
    *first, last = _MEANINGS[facts.term]
    if isinstance(facts.own, str):
        last += f"; I myself learned by {_ALGORITHMS[facts.own]}"
    elif facts.own is not None:
        last += f"; mine was {'at most ' * (facts.term == 'learning_rate')}{facts.own:g}"
    return sentences(*first, last)


@wording.register
def training_info(facts: TrainingInfo, say: Phrases) -> str:
    if facts.settings or facts.rewards:
        ends = {"success": "succeeding", "failure": "failing", None: "any other move"}
        rewards = listed([f"{reward:g} for {ends[ending]}" for ending, reward in facts.rewards])
        settings = listed([f"{_SETTINGS[name]} {value:g}" for name, value in facts.settings])
        return sentences(
            rewards and f"my reward is {rewards}", settings and f"I was trained with {settings}"
        )
    fixed = "I am not learning now, so what happens here does not change how I choose"
    if facts.about == "untold":
        practised = facts.episodes and facts.algorithm in _ALGORITHMS
        runs = f"that it had {counted(facts.episodes or 0, 'practice run')}"
        return sentences(
            "I cannot tell you that: of my training I know at most its method, its settings and "
            + (runs if practised else "how many runs it had"),
            "to see what another training would do, I would have to be trained again",
        )
    if facts.about == "transfer":
        return sentences(
            "I was made for this one world, and would need training again for another",
            "if a place here changed I would go on choosing as I do now, and you can ask me what "
            "would then happen",
        )
    if facts.about == "form":
        return _form(facts)
    if facts.about in _WORKINGS:
        return sentences(*_WORKINGS[facts.about])
    if facts.about == "learning":
        return sentences(fixed, "even a failure teaches me nothing until I am trained again")
    if facts.algorithm is None or facts.episodes is None:
        return sentences("I was made elsewhere and loaded here, so I cannot tell you how I learned")
    if facts.algorithm == "value-iteration":
        planned = "my policy was worked out from the rules of my world, by value iteration"
        return sentences(f"I did not learn by practice: {planned}", fixed)
    practice = counted(facts.episodes, "practice run")
    method = f"a reinforcement-learning method called {_ALGORITHMS[facts.algorithm]}"
    return sentences(f"I learned by trial and error, over {practice}, with {method}", fixed)


def _form(facts: TrainingInfo) -> str:
    if facts.algorithm is None:
        return sentences(
            "I was made elsewhere and loaded here, so I cannot tell you how my policy is built"
        )
    store = "a neural network, which gives" if facts.by_network else "a table, which holds"
    source = (
        "it was worked out from the rules of my world"
        if facts.algorithm == "value-iteration"
        else "I learned it with no model of my world, and use no map to choose"
    )
    return sentences(f"my policy is {store} a score for each move in each situation", source)
