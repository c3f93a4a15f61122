"""What a visitor does and sees on the page."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)
in_both_browsers = pytest.mark.parametrize("engine", ["browser", "firefox"], indirect=True)


def world(page):
    return page.locator(".canvas > svg")


def answers(page):
    return page.locator(".robot .words")


def settled(page):
    expect(page.locator(".thinking")).to_have_count(
        0, timeout=400_000
    )  # A switch may train a robot.


def sender_of(page):
    return page.evaluate("JSON.parse(Object.values(sessionStorage)[0]).sender")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()
    settled(page)


def type_in(page, text):
    page.get_by_label("Your message").fill(text)
    page.keyboard.press("Enter")


def say(page, text):
    type_in(page, text)
    settled(page)


def least_text(page):
    """The size on the screen of the picture's smallest text, in pixels."""
    sizes = (
        world(page)
        .locator("text")
        .evaluate_all(
            "all => all.map(t => parseFloat(getComputedStyle(t).fontSize) * t.getScreenCTM().a)"
        )
    )
    return round(min(sizes), 2)


def style(part, name):
    return part.evaluate("(part, name) => getComputedStyle(part)[name]", name)
