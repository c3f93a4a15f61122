import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from bot.study.collect.recruiting import Recruit
from bot.study.collect.store import Study, new_token
from bot.study.design.assignment import assign
from policies.errors import UserError
from tests.bot.study.support import design, take_part


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_the_design_and_the_draw_are_recorded(study):
    take_part(study)
    reopened = Study.open(study.path)
    assert reopened.design == design()
    assert reopened.participants()[0].trials == assign(design(), 1, 1)


def test_racing_requests_enrol_once_and_keep_one_answer(study):
    token = new_token()
    with ThreadPoolExecutor(8) as pool:
        numbers = set(pool.map(lambda _: study.enrol(token, None).number, range(8)))
        kept = list(pool.map(lambda n: study.record(1, "page", {"n": n}, last=False), range(8)))
    assert numbers == {1}
    assert kept.count(True) == 1
    assert study.find(token).answers["page"].fields == {"n": kept.index(True)}


def test_erasing_leaves_no_trace_in_the_file_and_spares_the_others(study):
    other = take_part(study)
    gone = take_part(study, Recruit("mturk", "A1WORKERGONE", "3ASSIGNMENT"), gender="non-binary")
    secrets = [text.encode() for text in ("A1WORKERGONE", "non-binary", gone.code, gone.token)]
    assert all(secret in study.path.read_bytes() for secret in secrets)
    study.erase(gone.number)
    assert not any(secret in study.path.read_bytes() for secret in secrets)
    assert list(study.path.parent.iterdir()) == [study.path]
    assert study.participants() == [other]
    assert not study.record(gone.number, "about", {}, last=True)
    assert take_part(study).number == 3


def test_a_participant_is_found_by_id_code_or_worker_id(study):
    take_part(study)
    person = take_part(study, Recruit("prolific", "5f00abc"))
    assert [study.called(name) for name in ("p0002", person.code, "5F00ABC")] == [person] * 3
    with pytest.raises(UserError, match="No participant"):
        study.called("P0003")


def test_a_study_with_participants_is_never_replaced(study):
    take_part(study, stop=0)
    with pytest.raises(UserError, match="has participants"):
        Study.create(study.path, design("xy"), "{}", 2)


def test_a_server_whose_study_was_replaced_enrols_nobody(study):
    Study.create(study.path, design("xy"), "{}", 2)
    with pytest.raises(UserError, match="Restart"):
        study.enrol(new_token(), None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 2", "format 2.*Upgrade"),
        ("PRAGMA application_id = 0", "not a study's database"),
        ("UPDATE study SET design = '{'", "damaged"),
        ("DROP TABLE study", "damaged"),
    ],
)
def test_a_newer_foreign_or_damaged_database_is_refused(study, change, message):
    run_sql(study.path, change)
    with pytest.raises(UserError, match=message):
        Study.open(study.path)


def test_a_truncated_database_is_refused(study):
    study.path.write_bytes(study.path.read_bytes()[:5000])
    with pytest.raises(UserError, match="damaged"):
        Study.open(study.path)


def test_another_programs_database_is_left_as_it_was(tmp_path):
    path = tmp_path / "other.sqlite"
    run_sql(path, "CREATE TABLE notes (text)")
    before = path.read_bytes()
    with pytest.raises(UserError, match="not a study's database"):
        Study.create(path, design(), "{}", 1)
    assert path.read_bytes() == before


def test_a_new_session_is_the_one_to_pay_until_the_worker_has_finished(study):
    begun = take_part(study, Recruit("prolific", "a", "old"), stop=1)
    done = take_part(study, Recruit("prolific", "b", "old"))
    again = [
        study.returning(p.token, Recruit("prolific", p.recruit.worker, "new"))
        for p in (begun, done)
    ]
    assert [person.recruit.assignment for person in again] == ["new", "old"]
