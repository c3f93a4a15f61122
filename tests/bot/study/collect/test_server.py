import re
from dataclasses import replace

import pytest

from bot.study.collect.store import Study
from tests.bot.study.support import Visitor, design, serving

TURK = "/?assignmentId=3A{0}&hitId=H1&workerId={0}&turkSubmitTo=https%3A%2F%2Fwww.mturk.com%2F"
PROLIFIC = "/?PROLIFIC_PID={0}&STUDY_ID=s1&SESSION_ID=se{0}"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    plan = replace(design(), title="<script>A & B</script>")
    return Study.create(tmp_path_factory.mktemp("served") / "study.sqlite", plan, "{}", seed=1)


@pytest.fixture(scope="module")
def port(study):
    code = "https://app.prolific.com/submissions/complete?cc=C1TEST"
    with serving("--database", study.path, "--prolific-code", code) as server:
        yield server.port


@pytest.fixture
def visitor(port):
    return Visitor(port)


def stored(study, seen):
    return study.find(re.search("/p/([0-9a-f]+)", seen.path)[1])


def test_nothing_is_stored_without_consent(study, visitor):
    before = study.path.read_bytes()
    token = visitor.open("/").hidden("token")
    assert "chosen not to" in visitor.open("/", {"consent": "no", "token": token}).text
    assert visitor.open("/", {"token": token}).status == 400
    assert study.path.read_bytes() == before


def test_each_page_shows_the_recorded_condition_and_is_stored_before_the_next(study, visitor):
    seen = visitor.answer(visitor.consent())
    for rating, trial in enumerate(stored(study, seen).trials):
        assert seen.element("answer") == f"The {trial.condition} answer for {trial.situation}."
        assert visitor.open(seen.path).text == seen.text
        seen = visitor.answer(seen, rating=rating)
        assert stored(study, seen).answers[f"rate/{trial.situation}"].fields == {"rating": rating}
    assert not stored(study, seen).finished
    assert stored(study, seen).code not in seen.text
    done = visitor.answer(seen, age="")
    assert done.element("code") == stored(study, done).code
    assert stored(study, done).finished


def test_consenting_twice_or_in_two_tabs_enrols_once(study, visitor):
    before = len(study.participants())
    tabs = [visitor.open("/"), visitor.open("/")]
    forms = [{"consent": "yes", "token": tab.hidden("token")} for tab in tabs * 2]
    assert len({visitor.open("/", form).path for form in forms} | {visitor.open("/").path}) == 1
    assert len(study.participants()) == before + 1


def test_a_page_sent_again_keeps_its_first_answer_and_never_answers_the_next(study, visitor):
    old = visitor.answer(visitor.consent())
    new = visitor.answer(old, rating=3)
    assert visitor.answer(old, rating=3).text == new.text
    changed = visitor.answer(old, rating=9)
    assert "first answer was kept" in changed.text
    assert changed.hidden("page") == new.hidden("page")
    assert [a.fields.get("rating") for a in stored(study, new).answers.values()] == [None, 3]


@pytest.mark.parametrize("rating", ["", "11", "-1", "5.5", "five"])
def test_a_rating_off_the_scale_is_asked_for_again(study, visitor, rating):
    page = visitor.answer(visitor.consent())
    again = visitor.answer(page, rating=rating)
    assert (again.status, again.hidden("page")) == (422, page.hidden("page"))
    assert list(stored(study, page).answers) == ["background"]


def test_an_incomplete_page_keeps_what_was_filled_in(visitor):
    again = visitor.answer(visitor.consent(), expertise=4, professional="")
    assert 'name="expertise" value="4" required checked' in again.text


def test_pages_cannot_be_skipped(study, visitor):
    seen = visitor.consent()
    assert visitor.answer(seen, page="about").status == 400
    assert not stored(study, seen).finished


def test_no_other_address_opens_a_participants_pages(study, port, visitor):
    done = visitor.finish(visitor.consent(TURK.format("OWNER")))
    owner, stranger = stored(study, done), Visitor(port)
    guesses = [f"/p/{guess}" for guess in (owner.number, owner.name, owner.code, "0" * 32)]
    guesses += ["/?workerId=OWNER", "/?workerId=OWNER&assignmentId=3AOTHER", "/study.sqlite"]
    assert [stranger.open(path).status for path in guesses] == [404] * 4 + [409] * 2 + [404]
    forced = stranger.open("/?workerId=OWNER", {"consent": "yes", "token": "1" * 32})
    assert forced.status == 409
    assert done.headers["cache-control"] == "no-store"
    assert done.headers["referrer-policy"] == "same-origin"


def test_no_network_address_or_browser_name_is_stored(study, visitor):
    headers = {"X-Forwarded-For": "203.0.113.9", "User-Agent": "Telltale"}
    seen = visitor.open("/", {"consent": "yes", "token": "2" * 32}, **headers)
    assert stored(study, visitor.finish(seen)).finished
    assert not re.search(rb"127\.0\.0\.1|203\.0\.113|Telltale", study.path.read_bytes())


def test_a_shared_computer_starts_afresh_for_each_person(visitor):
    assert visitor.consent("/?new").path != visitor.consent("/?new").path
    assert not visitor.cookie


def test_two_workers_at_one_browser_stay_apart(study, visitor):
    pages = [visitor.consent(PROLIFIC.format(worker)) for worker in ("first", "second")]
    assert [stored(study, page).recruit.worker for page in pages] == ["first", "second"]


def test_a_preview_of_the_hit_cannot_be_begun(visitor):
    link = "/?assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE&hitId=H1"
    preview = visitor.open(link)
    assert "Accept the HIT" in preview.text
    assert "Mechanical Turk closed" in preview.text
    assert "<form" not in preview.text
    assert visitor.open(link, {"consent": "yes", "token": "3" * 32}).status == 400


def test_a_turk_worker_resumes_without_cookies_and_is_sent_back(port):
    link, framed = TURK.format("W1"), Visitor(port, cookies=False)
    assert "Mechanical Turk closed" in framed.open(link).text
    seen = framed.answer(framed.consent(link))
    assert framed.open(link).text == seen.text
    done = framed.finish(seen)
    assert 'action="https://www.mturk.com/mturk/externalSubmit"' in done.text
    assert (done.hidden("assignmentId"), done.hidden("code")) == ("3AW1", done.element("code"))


def test_a_prolific_participant_gets_the_studys_code_and_return_address(study, visitor):
    done = visitor.finish(visitor.consent(PROLIFIC.format("5f1")))
    assert done.element("code") == "C1TEST"
    assert 'href="https://app.prolific.com/submissions/complete?cc=C1TEST"' in done.text
    recruit = stored(study, done).recruit
    assert (recruit.worker, recruit.task, recruit.assignment) == ("5f1", "s1", "se5f1")


@pytest.mark.parametrize(
    "query",
    [
        "workerId=W2&assignmentId=A&turkSubmitTo=https://www.mturk.com.example.org",
        "PROLIFIC_PID={{%25PROLIFIC_PID%25}}",
        "workerId==1%2B1",
        "assignmentId=A",
    ],
)
def test_a_link_that_cannot_be_paid_against_is_refused_at_once(visitor, query):
    assert visitor.open(f"/?{query}").status == 400


def test_the_researchers_text_stays_text(visitor):
    assert "<h1>&lt;script&gt;A &amp; B" in visitor.open("/").text


def test_the_shared_guards_apply(visitor):
    form = {"consent": "yes", "token": "4" * 32}
    assert visitor.open("/", form, Origin="https://example.org").status == 403
    assert visitor.open("/", Host="example.org").status == 403
    assert visitor.open("/", form | {"more": "x" * 40_000}).status == 413


def test_a_token_is_needed_to_begin_and_then_no_longer(study):
    with serving("--database", study.path, "--token", "secret") as server:
        framed = Visitor(server.port, cookies=False)
        assert framed.open("/").status == 401
        assert framed.finish(framed.consent("/?token=secret")).element("code")
