"""Our turn and our time to a first answer, beside a stock Rasa bot's on the same data.

Both answer over Rasa's REST channel on loopback, with the same custom actions. The stock bot has
Rasa's default pipeline and policies, and a separate action server. It is trained for fewer epochs
than the default, which changes neither the size of its networks nor the time that they take.
"""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import distribution
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import requests
from ruamel.yaml import YAML

from benchmarks._serving import serving, verdict
from bot.host.model import trained_model
from bot.nlu.inputs import BOT, DOMAIN, TRAINING_DATA
from bot.shell.progress import showing_progress
from policies.assembly import load_robot
from policies.folders import DATA
from tests.serving import WEBHOOK
from tests.support import free_port

TARGET = 0.2
STARTS, CONVERSATIONS, EPOCHS = 2, 15, 1
# Conversations are short, since the stock bot slows as one grows.
LINES = (
    "go on",
    "why did you do that?",
    "why you did not move to the east?",
    "what would happen if you went north from here?",
    "how sure are you about that number?",
    "what could go wrong?",
    "please carry on",
    "I thought that you would go west, so how come you didn't?",
    "what is your plan?",
    "can you make tea?",
)
RASA = str(Path(sys.executable).with_name("rasa"))
ENVIRONMENT = {**os.environ, "RASA_TELEMETRY_ENABLED": "false", "SANIC_HOST": "127.0.0.1"}
CLIENT = requests.Session()  # Keeps its connections, as a browser does.
CLIENT.trust_env = False  # Looking for a proxy on each request would be timed too.


def train_stock(folder: Path) -> None:
    yaml = YAML(typ="safe")
    default = "rasa/engine/recipes/config_files/default_config.yml"
    config = yaml.load(Path(str(distribution("rasa").locate_file(default))))
    config["assistant_id"] = "stock"
    for part in (*config["pipeline"], *config["policies"]):
        if "epochs" in part:
            part["epochs"] = EPOCHS
    yaml.dump(config, folder / "config.yml")
    yaml.dump({"version": "3.1", "stories": stories(yaml)}, folder / "stories.yml")
    command = [RASA, "train", "-c", "config.yml", "-d", str(DOMAIN), "--data", "stories.yml"]
    command += map(str, TRAINING_DATA)
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)


def stories(yaml: YAML) -> list[dict[str, Any]]:
    """Our rules, strung together. TED is not trained without stories."""
    turns = [
        (intent, rule["steps"][1])
        for rule in yaml.load(DATA / "rules.yml")["rules"]
        for intent in rule["steps"][0].get("or", ())
    ]
    chosen = (Random(number).sample(turns, 4) for number in range(20))
    return [
        {"story": f"visit {number}", "steps": [dict(step) for turn in visit for step in turn]}
        for number, visit in enumerate(chosen)
    ]


@contextmanager
def stock(folder: Path) -> Iterator[str]:
    port, actions = free_port(), free_port()
    endpoints = folder / "endpoints.yml"
    endpoints.write_text(f"action_endpoint:\n  url: http://127.0.0.1:{actions}/webhook\n")
    bot = ["-m", folder / "models", "-i", "127.0.0.1", "-p", port, "--endpoints", endpoints]
    with ExitStack() as running:
        for options in (["actions", "-p", actions], bot):
            process = subprocess.Popen(
                [RASA, "run", *map(str, options)],
                cwd=BOT.parent,
                env=ENVIRONMENT,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            running.callback(process.wait)
            running.callback(process.kill)
        yield f"http://127.0.0.1:{port}"


def answered(url: str, sender: str, line: str) -> bool:
    answer = CLIENT.post(url + WEBHOOK, json={"sender": sender, "message": line}, timeout=300)
    return answer.ok and bool(answer.json())


def await_answer(url: str) -> None:
    deadline = time.monotonic() + 600
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if answered(url, "first", "what are your chances?"):
                return
        time.sleep(0.1)
    raise TimeoutError(f"{url} gave no answer.")


def turns(url: str, sender: str) -> Iterator[float]:
    for line in LINES:
        began = time.perf_counter()
        if answered(url, sender, line):
            yield time.perf_counter() - began


def main() -> None:
    firsts: dict[str, list[float]] = {"robowhy": [], "stock": []}
    times: dict[str, list[float]] = {"robowhy": [], "stock": []}
    with TemporaryDirectory() as scratch, showing_progress() as progress:
        trained_model(progress)
        load_robot("island", progress=progress)
        progress("Training the stock bot", None)
        train_stock(Path(scratch))
        for start in range(STARTS):
            progress("Starting both and talking to them", start / STARTS)
            with ExitStack() as running:
                urls = {}
                for name in firsts:
                    began = time.perf_counter()
                    if name == "stock":
                        urls[name] = running.enter_context(stock(Path(scratch)))
                    else:
                        urls[name] = running.enter_context(serving()).url
                    await_answer(urls[name])
                    firsts[name].append(time.perf_counter() - began)
                for visitor in range(CONVERSATIONS):
                    for name, url in urls.items():
                        times[name] += turns(url, f"visitor {visitor}")

    ratios = []
    for what, samples, unit, scale in (
        ("turn", times, "ms", 1000),
        ("first answer", firsts, "s", 1),
    ):
        ours, theirs = (scale * statistics.median(samples[name]) for name in ("robowhy", "stock"))
        ratios.append(ours / theirs)
        counts = " and ".join(str(len(taken)) for taken in samples.values())
        print(
            f"Median {what}: robowhy {ours:.1f} {unit}, stock {theirs:.1f} {unit}, "
            f"ratio {ours / theirs:.2f} (of {counts})"
        )
    verdict(max(ratios) <= TARGET, f"both ratios at most {TARGET}")


if __name__ == "__main__":
    main()
