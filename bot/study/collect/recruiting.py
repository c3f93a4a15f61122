"""The links by which Mechanical Turk and Prolific send a participant, and take one back."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from policies.errors import UserError

# Any other `turkSubmitTo` would let a crafted link send a worker's completion code elsewhere.
MTURK_SITES = ("https://www.mturk.com", "https://workersandbox.mturk.com")
MTURK_FRAMES = "https://*.mturk.com"
_PREVIEW = "ASSIGNMENT_ID_NOT_AVAILABLE"
_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc="
_IDENTIFIER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,127}")


class BadLink(Exception):
    """A link whose IDs would not let the worker be paid. The message is for the participant."""


@dataclass(frozen=True)
class Recruit:
    platform: Literal["mturk", "prolific"]
    worker: str
    assignment: str | None = None  # Mechanical Turk's assignmentId, or Prolific's SESSION_ID.
    task: str | None = None  # hitId, or STUDY_ID.
    site: str | None = None  # turkSubmitTo.

    @property
    def submit_to(self) -> str | None:
        """Where Mechanical Turk takes the finished assignment, if the study runs in its frame."""
        return f"{self.site}/mturk/externalSubmit" if self.site and self.assignment else None


def is_preview(query: Mapping[str, str]) -> bool:
    """Whether a worker is looking at the task without having accepted it."""
    return query.get("assignmentId") == _PREVIEW


def recruit_from(query: Mapping[str, str]) -> Recruit | None:
    """Who the link says this is. None for a visitor who came by neither platform."""

    def identifier(name: str) -> str | None:
        value = query.get(name, "").strip()
        if value and not _IDENTIFIER.fullmatch(value):
            raise BadLink(f"The {name} in your link is not an ID.")
        return value or None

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
