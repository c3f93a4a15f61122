"""How often the trained Rasa model reads a sentence right.

    ./run bench understanding [FILE]... [--errors]

A .jsonl file has `text`, `kind` and optionally `scenario`, `action` and `foil` on each line. Any
other file has one off-topic request on each line. The default is the held-out splits.
"""

import argparse
import asyncio
import statistics
import sys
import time
from pathlib import Path

from scipy.stats import binomtest

from actions.settings import Settings
from bot.host.assistant import Assistant
from bot.shell.progress import showing_progress
from policies.errors import UserError
from tests.sentences import SENTENCES, Sentence, sentences_in, shares

HELD_OUT = [SENTENCES / "test.jsonl", SENTENCES / "still.jsonl"]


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
