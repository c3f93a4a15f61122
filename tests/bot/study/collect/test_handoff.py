import pytest

from bot.study.collect.recruiting import BadLink, Handoff, Recruit, recruit_from
from policies.errors import UserError

CREDIT = "https://pool.example/webstudy_credit.aspx?experiment_id=12&credit_token=4e&survey_code="


@pytest.mark.parametrize("placeholder", ["XXXX", "{id}", "", "${e://Field/id}"])
def test_sonas_completion_url_works_as_it_is_pasted(placeholder):
    handoff = Handoff().updated("id", CREDIT + placeholder)
    assert handoff.way_back(recruit_from({"id": "1234"}, handoff.id_parameter)) == CREDIT + "1234"
    assert handoff.way_back(None) is handoff.way_back(Recruit("prolific", "5f")) is None


def test_a_fixed_address_needs_no_id_and_an_empty_one_is_forgotten():
    handoff = Handoff().updated(None, "https://pool.example/done")
    assert handoff.updated(None, None).way_back(None) == "https://pool.example/done"
    assert handoff.updated(None, "") == Handoff()


def test_a_placeholder_that_the_site_did_not_fill_in_is_no_id():
    with pytest.raises(BadLink):
        recruit_from({"id": "%SURVEY_CODE%"}, "id")


@pytest.mark.parametrize(
    ("name", "url", "message"),
    [
        (None, CREDIT + "XXXX", "--id-parameter id"),
        ("id=%SURVEY_CODE%", None, "the name before the ="),
        ("token", None, "The survey itself uses"),
        ("id", "pool.example/done", "no web address"),
        ("id", "https://pool.example/?who={worker}", "Write {id}"),
    ],
)
def test_a_handoff_that_cannot_work_is_refused(name, url, message):
    with pytest.raises(UserError, match=message):
        Handoff().updated(name, url)
