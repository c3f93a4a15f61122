from contextlib import contextmanager
from urllib.parse import parse_qs

import pytest

from bot.study.collect.store import Study
from tests.bot.study.support import serving

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
SCENARIOS = ["island"] * 2 + ["navigation"] * 2 + ["arm"] * 2 + ["nao"] * 2


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    database = tmp_path_factory.mktemp("paper") / "study.sqlite"
    with serving("--database", database, "--seed", 3, "--prolific-code", "C1TEST") as server:
        yield server.url, Study.open(database)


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
    assert faults == []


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
    assert ratings(study.participants()[-1]) == [8]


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
