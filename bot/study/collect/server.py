"""The survey's web server: plain forms, and one secret address for each participant.

The address alone says who is answering, because browsers withhold cookies inside Mechanical Turk's
frame. Every address is relative, so a proxy may put the survey under any path.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from sanic import Sanic, response
from sanic.request import Request
from sanic.response import HTTPResponse

from bot.study.collect import recruiting
from bot.study.collect.recruiting import BadLink, Recruit
from bot.study.collect.store import AlreadyEnrolled, Participant, Study, new_token
from bot.study.collect.survey import Field, Page, pages
from bot.study.templating import TEMPLATES
from bot.web.guards import Access, Refusal, guard
from bot.web.hosting import new_app

_TOKEN = re.compile("[0-9a-f]{32}")
_COOKIE_SECONDS = 7 * 24 * 3600
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; "
    f"frame-ancestors 'self' {recruiting.MTURK_FRAMES}"
)
_TAKEN = (
    "Someone with your ID has already begun this study, and each person may take part once. To go "
    "on, use the link and the browser that you began with. Otherwise, please return the task."
)
logger = logging.getLogger("robowhy")

Result = TypeVar("Result")


def survey_app(study: Study, access: Access) -> Sanic:
    app, survey = new_app("study"), _Survey(study)
    guard(app, access, public=("/health", "/p/"), render=survey.refusal)
    app.add_route(survey.welcome, "/")
    app.add_route(survey.consent, "/", methods=["POST"])
    app.add_route(survey.show, "/p/<token>")
    app.add_route(survey.answer, "/p/<token>", methods=["POST"])
    app.add_route(survey.health, "/health")
    return app


class _Survey:
    def __init__(self, study: Study) -> None:
        self._study = study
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
            return self._page("consent", token=None)
        token = "" if "new" in query else request.cookies.get(self._cookie, "")
        known = await self._off_loop(self._study.returning, token, _recruit(query))
        if known:
            return response.redirect(f"p/{known.token}", status=303)
        someone_else = await self._off_loop(self._study.find, token)
        if someone_else or not _TOKEN.fullmatch(token):
            token = new_token()
        # The form carries the token, so that sending it twice, or from two tabs, enrols once.
        return self._remembering(self._page("consent", token=token), token, query)

    async def consent(self, request: Request) -> HTTPResponse:
        query, form = _fields(request.query_string), _fields(request.body)
        if recruiting.is_preview(query):
            raise Refusal(400, "Please accept the HIT first.")
        recruit = _recruit(query)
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
        onward = response.redirect(f"p/{participant.token}", status=303)
        return self._remembering(onward, participant.token, query)

    async def show(self, request: Request, token: str) -> HTTPResponse:
        participant = await self._participant(token)
        if waiting := self._unanswered(participant):
            return self._form(participant, waiting[0], kept="kept" in request.args)
        recruit, code = participant.recruit, self._study.prolific_code
        if code and recruit and recruit.platform == "prolific":
            return self._page(
                "done", code=code, recruit=recruit, link=recruiting.prolific_return(code)
            )
        return self._page("done", code=participant.code, recruit=recruit, link=None)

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
        values, faulty = page.read(form)
        if faulty and page in waiting:
            return self._form(participant, page, given=form, faulty=faulty)
        stored = not faulty and await self._off_loop(
            self._study.record, participant.number, page.name, values, last=waiting == [page]
        )
        return response.redirect(token if stored else f"{token}?kept=1", status=303)

    def refusal(self, request: Request, refusal: Refusal) -> HTTPResponse:
        return self._page("refused", refusal.status, refusal=refusal)

    async def _off_loop(self, call: Callable[..., Result], *args: Any, **options: Any) -> Result:
        try:
            return await asyncio.wrap_future(self._thread.submit(call, *args, **options))
        except AlreadyEnrolled:
            raise Refusal(409, _TAKEN) from None

    async def _participant(self, token: str) -> Participant:
        participant = await self._off_loop(self._study.find, token)
        if participant is None:
            raise Refusal(404, "This address is not known. Please open the study's link again.")
        return participant

    def _unanswered(self, participant: Participant) -> list[Page]:
        every = pages(self._study.design, participant.trials)
        return [page for page in every if page.name not in participant.answers]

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
        return self._page(
            "form",
            422 if faulty else 200,
            page=page,
            part=trial and design.part_of(trial.situation),
            stimulus=trial and design.stimuli[trial.situation],
            step=len(participant.answers) + 1,
            steps=len(pages(design, participant.trials)),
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


def _recruit(query: Mapping[str, str]) -> Recruit | None:
    try:
        return recruiting.recruit_from(query)
    except BadLink as error:
        raise Refusal(400, f"{error} Please open the study from the task's own page.") from error
