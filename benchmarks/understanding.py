"""How often the trained Rasa model reads a sentence right.

    ./run bench understanding [FILE]... [--errors]

A .jsonl file has `text`, `kind` and optionally `scenario`, `action` and `foil` on each line. Any
other file has one off-topic request on each line. The default is the held-out splits.
"""

import argparse
import asyncio
import json
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from scipy.stats import binomtest

from actions.conversation import Settings
from actions.question import MOVING, Kind, Question
from bot.host.assistant import Assistant
from bot.shell.progress import showing_progress
from policies.errors import UserError, unknown

SENTENCES = Path(__file__).with_name("sentences")
HELD_OUT = [SENTENCES / "test.jsonl", SENTENCES / "still.jsonl"]
_SOCIAL = ("greeting", "thanks", "goodbye")


@dataclass(frozen=True)
class Sentence:
    text: str
    kind: Kind
    scenario: str = "island"
    action: str | None = None
    foil: str | None = None
    topic: str | None = None  # Only tells a greeting from an off-topic request.

    @property
    def off_topic(self) -> bool:
        return self.kind == "out_of_scope" and self.topic not in _SOCIAL

    def is_read_as(self, question: Question) -> bool:
        return (question.kind, question.action, question.foil) == (
            self.kind,
            self.action,
            self.foil,
        )


def sentences_in(path: Path) -> Iterator[Sentence]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise UserError(f"Cannot read {path} as UTF-8 text: {error}.") from error
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        if path.suffix != ".jsonl":
            yield Sentence(line, "out_of_scope")
            continue
        try:
            sentence = Sentence(**json.loads(line))
        except (ValueError, TypeError) as error:
            raise UserError(
                f"Line {number} of {path} is not a JSON object with text and kind: {error}."
            ) from error
        if sentence.kind not in get_args(Kind):
            raise unknown(f"kind (line {number} of {path})", sentence.kind, get_args(Kind))
        yield sentence


def shares(results: Sequence[tuple[Sentence, Question]]) -> dict[str, list[bool]]:
    """For each figure, whether each sentence that it is about counts towards it."""
    on_topic = [(s, q) for s, q in results if not s.off_topic]
    return {
        "kind, action and foil right": [s.is_read_as(q) for s, q in results],
        "  without the off-topic": [s.is_read_as(q) for s, q in on_topic],
        "  why, why_not and what_if": [
            s.is_read_as(q) for s, q in results if s.kind in ("why", "why_not", "what_if")
        ],
        "  or among the readings offered": [
            any(map(s.is_read_as, (q, *q.alternatives))) for s, q in results
        ],
        "off-topic declined": [q.kind == "out_of_scope" for s, q in results if s.off_topic],
        "moved unasked": [q.kind in MOVING for s, q in results if s.kind not in MOVING],
        "asked which was meant": [bool(q.alternatives) for _, q in results],
    }


def _report(path: Path, sentences: list[Sentence], parser: Assistant, errors: bool) -> None:
    results, seconds = [], []

    async def parse_all() -> None:
        for sentence in sentences:
            assistant = Assistant(parser.agent, Settings(sentence.scenario))
            began = time.perf_counter()
            results.append((sentence, await assistant.parse(sentence.text)))
            seconds.append(time.perf_counter() - began)

    asyncio.run(parse_all())
    print(f"{path.name}: median parse {statistics.median(seconds) * 1000:.1f} ms")
    for name, counted in shares(results).items():
        if counted:
            hits, total = sum(counted), len(counted)
            low, high = binomtest(hits, total).proportion_ci(method="wilson")
            print(
                f"  {name:<32}{hits:>5} of {total:<5}{hits / total:7.1%}  ({low:.1%} to {high:.1%})"
            )
    for sentence, read in results if errors else ():
        if not sentence.is_read_as(read):
            print(f"  {sentence} was read as {read.kind}, {read.action}, {read.foil}")


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    options.add_argument("files", nargs="*", type=Path, default=HELD_OUT)
    options.add_argument("--errors", action="store_true", help="list the misread sentences")
    asked = options.parse_args()
    try:
        files = {path: list(sentences_in(path)) for path in asked.files}
        for path, sentences in files.items():
            if not sentences:
                raise UserError(f"{path} has no sentences.")
            if asked.errors and path.resolve() in map(Path.resolve, HELD_OUT):
                raise UserError("A test split whose errors are studied is spent. Use dev.jsonl.")
        with showing_progress() as progress:
            parser = Assistant.load_parser(Settings(), progress=progress)
        for path, sentences in files.items():
            _report(path, sentences, parser, asked.errors)
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
