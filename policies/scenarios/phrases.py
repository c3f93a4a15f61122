"""A scenario's vocabulary: its world's default phrases, with the file's own laid over them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from policies.core.episode import Action, State
from policies.errors import unknown
from policies.files.yaml import Node
from policies.scenarios.verbs import verb, verb_for, words_of
from policies.scenarios.vocabulary import Verb, Vocabulary

KEYS = ("goal", "task", "actions", "endings", "place", "states", "features")

_FORMS = ("do", "did", "doing")
_SYNONYMS = {
    "north": ("up", "upward", "upwards", "northward", "northwards"),
    "south": ("down", "downward", "downwards", "southward", "southwards"),
    "east": ("right", "rightward", "rightwards", "eastward", "eastwards"),
    "west": ("left", "leftward", "leftwards", "westward", "westwards"),
    "up": ("upward", "upwards"),
    "down": ("downward", "downwards"),
    "left": ("leftward", "leftwards"),
    "right": ("rightward", "rightwards"),
    "straight": ("forward", "forwards", "ahead", "straight ahead", "straight on"),
    "forward": ("forwards", "straight", "ahead", "straight ahead", "straight on"),
    "back": ("backward", "backwards", "reverse"),
    "stay": ("wait", "remain", "stay put", "stand still", "do nothing"),
    "wait": ("stay", "remain", "stay put", "stand still", "do nothing"),
    "noop": ("stay", "wait", "do nothing"),
    "grab": ("pick up", "grasp"),
    "pickup": ("pick up", "collect"),
    "drop": ("put down", "release", "let go"),
    "dropoff": ("drop off", "drop", "let out"),
}
_ON_A_GRID = {"up": "north", "down": "south", "left": "west", "right": "east"}


def plain_vocabulary(actions: Sequence[Action]) -> Vocabulary:
    """The best that can be said from the actions' names alone."""
    spoken = {action: words_of(action).casefold() for action in actions}
    on_a_grid = set(_ON_A_GRID) <= set(spoken.values())

    def synonyms(words: str) -> tuple[str, ...]:
        compass = _ON_A_GRID.get(words) if on_a_grid else None
        return (words, *((compass, *_SYNONYMS[compass]) if compass else _SYNONYMS.get(words, ())))

    return Vocabulary(
        goal="reaching the goal",
        actions={action: verb_for(action) for action in actions},
        synonyms=_unambiguous({action: synonyms(spoken[action]) for action in actions}, {}),
        success=verb("succeed"),
        failure=verb("fail"),
    )


def action_names(section: Node) -> tuple[Action, ...]:
    """The names in an `actions` section, which is a list of them or gives each its words."""
    names = tuple(section.mapping()) if section.is_mapping else _listed(section)
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise section.error(f"The action {name!r} is given twice. Give each its own name.")
    return names


def read_vocabulary(
    file: Mapping[str, Node], defaults: Vocabulary, states: Callable[[], Collection[State] | None]
) -> Vocabulary:
    """`states` lists the world's states, or gives None. It is called only if the file names any."""
    verbs, synonyms = _read_actions(file.get("actions"), defaults)
    endings = file["endings"].fields(optional=("success", "failure")) if "endings" in file else {}
    features = {name: dict(clauses) for name, clauses in defaults.features.items()}
    for name, section in (file["features"].mapping() if "features" in file else {}).items():
        for value, clause in section.mapping().items():
            features.setdefault(name, {})[value] = "" if clause.is_empty else clause.text()
    places = file["states"].mapping() if "states" in file else {}
    known = states() if places else None
    for state, place in places.items():
        if known is not None and state not in known:
            raise place.error(unknown("state", state, known))
    phrases = {state: place.text() for state, place in places.items()}
    return replace(
        defaults,
        goal=file["goal"].text() if "goal" in file else defaults.goal,
        task=file["task"].text() if "task" in file else defaults.task,
        actions=verbs,
        synonyms=synonyms,
        success=_read_verb(endings.get("success"), defaults.success),
        failure=_read_verb(endings.get("failure"), defaults.failure),
        places={**defaults.places, **phrases} if phrases else defaults.places,
        place=file["place"].text() if "place" in file else defaults.place,
        features={
            name: {value: clause for value, clause in clauses.items() if clause}
            for name, clauses in features.items()
        },
    )


def _listed(section: Node) -> tuple[str, ...]:
    return tuple(item.text() for item in section.items())


def _read_actions(
    section: Node | None, defaults: Vocabulary
) -> tuple[dict[Action, Verb], dict[Action, tuple[str, ...]]]:
    verbs = dict(defaults.actions)
    given: dict[Action, tuple[str, ...]] = {}
    if section is None:
        return verbs, dict(defaults.synonyms)
    for name in action_names(section):
        if name not in verbs:
            raise section.error(unknown("action", name, verbs))
    meaning = {action.casefold(): action for action in verbs}
    for name, entry in (section.mapping() if section.is_mapping else {}).items():
        words = entry.fields(optional=(*_FORMS, "synonyms")) if entry.is_mapping else {}
        if entry.is_list or "synonyms" in words:
            given[name] = _listed(words.get("synonyms", entry))
        if not entry.is_list:
            verbs[name] = _read_verb(entry, verbs[name], also=("synonyms",))
        for synonym in given.get(name, ()):
            if (other := meaning.setdefault(synonym.casefold(), name)) != name:
                raise entry.error(f"{synonym!r} already means {other!r}. Use it for one action.")
    return verbs, _unambiguous(defaults.synonyms, given)


def _read_verb(entry: Node | None, default: Verb, also: Sequence[str] = ()) -> Verb:
    """A phrase, whose other forms follow from it, or any of the forms spelled out."""
    if entry is None or entry.is_empty:
        return default
    if entry.is_text:
        return verb(entry.text())
    fields = entry.fields(optional=(*_FORMS, *also))
    forms = {form: fields[form].text() for form in _FORMS if form in fields}
    return replace(verb(forms["do"]) if "do" in forms else default, **forms)


def _unambiguous(
    defaults: Mapping[Action, Sequence[str]], given: Mapping[Action, Sequence[str]]
) -> dict[Action, tuple[str, ...]]:
    """Each word goes to one action: its namesake, else the file's choice, else the first."""
    taken = {action.casefold() for action in defaults}
    synonyms: dict[Action, tuple[str, ...]] = dict.fromkeys(defaults, ())
    for action, words in (*given.items(), *defaults.items()):
        for word in words:
            if word.casefold() not in taken:
                taken.add(word.casefold())
                synonyms[action] += (word,)
    return synonyms
