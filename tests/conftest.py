import os
import signal
from copy import copy

import pytest
from hypothesis import settings

from tests.support import ROOT, program

os.environ["RASA_TELEMETRY_ENABLED"] = "false"
# Never the user's own folder. Kept between runs: a change to their inputs retrains the models.
os.environ["ROBOWHY_HOME"] = os.environ.get("ROBOWHY_TEST_HOME") or str(ROOT / ".cache" / "home")

# A shell's background job ignores Ctrl-C, and so would each program that a test must interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish(session):
    """Trains the language model first, or it would count against some test's time limit."""
    wanted = any("model" in test.fixturenames for test in session.items)
    if wanted and not session.config.option.collectonly:
        from bot.host.model import trained_model

        trained_model()


@pytest.fixture(scope="module")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    with playwright.chromium.launch(
        executable_path=program("chromium", "chromium-browser", "google-chrome"),
        args=["--disable-background-networking", "--disable-component-update"],
    ) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def firefox(playwright):
    """The system's own, driven by WebDriver BiDi, which emulates no media features."""
    with playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=program("firefox-esr", "firefox"),
        firefox_user_prefs={"ui.prefersReducedMotion": 1},
    ) as running:
        yield running


@pytest.fixture(scope="session")
def model():
    """The trained Rasa model's path."""
    from bot.host.model import trained_model

    return trained_model()


@pytest.fixture(scope="session")
def assistant_for(model):
    """Makes assistants that share one loaded model. Each has conversations of its own."""
    from actions.settings import Settings
    from bot.host.assistant import Assistant
    from bot.host.internals import InMemoryLockStore, InMemoryTrackerStore

    loaded = Assistant.load(Settings()).agent

    def make(scenario="island", **settings):
        agent = copy(loaded)
        agent.processor = copy(loaded.processor)
        agent.tracker_store = agent.processor.tracker_store = InMemoryTrackerStore(loaded.domain)
        agent.lock_store = agent.processor.lock_store = InMemoryLockStore()
        return Assistant(agent, Settings(scenario, **settings))

    return make
