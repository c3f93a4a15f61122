"""The links by which a recruiting site sends a participant, and takes one back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from policies.errors import UserError

# Any other `turkSubmitTo` would let a crafted link send a worker's completion code elsewhere.
MTURK_SITES = ("https://www.mturk.com", "https://workersandbox.mturk.com")
MTURK_FRAMES = "https://*.mturk.com"
MTURK_CLOSED = "Mechanical Turk closed on 30 September 2026"
_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc="
_IDENTIFIER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,127}")
_OWN_PARAMETERS = ("token", "new", "visit")
_ID = "{id}"
# Sona's completion URL ends in survey_code=XXXX, or in some survey tool's own placeholder.
_SONA_CODE = re.compile(r"(?<=[?&]survey_code=)[^&#]*")


class BadLink(Exception):
    """A link whose IDs would not let the worker be paid. The message is for the participant."""


@dataclass(frozen=True)
class Recruit:
    platform: Literal["mturk", "prolific", "other"]
    worker: str
    assignment: str | None = None  # Mechanical Turk's assignmentId, or Prolific's SESSION_ID.
    task: str | None = None  # hitId, or STUDY_ID.
    site: str | None = None  # turkSubmitTo.

    @property
    def submit_to(self) -> str | None:
        """Where Mechanical Turk takes the finished assignment, if the study runs in its frame."""
        return f"{self.site}/mturk/externalSubmit" if self.site and self.assignment else None


@dataclass(frozen=True)
class Handoff:
    """How any other site, such as Sona, names a participant and hears that they have finished."""

    id_parameter: str | None = None
    return_url: str | None = None  # With {id} in place of the participant's.

    def updated(self, id_parameter: str | None, return_url: str | None) -> "Handoff":
        """With the options that were given. An empty one is forgotten."""
        name = self.id_parameter if id_parameter is None else id_parameter.strip()
        url = self.return_url if return_url is None else _SONA_CODE.sub(_ID, return_url.strip())
        if name and (name in _OWN_PARAMETERS or not re.fullmatch(r"[\w.-]+", name, re.ASCII)):
            raise UserError(
                f"--id-parameter cannot be {name!r}. Give the name before the = in your link, such "
                f"as id. The survey itself uses {', '.join(_OWN_PARAMETERS)}."
            )
        if url and not _is_web_address(url):
            raise UserError(f"--return-url: {url!r} is no web address. Begin it with https://.")
        if url and re.search("[{}]|=XXXX", url.replace(_ID, "")):
            raise UserError(f"--return-url has a placeholder. Write {_ID} where the ID belongs.")
        if url and _ID in url and not name:
            raise UserError(
                "--return-url needs each participant's ID. Say which part of your link holds it, "
                "as in --id-parameter id."
            )
        return Handoff(name or None, url or None)

    def way_back(self, recruit: Recruit | None) -> str | None:
        """The return address of someone who came by this hand-off."""
        if recruit is None:
            return None if self.id_parameter else self.return_url
        url = self.return_url if recruit.platform == "other" else None
        return url and url.replace(_ID, recruit.worker)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and " " not in url


def is_preview(query: Mapping[str, str]) -> bool:
    """Whether a worker is looking at the task without having accepted it."""
    return query.get("assignmentId") == _PREVIEW


def recruit_from(query: Mapping[str, str], id_parameter: str | None = None) -> Recruit | None:
    """Who the link says this is. None for a visitor who came by no recruiting site."""

    def identifier(name: str) -> str | None:
        value = query.get(name, "").strip()
        if value and not _IDENTIFIER.fullmatch(value):
            raise BadLink(f"The {name} in your link is not an ID.")
        return value or None

    if id_parameter and (worker := identifier(id_parameter)):
        return Recruit("other", worker)
    if worker := identifier("PROLIFIC_PID"):
        return Recruit("prolific", worker, identifier("SESSION_ID"), identifier("STUDY_ID"))
    if worker := identifier("workerId"):
        site = query.get("turkSubmitTo", "").rstrip("/") or None
        if site and site not in MTURK_SITES:
            raise BadLink("The return address in your link is not Mechanical Turk's.")
        return Recruit("mturk", worker, identifier("assignmentId"), identifier("hitId"), site)
    if query.get("assignmentId") or query.get("SESSION_ID"):
        raise BadLink("Your link lacks your participant ID.")
    return None


def prolific_code(given: str) -> str:
    """The completion code, from itself or from the completion URL that Prolific shows."""
    code = given.strip().rpartition("?cc=")[2]
    if not _IDENTIFIER.fullmatch(code):
        raise UserError(
            f"--prolific-code: {given!r} is not a completion code. Copy the code, such as "
            "C1ABC2DE, from the study's page on Prolific."
        )
    return code


def prolific_return(code: str) -> str:
    return _PROLIFIC_RETURN + code
