"""How often a line in a conversation gets the right reply, and how often a confident wrong one.

    ./run bench conversations [FILE]... [--errors]

tests/dialogues.py describes the cases. The default is the held-out split.
"""

import argparse
import asyncio
from collections import Counter, defaultdict
from pathlib import Path

from actions.settings import Settings
from bot.host.assistant import Assistant
from bot.shell.progress import showing_progress
from policies.core.chance import wilson
from tests.dialogues import DIALOGUES, SEED, cases_in, play

HELD_OUT = DIALOGUES / "test.jsonl"
_VERDICTS = ("right", "missed", "wrong")


async def _report(path: Path, parser: Assistant, errors: bool) -> None:
    families: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases_in(path):
        assistant = Assistant(parser.agent, Settings(case.scenario, SEED, case.start))
        reply, verdict = await play(case, assistant)
        families[case.family][verdict] += 1
        if errors and verdict != "right":
            print(f"{verdict}: {case.setup} {case.ask!r}\n    {reply.text}")
    total = sum(families.values(), Counter[str]())
    print(path.name)
    for name, tally in families.items():
        print(f"  {name:14}", *(f"{tally[verdict]:3} {verdict}" for verdict in _VERDICTS))
    for verdict in _VERDICTS:
        count, cases = total[verdict], total.total()
        low, high = wilson(count, cases)
        print(f"  {verdict}: {count} of {cases}, {count / cases:.1%} ({low:.1%} to {high:.1%})")


def main() -> None:
    options = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    options.add_argument("files", nargs="*", type=Path, default=[HELD_OUT])
    options.add_argument("--errors", action="store_true", help="list the cases that fail")
    asked = options.parse_args()
    if asked.errors and HELD_OUT in map(Path.resolve, asked.files):
        options.error("A test split whose errors are studied is spent. Use dev.jsonl.")
    with showing_progress() as progress:
        parser = Assistant.load_parser(Settings(), progress=progress)
    for path in asked.files:
        asyncio.run(_report(path, parser, asked.errors))


if __name__ == "__main__":
    main()
