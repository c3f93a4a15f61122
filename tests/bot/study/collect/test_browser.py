import re
from contextlib import contextmanager
from urllib.parse import parse_qs

import pytest

from bot.study.analysis.findings import analyze
from bot.study.analysis.reading import read_ratings
from bot.study.collect.store import Study
from bot.study.design.frozen import Check
from tests.bot.study.support import design, serving, take_part

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
CREDIT = "http://localhost/webstudy_credit.aspx?experiment_id=12&credit_token=4e&survey_code="
SCENARIOS = ["island"] * 2 + ["navigation"] * 2 + ["arm"] * 2 + ["nao"] * 2


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    database = tmp_path_factory.mktemp("paper") / "study.sqlite"
    with serving("--database", database, "--seed", 3, "--prolific-code", "C1TEST") as server:
        yield server.url, Study.open(database)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A study of two situations, with attention checks and a hand-off like Sona's."""
    checks = (Check("Choose 3.", "3"), Check("What is pictured?", "A robot", ("A cat", "A robot")))
    plan = design("a", attention=checks, sources={})
    study = Study.create(tmp_path_factory.mktemp("own") / "own.sqlite", plan, "{}", 1)
    with serving(study.path, "--id-parameter", "id", "--return-url", CREDIT + "XXXX") as server:
        yield server.url, study


@contextmanager
def tab(browser, url, **device):
    """A page that can reach only the survey. Every other request is answered here, and listed."""
    context, outside, faults = browser.new_context(**device), [], []

    def stand_in(route):
        outside.append(route.request)
        route.fulfill(body="<h1>Elsewhere</h1>", content_type="text/html")

    context.route(lambda address: not address.startswith(url), stand_in)
    page = context.new_page()
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield page, outside
    context.close()
    assert [fault for fault in faults if not re.search("status of (409|422)", fault)] == []


def send(page, name="Next"):
    with page.expect_navigation():
        page.get_by_role("button", name=name).click()


def begin(page):
    send(page, "I agree")
    page.get_by_role("radio", name="0, Beginner").check()
    page.get_by_role("radio", name="No", exact=True).check()
    send(page)


def rate(page, rating):
    page.locator(f"[name=rating][value='{rating}']").check()
    send(page)


def finish(page):
    begin(page)
    for _ in SCENARIOS:
        rate(page, 5)
    send(page, "Finish")


def ratings(person):
    return [a.fields["rating"] for a in person.answers.values() if "rating" in a.fields]


def test_the_whole_survey_on_a_desktop_by_keyboard_without_scripts(browser, paper):
    url, study = paper

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    with tab(browser, url, java_script_enabled=False) as (page, outside):
        page.goto(url)
        keys("Tab")
        keys("Tab", "ArrowRight", "ArrowRight", "Tab", "Space", "Tab")
        shown = []
        for rating in range(8):
            assert page.get_by_role("img").count() == 2
            shown.append(page.inner_text("#answer"))
            keys("Tab", "Space", *["ArrowRight"] * rating, "Tab")
        keys("Tab", "4", "2", "Tab", "Space", "Tab")
        person = study.called(page.inner_text("#code"))
    assert outside == []
    assert [trial.situation.split("-")[0] for trial in person.trials] == SCENARIOS
    assert shown == [study.design.stimuli[t.situation].answers[t.condition] for t in person.trials]
    assert ratings(person) == list(range(8))
    assert person.answers["background"].fields == {"expertise": 2, "professional": "yes"}
    assert person.answers["about"].fields == {"age": 42, "gender": "female"}


def test_the_whole_survey_on_a_phone_from_prolific_and_back(browser, paper):
    url, study = paper
    with tab(browser, url, **PHONE) as (page, outside):
        page.goto(f"{url}/?PROLIFIC_PID=5f0a&STUDY_ID=60b&SESSION_ID=61c")
        begin(page)
        for _ in SCENARIOS:
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            top = page.get_by_role("radio", name="10, Extremely useful")
            assert min(top.bounding_box()[side] for side in ("width", "height")) >= 24
            top.tap()
            send(page)
        send(page, "Finish")
        with page.expect_navigation():
            page.get_by_role("link", name="Return to Prolific").tap()
    assert [r.url for r in outside] == ["https://app.prolific.com/submissions/complete?cc=C1TEST"]
    assert ratings(study.called("5f0a")) == [10] * 8


def test_back_reload_and_a_second_tab_keep_the_place_and_the_first_answer(browser, paper):
    url, study = paper
    with tab(browser, url) as (page, _):
        page.goto(url)
        begin(page)
        second = page.context.new_page()
        second.goto(url)
        assert second.inner_text("#answer") == page.inner_text("#answer")
        rate(page, 8)
        following = page.inner_text("#answer")
        for again in (page.reload, page.go_back, page.go_back, page.reload):
            again()
            assert page.inner_text("#answer") == following
            assert page.locator(":checked").count() == 0
        rate(second, 1)
        assert "first answer was kept" in second.get_by_role("status").inner_text()
        assert second.inner_text("#answer") == following
        rate(second, 2)
        second.go_back()
        assert second.get_by_role("status").count() == 0
    assert ratings(study.participants()[-1]) == [8, 2]


def test_the_survey_runs_in_mechanical_turks_frame_and_submits_the_hit(browser, paper):
    url, study = paper
    site = "https://workersandbox.mturk.com"
    link = f"{url}/?assignmentId=3ASSIGN&hitId=3HIT&workerId=A1WORKER&turkSubmitTo={site}"
    framing = f'<iframe name="task" width="900" height="700" src="{link}"></iframe>'
    # Chromium asks before a public page may frame one on this machine.
    with tab(browser, url, permissions=["local-network-access"]) as (page, outside):
        page.route(f"{site}/task", lambda r: r.fulfill(body=framing, content_type="text/html"))
        page.goto(f"{site}/task")
        frame = page.frame("task")
        finish(frame)
        send(frame, "Submit the HIT")
    [submission] = outside
    assert (submission.method, submission.url) == ("POST", f"{site}/mturk/externalSubmit")
    code = study.called("A1WORKER").code
    assert parse_qs(submission.post_data) == {"assignmentId": ["3ASSIGN"], "code": [code]}


def test_back_to_the_consent_page_of_a_shared_computer_enrols_nobody_twice(browser, own):
    url, study = own
    before = len(study.participants())
    with tab(browser, url) as (page, _):
        page.goto(f"{url}/?new")
        assert "no participant ID" in page.get_by_role("note").inner_text()
        send(page, "I agree")
        first = page.url
        page.go_back()
        assert page.get_by_role("button", name="I agree").count() == 0
        page.get_by_role("link", name="Go on where I left off").click()
        page.wait_for_url(first)
        assert len(study.participants()) == before + 1
        page.go_back()
        page.get_by_role("link", name="Begin as a new participant").click()
        send(page, "I agree")
    assert len(study.participants()) == before + 2


def test_a_worker_with_a_new_session_goes_on_or_is_told_how_to(browser, own):
    url, study = own
    link = f"{url}/?PROLIFIC_PID=back&SESSION_ID="
    with tab(browser, url) as (page, _), tab(browser, url) as (elsewhere, _):
        page.goto(link + "first")
        begin(page)
        place = page.url
        page.goto(link + "second")
        assert page.url == place
        elsewhere.goto(link + "third")
        assert "ask for your own address" in elsewhere.inner_text("main")
    assert study.called("back").recruit.assignment == "second"


def test_from_sona_past_the_checks_and_the_age_limit_and_back(browser, own):
    url, study = own
    with tab(browser, url, **PHONE) as (page, outside):
        page.goto(f"{url}/?id=4711")
        begin(page)
        page.get_by_role("group", name="Choose 3.").get_by_role("radio", name="3").check()
        rate(page, 9)
        page.get_by_role("radio", name="A cat").check()
        rate(page, 9)
        page.get_by_role("spinbutton").fill("12")
        page.evaluate("document.forms[0].noValidate = true")  # The server must refuse it too.
        send(page, "Finish")
        assert "aged 18 or over" in page.inner_text("fieldset.fault")
        assert "about" not in study.called("4711").answers
        page.get_by_role("spinbutton").fill("18")
        send(page, "Finish")
        with page.expect_navigation():
            page.get_by_role("link", name="Return and confirm").tap()
    assert [request.url for request in outside] == [CREDIT + "4711"]
    assert Study.open(study.path).handoff.id_parameter == "id"
    take_part(study, check_1=3, check_2="A robot")
    given, _ = read_ratings(study.path)
    assert [analyze(given, 0, failed_checks=n).analysis.included for n in (0, 1)] == [1, 2]
