"""The page and the widget, in Chromium and the main parts in Firefox too, on a real server."""

import re

import pytest
from playwright.sync_api import expect

from policies.scenarios.loader import load_scenario, shipped
from tests.bot.web.browsing import (
    answers,
    button,
    in_both_browsers,
    press,
    say,
    sender_of,
    settled,
    style,
    type_in,
    world,
)

WEBHOOK = "**/webhooks/rest/webhook"
NARROW = {"width": 760, "height": 800}
MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script> & <b>why</b>'


@pytest.fixture
def page(visit):
    """In the navigation scenario."""
    page = visit()
    press(page, "navigation")
    return page


@pytest.mark.parametrize("scenario", shipped())
def test_each_shipped_world_moves_explains_and_has_a_map(visit, scenario):
    page = visit()
    press(page, scenario.replace("-", " "))
    expect(page.get_by_role("heading", level=2)).to_have_text(load_scenario(scenario).title)
    start = world(page).inner_html()
    press(page, "Step")
    assert world(page).locator("[data-part=before]").count() == 1
    press(page, "Before")
    assert world(page).inner_html() == start

    page.get_by_role("button", name=re.compile("^Why didn't you")).click()
    settled(page)
    figures = page.locator(".card .figure b").all_inner_texts()
    assert len(figures) == 2
    assert all(figure in answers(page).last.inner_text() for figure in figures)
    assert page.locator(".card .route").count() == 2

    press(page, "Chances")
    states = {"island": 15, "navigation": 5, "nao": 5, "arm": 117}.get(scenario)
    listed = page.get_by_label("Chance of success in each state").locator("li")
    expect(listed.and_(page.locator("[aria-current]"))).to_have_count(1)
    if states:
        assert world(page).locator("[data-chance]").count() == states

    press(page, "Restart")
    expect(button(page, "Before")).to_be_disabled()


@in_both_browsers
def test_a_users_own_world_moves_and_has_a_map(visit):
    page = visit()
    expect(page.get_by_role("heading", level=2)).to_have_text("A <i>lake</i>")
    press(page, "Step")
    expect(page.locator(".caption")).to_contain_text("Move 1")
    press(page, "Chances")
    tiles = world(page).locator("[data-chance]")
    expect(tiles).to_have_count(11)  # 16 cells, less four holes and the goal.


@in_both_browsers
def test_bars_and_routes_show_the_facts(page):
    say(page, "go left")
    say(page, "go right")
    say(page, "why not left?")
    assert page.locator(".card .taken .fill").evaluate("bar => bar.style.width") == "100%"
    assert page.locator(".card .asked .fill").evaluate("bar => bar.style.width") == "0%"
    expect(page.locator(".card .asked .route")).to_contain_text("left ✗ failure")
    assert world(page).locator("[data-route=taken], [data-route=asked]").count() == 2


def test_the_switches_change_the_answers_and_follow_spoken_changes(page):
    press(page, "Step")
    page.get_by_label("Estimator").select_option("memory")
    say(page, "why not stay?")
    assert page.locator(".card").last.locator(".interval").count() == 2
    page.get_by_label("Style").select_option("technical")
    say(page, "why not stay?")
    expect(answers(page).last).to_contain_text("Q-value")
    page.get_by_label("Estimator").select_option("verified")
    settled(page)
    say(page, "why not stay?")
    expect(page.get_by_label("Style")).to_have_value("technical")
    expect(page.get_by_label("Estimator")).to_have_value("verified")
    say(page, "use plain words")
    expect(page.get_by_label("Style")).to_have_value("human")


def test_a_move_is_animated_unless_the_visitor_wants_no_motion(page):
    motion = world(page).locator("[data-part=robot] > animateTransform")
    press(page, "Step")
    assert motion.count() == 0
    page.emulate_media(reduced_motion="no-preference")
    press(page, "Step")
    assert motion.count() == 1
    say(page, "why?")
    assert motion.count() == 0


def test_typed_markup_stays_text_even_after_a_reload(page):
    say(page, MARKUP)
    for _ in range(2):
        expect(page.locator(".visitor .words")).to_have_text(MARKUP)
        assert page.locator(".log img, .log script").count() == 0
        assert page.evaluate("window.ran") is None
        page.reload()


def test_a_reload_continues_and_another_visitor_begins_anew(page, visit):
    say(page, "go left")
    say(page, "why not right?")
    said, drawn = answers(page).all_inner_texts()[1:], world(page).inner_html()
    page.reload()
    expect(answers(page)).to_have_text(said)
    assert world(page).inner_html() == drawn

    other = visit()
    assert other.locator(".exchange").count() == 0
    senders = {sender_of(page), sender_of(other)}
    assert [bool(re.fullmatch("[0-9a-f]{32}", sender)) for sender in senders] == [True, True]

    press(page, "New conversation")
    expect(page.locator(".exchange")).to_have_count(0)
    page.reload()
    expect(answers(page)).to_have_count(1)


@pytest.mark.parametrize("reloading", [False, True])
def test_a_move_whose_answer_is_lost_is_made_once(page, reloading):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route(WEBHOOK, lose_the_answer)
    button(page, "Step").click()
    expect(page.get_by_role("status")).to_contain_text("connection is lost")
    page.unroute_all(behavior="wait")
    if reloading:
        page.reload()
    expect(page.locator(".status")).to_have_text("3 moves left")
    settled(page)
    expect(page.locator(".exchange")).to_have_count(2)
    expect(page.locator("[role=status]")).to_be_empty()


def test_a_page_that_has_missed_a_turn_catches_up(page, server):
    server.say(sender_of(page), "go left")
    say(page, "go right")
    expect(page.locator(".visitor .words")).to_have_text(["go left", "go right"])
    expect(page.locator(".status")).to_have_text("2 moves left")


def test_the_conversation_outlives_a_killed_server(page, server):
    say(page, "go left")
    server.kill()
    try:
        type_in(page, "go right")
        expect(page.get_by_role("status")).to_contain_text("connection is lost")
        type_in(page, "why?")
        expect(page.get_by_label("Your message")).to_have_value("why?")
    finally:
        server.restart()
    expect(answers(page).last).to_contain_text("back left room")
    page.reload()
    expect(page.locator(".visitor .words")).to_have_text(["go left", "go right"])


def test_a_refusal_is_shown_and_gives_the_words_back(page):
    page.route(WEBHOOK, lambda route: route.fulfill(status=429, json={"error": "Too fast."}))
    say(page, "why?")
    expect(page.get_by_role("alert")).to_have_text("Too fast.")
    expect(page.get_by_label("Your message")).to_have_value("why?")


def test_it_works_by_keyboard_and_every_control_has_a_name(page):
    def tab_to(target):
        for _ in range(30):
            page.keyboard.press("Tab")
            if target.evaluate("control => control.matches(':focus')"):
                return
        pytest.fail("Tab never reaches it.")

    tab_to(button(page, "Step"))
    page.keyboard.press("Enter")
    settled(page)
    tab_to(page.get_by_role("button", name=re.compile("^Why did you")))
    page.keyboard.press("Space")
    settled(page)
    assert page.locator(".suggestions :focus").count() == 1
    tree = page.locator("body").aria_snapshot()
    assert not re.search(r"- (button|textbox|combobox|img|log|region|group)(:|$| \[)", tree, re.M)
    assert re.search(r"img .*Move 1: .* room", tree)
    assert "keeps a transcript" in tree
    expect(page.get_by_role("log")).to_have_attribute("aria-live", "polite")


def test_answers_are_read_aloud_only_when_asked(visit):
    page = visit(
        script="window.read = []; speechSynthesis.speak = (words) => read.push(words.text)"
    )
    press(page, "Step")
    press(page, "Read aloud")
    say(page, "why?")
    press(page, "Read aloud")
    say(page, "what is your goal?")
    assert page.evaluate("read")[1:] == [answers(page).nth(2).inner_text()]


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 760), (844, 390)])
def test_on_a_phone_everything_is_within_reach(visit, width, height):
    page = visit(viewport={"width": width, "height": height}, is_mobile=True, color_scheme="dark")
    press(page, "Step")
    say(page, "why?")
    for part in (world(page), button(page, "Before"), button(page, "Step"), button(page, "Send")):
        expect(part).to_be_in_viewport(ratio=0.99)
    press(page, "Settings")
    expect(page.get_by_label("Estimator")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert style(page.locator(".chat"), "backgroundColor") == "rgb(27, 32, 51)"


@pytest.fixture
def embedding(site, server):
    """A page whose styles would wreck the widget, and whose policy forbids all that is inline."""
    (site.folder / "loud.css").write_text(
        "* { color: red !important; font: italic 9px serif; letter-spacing: 1em }"
        "button { display: none }"
    )
    (site.folder / "index.html").write_text(f"""<!doctype html>
        <meta http-equiv="Content-Security-Policy" content="default-src 'self' data: {server.url}">
        <link rel="stylesheet" href="loud.css">
        <p class="bubble visitor" id="own">The lab's own page</p>
        <script type="module" src="{server.url}/widget.js"></script>
        <robowhy-chat theme="dark">The robot is away.</robowhy-chat>""")
    return site.port


@in_both_browsers
def test_the_widget_works_on_an_allowed_origin_with_its_styles_isolated(visit, embedding):
    page = visit(f"http://localhost:{embedding}/")
    press(page, "navigation")
    say(page, "go left")
    answer = answers(page).last
    expect(answer).to_contain_text("front left room")
    looks = [style(answer, name) for name in ("color", "fontStyle", "letterSpacing")]
    assert looks == ["rgb(233, 236, 248)", "normal", "normal"]
    assert style(page.locator("#own"), "backgroundColor") == "rgba(0, 0, 0, 0)"


@in_both_browsers
def test_the_widget_fills_a_parent_that_only_fits_its_content(visit, site, server):
    (site.folder / "centred.html").write_text(f"""<!doctype html>
        <script type="module" src="{server.url}/widget.js"></script>
        <body style="display:flex;flex-direction:column;align-items:center">
        <robowhy-chat></robowhy-chat>""")
    page = visit(f"http://localhost:{site.port}/centred.html", viewport=NARROW)
    assert page.locator(".app").bounding_box()["width"] == 760 - 16
    page.evaluate("""() => {
        const wrapper = document.body.appendChild(document.createElement("div"));
        wrapper.append(document.querySelector("robowhy-chat"));
    }""")
    assert page.locator(".app").bounding_box()["width"] == 760 - 16


def test_any_other_origin_keeps_its_fallback_text(visit, embedding):
    page = visit(f"http://127.0.0.1:{embedding}/", ready=False)
    assert page.evaluate("customElements.get('robowhy-chat')") is None
    expect(page.get_by_text("The robot is away.")).to_be_visible()
