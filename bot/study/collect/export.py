"""A study as tables: a row for each rating, or for each participant."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timezone
from typing import Any

from bot.study.collect.store import Participant
from bot.study.collect.survey import checks_failed, page_name
from bot.study.design.frozen import Design
from bot.web.export import inert

Row = dict[str, Any]
Table = tuple[list[str], list[Row]]  # The columns, and the rows.

CORE = ["participant", "expertise", "seconds", "situation", "style", "form", "rating"]
_MORE = ["finished", "position", "page_seconds", "professional", "age", "gender"]
_STIMULUS = ["staged_from", "explanation"]
_PREDICTION = ["prediction", "prediction_correct", "prediction_chance"]
_PEOPLE = ["participant", "code", "started", "seconds", "finished", "ratings"]
_RECRUIT = ["platform", "worker", "assignment", "task"]
CHECKS_FAILED = "checks_failed"


def ratings_table(design: Design, participants: Sequence[Participant]) -> Table:
    """The tidy table. It holds no worker id or completion code, so it can be shared."""
    columns = CORE + _MORE + _attention(design)
    for scale in design.scales:
        columns += [f"scale_{scale.name}", *scale.columns()]
    if any(stimulus.prediction for stimulus in design.stimuli.values()):
        columns += _PREDICTION
    rows = [row for participant in participants for row in _ratings(design, participant)]
    return [*columns, *_STIMULUS, "presented"], rows


def participants_table(design: Design, participants: Sequence[Participant]) -> Table:
    """What is needed to approve and pay people."""
    rows = [
        {
            **_progress(design, participant),
            "code": participant.code,
            "started": datetime.fromtimestamp(int(participant.started), timezone.utc).isoformat(),
            "ratings": sum("rating" in answer.fields for answer in participant.answers.values()),
            **{key: getattr(participant.recruit, key, None) for key in _RECRUIT},
        }
        for participant in participants
    ]
    return [*_PEOPLE, *_RECRUIT, *_attention(design)], rows


def as_csv(table: Table) -> str:
    columns, rows = table
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([inert(row.get(column)) for column in columns] for row in rows)
    return text.getvalue()


def _attention(design: Design) -> list[str]:
    return [CHECKS_FAILED] if design.attention else []


def _progress(design: Design, participant: Participant) -> Row:
    given = {k: v for answer in participant.answers.values() for k, v in answer.fields.items()}
    latest = max([participant.started, *(a.answered for a in participant.answers.values())])
    return {
        "participant": participant.name,
        # Rounded down, so that nobody is lifted over the time below which people are excluded.
        "seconds": int(latest - participant.started),
        "finished": "yes" if participant.finished else "no",
        CHECKS_FAILED: checks_failed(design, given),
    }


def _ratings(design: Design, participant: Participant) -> Iterator[Row]:
    answers = participant.answers

    def fields(page: str) -> Mapping[str, Any]:
        return answers[page].fields if page in answers else {}

    times = [participant.started, *(answer.answered for answer in answers.values())]
    shown = dict(zip(answers, times, strict=False))  # A page shows when the last is answered.
    person = {**_progress(design, participant), **fields("background"), **fields("scales")}
    for position, trial in enumerate(participant.trials, 1):
        page = page_name("rate", trial.situation)
        if page not in answers:
            continue
        stimulus = design.stimuli[trial.situation]
        row = {
            "presented": "page",  # Unless the page's own fields say otherwise.
            **person,
            **fields("about"),
            **fields(page),
            **fields(page_name("predict", trial.situation)),
            "situation": trial.situation,
            "style": trial.condition,
            "form": stimulus.form,
            "position": position,
            "page_seconds": max(0, int(answers[page].answered - shown[page])),
            "staged_from": stimulus.source,
            "explanation": stimulus.answers[trial.condition],
        }
        for scale in design.scales:
            if scale.columns()[0] in row:
                row[f"scale_{scale.name}"] = scale.score([row[item] for item in scale.columns()])
        if stimulus.prediction and "prediction" in row:
            correct, options = stimulus.prediction.correct, stimulus.prediction.options
            row["prediction_correct"] = int(row["prediction"] in correct)
            row["prediction_chance"] = len(correct) / len(options)
        yield row
