"""The survey's web server: plain forms, and one secret address for each participant.

The address alone says who is answering, because browsers withhold cookies inside another site's
frame. Every address is relative, so a proxy may put the survey under any path.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode

from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.study.collect import recruiting
from bot.study.collect.presenter import Presenter, Showing
from bot.study.collect.recruiting import MTURK_CLOSED, BadLink, Recruit
from bot.study.collect.store import AlreadyEnrolled, Participant, Study, new_token
from bot.study.collect.survey import Field, Page, pages
from bot.study.templating import TEMPLATES
from bot.web.guards import Access, Refusal, guard
from bot.web.hosting import new_app

PRESENTED = "presented"  # It is stored among the fields of a rating page.
_TOKEN = re.compile("[0-9a-f]{32}")
_COOKIE_SECONDS = 7 * 24 * 3600
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    f"frame-ancestors 'self' {recruiting.MTURK_FRAMES}"
)
_BEGUN = (
    "You have begun this study before, and your answers are saved. To go on, open this link in "
    "the browser that you began with. If you cannot, send the researcher your ID, through the "
    "site that sent you here, and ask for your own address. It works on any device."
)
_FINISHED = (
    "You have already finished this study, and each person may take part once. Your answers are "
    "saved. For your completion code, open this link in the browser that you used. If you cannot, "
    "send the researcher your ID, through the site that sent you here."
)
logger = logging.getLogger("robowhy")

Result = TypeVar("Result")


def survey_app(study: Study, access: Access, presenter: Presenter | None = None) -> Sanic:
    app, survey = new_app("study"), _Survey(study, presenter)
    guard(app, access, public=("/health", "/p/"), render=survey.refusal)
    app.add_route(survey.welcome, "/")
    app.add_route(survey.consent, "/", methods=["POST"])
    app.add_route(survey.show, "/p/<token>")
    app.add_route(survey.answer, "/p/<token>", methods=["POST"])
    app.add_route(survey.health, "/health")
    return app


class _Survey:
    def __init__(self, study: Study, presenter: Presenter | None) -> None:
        self._study, self._presenter = study, presenter
        self._cookie = f"robowhy-study-{study.id}"  # Cookies ignore ports, and studies share hosts.
        # One thread serves requests in turn. Several would poll for SQLite's lock, and may starve.
        self._thread = ThreadPoolExecutor(1)

    async def health(self, request: Request) -> HTTPResponse:
        await self._off_loop(self._study.find, "")
        return response.json({"status": "ok"})

    async def welcome(self, request: Request) -> HTTPResponse:
        """The consent form. Nothing is stored until it is agreed to."""
        query = _fields(request.query_string)
        if recruiting.is_preview(query):
            return self._page("consent", token=None, warning=f"{MTURK_CLOSED}.")
        recruit, token = self._recruit(query), request.cookies.get(self._cookie, "")
        if "new" in query:
            # A shared computer keeps no cookie. The token is in the address, where Back finds it.
            token = query.get("visit", "")
            if not _TOKEN.fullmatch(token):
                return response.redirect(_link(query | {"visit": new_token()}), status=303)
        known = await self._off_loop(self._study.returning, token, recruit)
        if known and "new" in query and not recruit:
            return self._page("begun", participant=known, afresh=_link(query | {"visit": ""}))
        if known:
            return self._onward(known, query)
        someone_else = await self._off_loop(self._study.find, token)
        if someone_else or not _TOKEN.fullmatch(token):
            token = new_token()
        # The form carries the token, so that sending it twice, or from two tabs, enrols once.
        page = self._page("consent", token=token, warning=self._warning(recruit))
        return self._remembering(page, token, query)

    async def consent(self, request: Request) -> HTTPResponse:
        query, form = _fields(request.query_string), _fields(request.body)
        if recruiting.is_preview(query):
            raise Refusal(400, "Please accept the HIT first.")
        recruit = self._recruit(query)
        if form.get("consent") == "no":
            return self._page("declined", recruit=recruit)
        if form.get("consent") != "yes" or not _TOKEN.fullmatch(form.get("token", "")):
            raise Refusal(400, "That form was not complete. Please open the study's link again.")
        participant = await self._off_loop(self._study.enrol, form["token"], recruit)
        if recruit and recruit.platform == "prolific" and not self._study.prolific_code:
            logger.warning(
                "%s came from Prolific, but has no way back: give --prolific-code.",
                participant.name,
            )
        if recruit and recruit.platform == "mturk":
            logger.warning("%s came by a HIT's link. %s.", participant.name, MTURK_CLOSED)
        return self._onward(participant, query)

    async def show(self, request: Request, token: str) -> HTTPResponse:
        participant = await self._participant(token)
        if waiting := self._unanswered(participant):
            kept = request.args.get("kept") == str(len(participant.answers))
            return self._form(participant, waiting[0], kept=kept)
        recruit, code = participant.recruit, self._study.prolific_code
        if code and recruit and recruit.platform == "prolific":
            link: str | None = recruiting.prolific_return(code)
        else:
            code, link = participant.code, self._study.handoff.way_back(recruit)
        return self._page("done", code=code, recruit=recruit, link=link, closed=MTURK_CLOSED)

    async def answer(self, request: Request, token: str) -> HTTPResponse:
        participant, form = await self._participant(token), _fields(request.body)
        waiting = self._unanswered(participant)
        reached = [
            page
            for page in pages(self._study.design, participant.trials)
            if page not in waiting[1:] and page.name == form.get("page")
        ]
        if not reached:
            raise Refusal(400, "That form is not one of your pages. Go back, and reload.")
        [page] = reached
        showing = self._showing(participant, page) if page in waiting else None
        if self._presenter and showing and ("robot" in form or not showing.ratable):
            self._presenter.press(form.get("robot"), showing)
            return response.redirect(token, status=303)
        values, faulty = page.read(form)
        earlier = participant.answers.get(page.name)
        if presented := showing.presented if showing else earlier and earlier.fields.get(PRESENTED):
            values[PRESENTED] = presented
        if faulty and page in waiting:
            return self._form(participant, page, given=form, faulty=faulty)
        stored = not faulty and await self._off_loop(
            self._study.record, participant.number, page.name, values, last=waiting == [page]
        )
        if stored:
            return response.redirect(token, status=303)
        # The notice is tied to the page that comes next, so Back cannot bring it to a later one.
        answered = len((await self._participant(token)).answers)
        return response.redirect(f"{token}?kept={answered}", status=303)

    def refusal(self, request: Request, refusal: Refusal) -> HTTPResponse:
        return self._page("refused", refusal.status, refusal=refusal)

    async def _off_loop(self, call: Callable[..., Result], *args: Any, **options: Any) -> Result:
        try:
            return await asyncio.wrap_future(self._thread.submit(call, *args, **options))
        except AlreadyEnrolled as enrolled:
            raise Refusal(409, _FINISHED if enrolled.finished else _BEGUN) from None

    def _recruit(self, query: Mapping[str, str]) -> Recruit | None:
        try:
            return recruiting.recruit_from(query, self._study.handoff.id_parameter)
        except BadLink as error:
            cure = "Please open the study from the task's own page."
            raise Refusal(400, f"{error} {cure}") from error

    def _warning(self, recruit: Recruit | None) -> str | None:
        """What to tell someone who may not get their pay or credit, before they consent."""
        if recruit and recruit.platform == "mturk":
            return f"{MTURK_CLOSED}, so it cannot pay you for this study."
        if recruit is None and self._study.handoff.id_parameter:
            return (
                "Your link has no participant ID, so you will get no credit or pay. If you expect "
                "any, please open the study from the site where you signed up."
            )
        return None

    def _onward(self, participant: Participant, query: Mapping[str, str]) -> HTTPResponse:
        onward = response.redirect(f"p/{participant.token}", status=303)
        return self._remembering(onward, participant.token, query)

    async def _participant(self, token: str) -> Participant:
        participant = await self._off_loop(self._study.find, token)
        if participant is None:
            raise Refusal(404, "This address is not known. Please open the study's link again.")
        return participant

    def _unanswered(self, participant: Participant) -> list[Page]:
        every = pages(self._study.design, participant.trials)
        return [page for page in every if page.name not in participant.answers]

    def _showing(self, participant: Participant, page: Page) -> Showing | None:
        if not (self._presenter and page.trial and page.kind == "rate"):
            return None
        stimulus = self._study.design.stimuli[page.trial.situation]
        return self._presenter.showing(participant.number, stimulus, page.trial.condition)

    def _form(
        self,
        participant: Participant,
        page: Page,
        *,
        kept: bool = False,
        given: Mapping[str, str] | None = None,
        faulty: list[Field] | None = None,
    ) -> HTTPResponse:
        design, trial = self._study.design, page.trial
        showing = self._showing(participant, page)
        if self._presenter and showing:
            self._presenter.prepare(showing)
            showing = replace(showing)  # The robot's thread must not change it in mid-page.
        return self._page(
            "form",
            422 if faulty else 200,
            page=page,
            part=trial and design.part_of(trial.situation),
            stimulus=trial and design.stimuli[trial.situation],
            step=len(participant.answers) + 1,
            steps=len(pages(design, participant.trials)),
            showing=showing,
            kept=kept,
            given=given or {},
            faulty=faulty or [],
        )

    def _page(self, name: str, status: int = 200, **values: Any) -> HTTPResponse:
        html = TEMPLATES.get_template(f"{name}.html").render(design=self._study.design, **values)
        return response.html(html, status, {"Content-Security-Policy": _POLICY})

    def _remembering(
        self, answer: HTTPResponse, token: str, query: Mapping[str, str]
    ) -> HTTPResponse:
        """Let the study's link lead this browser back to its place, unless it is a shared one."""
        if "new" not in query:
            rules = f"Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"
            answer.headers.add("Set-Cookie", f"{self._cookie}={token}; {rules}")
        return answer


def _fields(encoded: str | bytes) -> dict[str, str]:
    text = encoded if isinstance(encoded, str) else encoded.decode(errors="replace")
    return dict(parse_qsl(text, keep_blank_values=True))


def _link(query: Mapping[str, str]) -> str:
    return f"?{urlencode(query)}"
