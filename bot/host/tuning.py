"""`./run tune`: fine-tunes the encoder on all of the examples, and rewrites its checkpoint."""

import sys
import time

from bot.host import internals  # noqa: F401 (it quietens Rasa)

# isort: split
from rasa.shared.nlu.training_data.loading import load_data

from bot.nlu.components import examples_in, lexicon_of_examples
from bot.nlu.encoder import load_encoder
from bot.nlu.inputs import CHECKPOINT, EXAMPLES
from bot.nlu.progress import reporting
from bot.nlu.teaching import teach
from policies.folders import replacing


def main() -> None:
    began, shown = time.monotonic(), set[str]()

    def report(task: str, done: float | None) -> None:
        if (line := task if done is None else f"{task}: {done:.0%}") not in shown:
            shown.add(line)
            print(f"{line} ({(time.monotonic() - began) / 60:.1f} min)", file=sys.stderr)

    report("Reading the examples", None)
    token = reporting.set(report)
    try:
        examples = examples_in(load_data(str(EXAMPLES)))
        reader = teach(examples, None, lexicon_of_examples, load_encoder())
    finally:
        reporting.reset(token)
    with replacing(CHECKPOINT) as partial:
        reader.checkpoint.save(partial)
    report(f"Wrote {CHECKPOINT}", None)


if __name__ == "__main__":
    main()
