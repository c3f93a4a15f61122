import csv
import io
from dataclasses import replace

import pytest

from bot.study.collect.export import as_csv, participants_table, ratings_table
from bot.study.collect.recruiting import Recruit
from bot.study.collect.store import Answer, Study
from bot.study.design.frozen import Part, Prediction, Scale
from tests.bot.study.support import design, stimulus, take_part


def exported(study, people=None):
    text = as_csv(ratings_table(study.design, people or study.participants()))
    return list(csv.DictReader(io.StringIO(text)))


def test_there_is_a_row_for_each_rating_given(study):
    whole = take_part(study, expertise=9, rating=0, age=33)
    take_part(study, stop=2)
    take_part(study, stop=0)
    rows = exported(study)
    assert [(r["participant"], r["finished"]) for r in rows] == [("P0001", "yes")] * 4 + [
        ("P0002", "no")
    ]
    for row, trial in zip(rows, whole.trials, strict=False):
        form = "standalone" if trial.situation.endswith("1") else "counterfactual"
        assert (row["situation"], row["style"], row["form"]) == (
            trial.situation, trial.condition, form,
        )  # fmt: skip
        assert (row["expertise"], row["rating"], row["age"]) == ("9", "0", "33")
        assert row["explanation"] == f"The {trial.condition} answer for {trial.situation}."


def test_seconds_cover_the_whole_survey_and_are_rounded_down(study):
    person = take_part(study)
    times = [10, 30, 70, 150, 200, 299.9]
    answers = {
        page: Answer(1000 + time, answer.fields)
        for time, (page, answer) in zip(times, person.answers.items(), strict=True)
    }
    rows = exported(study, [replace(person, started=1000, answers=answers)])
    assert {row["seconds"] for row in rows} == {"299"}
    assert [row["page_seconds"] for row in rows] == ["20", "40", "80", "50"]


def test_worker_ids_and_codes_are_only_in_the_list_of_participants(study):
    person = take_part(study, Recruit("mturk", "A1WORKER", "3ASSIGNMENT", "HIT"))
    ratings = as_csv(ratings_table(study.design, [person]))
    people = as_csv(participants_table(study.design, [person]))
    for private in ("A1WORKER", "3ASSIGNMENT", person.code):
        assert private in people
        assert private not in ratings
    assert person.token not in ratings + people


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1+1", "\uff1d1+1"])
def test_a_spreadsheet_runs_no_cell_as_a_formula(text):
    assert list(csv.reader(io.StringIO(as_csv((["a"], [{"a": text}])))))[1] == [f"'{text}"]


def test_scales_are_scored_and_predictions_marked(tmp_path):
    guess = Prediction("<svg></svg>", "at 1", {"up": "Up", "down": "Down", "no": "No"}, ("up",))
    plan = replace(
        design(scales=(Scale("trust", ("a", "b"), (2,), 7), Scale("fun", ("c",), asked="end"))),
        parts=(Part("A", "A world.", (stimulus("one", prediction=guess),)),),
    )
    study = Study.create(tmp_path / "s.sqlite", plan, "{}", 1)
    take_part(study, item_trust_1=6, item_trust_2r=1, item_fun_1=4, prediction="up")
    take_part(study, stop=3, prediction="down")
    right, wrong = exported(study)
    assert (right["item_trust_2r"], right["scale_trust"], right["scale_fun"]) == ("1", "6.5", "4.0")
    assert (right["prediction_correct"], wrong["prediction_correct"]) == ("1", "0")
    assert float(right["prediction_chance"]) == 1 / 3
    assert wrong["scale_fun"] == ""
