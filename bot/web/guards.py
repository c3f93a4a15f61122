"""Who may reach a server: its address, its token, and the hosts and origins that it answers."""

import hashlib
import hmac
import ipaddress
import logging
import re
import socket
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from sanic import Sanic, response
from sanic.exceptions import SanicException
from sanic.request import Request
from sanic.response import HTTPResponse

from policies.errors import UserError

LARGEST_BODY = 32 * 1024  # Holds the longest message, even with every character escaped.
_MOST_HINTS = 20
_TOKEN = re.compile(r"[\w.~-]+", re.ASCII)
logger = logging.getLogger("robowhy")


class Refusal(Exception):
    """A request that is not served. The message is for the visitor, so it names no path."""

    def __init__(self, status: int, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


@dataclass(frozen=True)
class Access:
    host: str = "127.0.0.1"
    token: str | None = None
    no_token: bool = False  # Confirms that a public server is meant to be open.
    allow_hosts: tuple[str, ...] = ()  # Names that reach it, such as a reverse proxy's.
    allow_origins: tuple[str, ...] = ()  # Other sites whose pages may call it.

    def check(self) -> None:
        """Refuse options that are unsafe or cannot work, before anything slow starts."""
        if self.token is not None and self.no_token:
            raise UserError("--no-token contradicts the token that was given. Keep one of them.")
        if self.token is not None and not _TOKEN.fullmatch(self.token):
            raise UserError("A token goes into addresses: use only letters, digits and . _ ~ -")
        if not _is_loopback(self.host) and self.token is None and not self.no_token:
            raise UserError(
                f"--host {self.host} lets other machines in. Set a secret with --token or "
                "ROBOWHY_TOKEN, or say --no-token to let anyone in."
            )
        for name in self.allow_hosts:
            if not _hostname(name) or "/" in name or "*" in name:
                raise UserError(
                    f"--allow-host {name} is no host name. Write it as lab.example.org."
                )
        for origin in self.allow_origins:
            if not _origin(origin):
                raise UserError(
                    f"--allow-origin {origin} is no origin. Give the scheme, host and port of the "
                    "embedding page, as in https://lab.example.org or http://localhost:8000."
                )

    @property
    def is_shared(self) -> bool:
        """Whether other machines are meant to reach it, directly or through a proxy."""
        return bool(not _is_loopback(self.host) or self.token or self.allow_hosts)

    def address(self, port: int) -> str:
        """What to open in a browser, with the token."""
        host = socket.gethostname() if self.host in ("", "0.0.0.0", "::") else self.host
        query = f"?token={quote(self.token)}" if self.token else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}"

    def answers_to(self, host_header: str) -> bool:
        """Whether the Host header names this server. The check defeats DNS rebinding."""
        name = _hostname(host_header)
        if not name:
            return False
        if _is_loopback(name) or name in map(_hostname, self.allow_hosts):
            return True
        if _is_loopback(self.host):
            return False
        own = socket.gethostname().lower()
        return _is_address(name) or name in (self.host.lower(), own, f"{own}.local")

    def welcomes(self, origin_header: str, host_header: str) -> bool:
        origin = _origin(origin_header)
        own = [f"{s}://{h}" for s in ("http", "https") for h in (host_header, *self.allow_hosts)]
        return origin is not None and origin in map(_origin, (*own, *self.allow_origins))


def _hostname(authority: str) -> str | None:
    try:
        return None if "@" in authority else urlsplit(f"//{authority}").hostname
    except ValueError:
        return None


def _origin(address: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(address)
        if parts.scheme not in ("http", "https") or parts.path.strip("/") or "*" in address:
            return None
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
    name = _hostname(parts.netloc)
    return (parts.scheme, name, port) if name else None


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


def _is_loopback(name: str) -> bool:
    return name == "localhost" or (_is_address(name) and ipaddress.ip_address(name).is_loopback)


def as_text(request: Request, refusal: Refusal) -> HTTPResponse:
    return response.text(f"{refusal}\n", status=refusal.status)


async def whole_body(request: Request, most: int, too_large: str) -> bytes:
    """The body of a request to a streaming route, which is exempt from the server's small limit."""
    body = bytearray()
    while (part := await request.stream.read()) is not None:
        body += part
        if len(body) > most:
            request.stream.keep_alive = False  # Or Sanic would read all the rest.
            raise Refusal(413, too_large)
    return bytes(body)


def guard(
    app: Sanic,
    access: Access,
    *,
    public: tuple[str, ...] = ("/health",),
    render: Callable[[Request, Refusal], HTTPResponse] = as_text,
) -> None:
    """Check every request, and answer every fault by `render`, with no traceback.

    Paths that start with one of `public` need no token. A token that arrives as `?token=` is
    remembered in a cookie, so that links and forms need not carry it.
    """
    app.config.REQUEST_MAX_SIZE = LARGEST_BODY
    # Cookies ignore ports, so servers with different tokens need different names.
    cookie = "robowhy-" + hashlib.sha256(f"name {access.token}".encode()).hexdigest()[:8]
    hinted: set[str] = set()

    def foreign(what: str, value: str) -> Refusal:
        if value and value not in hinted and len(hinted) < _MOST_HINTS:
            hinted.add(value)
            logger.warning(
                "Refused the %s %a. If it is yours, use --allow-%s.", what, value[:99], what
            )
        return Refusal(403, f"This server does not answer that {what}. See --allow-{what}.")

    def is_token(offered: str | None) -> bool:
        given = (offered or "").encode(errors="replace")
        return access.token is not None and hmac.compare_digest(given, access.token.encode())

    def refused(request: Request, refusal: Refusal) -> HTTPResponse:
        answer = render(request, refusal)
        if refusal.retry_after:
            answer.headers["Retry-After"] = str(refusal.retry_after)
        return answer

    # It returns its refusals: Sanic also runs it while handling a 404, where it must not raise.
    @app.on_request
    async def admit(request: Request) -> HTTPResponse | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not access.answers_to(host):
            return refused(request, foreign("host", host))
        if origin is not None and not access.welcomes(origin, host):
            return refused(request, foreign("origin", origin))
        if request.method == "OPTIONS":  # A preflight carries no token.
            return response.empty(headers=_PREFLIGHT)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        offers = (request.args.get("token"), bearer, request.cookies.get(cookie))
        if access.token and not request.path.startswith(public) and not any(map(is_token, offers)):
            return refused(
                request, Refusal(401, "This server needs its token. Ask for the full link.")
            )
        return None

    @app.on_response
    async def label(request: Request, answer: HTTPResponse) -> None:
        answer.headers["X-Content-Type-Options"] = "nosniff"
        answer.headers["Vary"] = "Origin"
        answer.headers.setdefault("Referrer-Policy", "same-origin")
        answer.headers.setdefault("Cache-Control", "no-store")
        origin = request.headers.get("origin")
        if origin and access.welcomes(origin, request.headers.get("host", "")):
            answer.headers["Access-Control-Allow-Origin"] = origin
            answer.headers["Access-Control-Expose-Headers"] = "Retry-After"
        if is_token(request.args.get("token")):
            answer.headers.add(
                "Set-Cookie", f"{cookie}={access.token}; Path=/; HttpOnly; SameSite=Lax"
            )

    @app.exception(Exception)
    async def refuse(request: Request, error: Exception) -> HTTPResponse:
        return refused(request, _refusal(error))


_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "600",
}


def _refusal(error: BaseException) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, SanicException):
        reasons = {
            404: "There is nothing at this address.",
            405: "This address does not take that method.",
            413: f"The request is too large. The limit is {LARGEST_BODY:,} bytes.",
            503: "The answer took too long. Try again.",
        }
        status = error.status_code
        return Refusal(status, reasons.get(status, "The request could not be read."))
    if isinstance(error, UserError):  # The operator's to mend, and it may name their files.
        logger.error("%s", error)
    elif isinstance(error, Exception):
        logger.error("A request failed.", exc_info=error)
    return Refusal(500, "Something went wrong on the server. Its log says what.")
