"""The options of `serve --live`, and what they rule out."""

from actions.settings import Settings
from bot.web.guards import Access
from policies.errors import UserError


def check(
    settings: Settings,
    report_token: str | None,
    access: Access,
    *,
    walks: bool,
    operator_token: str | None,
) -> None:
    """Refuse what is unsafe or cannot work, before anything slow starts."""
    given = {"--walk": walks or None, "--start": settings.start, "--seed": settings.seed}
    if flag := next((flag for flag, value in given.items() if value is not None), None):
        raise UserError(f"A live robot drives itself, so {flag} cannot apply to it. Remove it.")
    if report_token is None:
        if access.is_shared:
            raise UserError(
                "Others can reach this server, and must not report moves in the robot's name. Set "
                "a secret for the robot alone, with --report-token or ROBOWHY_REPORT_TOKEN."
            )
        return
    Access(token=report_token).check()
    if report_token in (access.token, operator_token):
        raise UserError("Pages hold --token and --operator-token, so --report-token must differ.")
