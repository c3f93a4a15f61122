"""Everything that training the language model reads, and one fingerprint of it."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from actions import language
from policies.folders import DATA
from policies.scenarios.loader import load_scenario, shipped

BOT = Path(__file__).resolve().parents[1]
CONFIG, DOMAIN = BOT / "config.yml", BOT / "domain"
EXAMPLES = DATA / "nlu"
TRAINING_DATA = (EXAMPLES, DATA / "rules.yml")
GRAMMAR, CHECKPOINT = DATA / "grammar.txt", DATA / "checkpoint.npz"
ANY_ROOMS = DATA / "any_rooms.yml"
_LANGUAGE = [Path(language.__file__).with_name(name) for name in ("inflection.py", "numerals.py")]
# The encoder's revision is written in bot/nlu.
_CODE = (BOT / "nlu", *_LANGUAGE, DATA / "vocabulary" / "verbs.yml")


def fingerprint() -> str:
    """A digest that differs whenever training would give another model.

    The scenarios count by the words that they load with, wherever those are written. So a new
    synonym retrains the model, and an edit to a floor plan does not.
    """
    digest = hashlib.sha256((version("rasa") + version("lemminflect")).encode())
    for name in shipped():
        words = language.vocabulary_of(load_scenario(name))
        moves = dict(words.actions), dict(words.synonyms)
        digest.update(repr((name, words.goal, words.failure, moves, words.named_places)).encode())
    for source in (CONFIG, DOMAIN, *TRAINING_DATA, GRAMMAR, CHECKPOINT, ANY_ROOMS, *_CODE):
        for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]
