"""Refuses what does not come from the app's own page or a client that may ask, before any of it is read."""

import hmac
import re
from collections.abc import Callable, Collection
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from auctor.corpus.limits import MEGABYTE
from auctor.errors import AuctorError

UPLOADS_PATH = "/api/uploads"
JSON_BYTES = 4 * MEGABYTE

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_TOKEN = re.compile(r"[!-~]{16,}")
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
    b"cache-control": b"no-store",
}


@lru_cache(maxsize=16)
def address_in(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    return host == "localhost" if (address := address_in(host)) is None else address.is_loopback


def needing_token(subject: str) -> AuctorError:
    return AuctorError(f"{subject} lets other computers in, so it needs a token: set AUCTOR_TOKEN to a long secret")


def check_access(token: str | None, names: Collection[str]) -> None:
    if token is not None and not _TOKEN.fullmatch(token):
        raise AuctorError("token must be 16 or more ASCII letters, digits or punctuation marks, without spaces")
    for name in names:
        if token is None:
            raise needing_token("allow_host")
        if not re.fullmatch(r"[A-Za-z0-9._-]+", name):
            raise AuctorError(f"allow_host must be a bare name such as auctor.example, not {name!r}")


class Guard:
    """`is_signed_in` tells whether a request is from a browser that has given the token before."""

    def __init__(
        self,
        app: ASGIApp,
        token: str | None,
        names: Collection[str],
        upload_bytes: int,
        is_signed_in: Callable[[HTTPConnection], bool],
    ) -> None:
        self._app, self._token, self._names = app, token, {name.lower() for name in names}
        self._upload_bytes, self._is_signed_in = upload_bytes, is_signed_in

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = {name for name, _ in message["headers"]}
                message["headers"] = [*message["headers"], *(one for one in _HEADERS.items() if one[0] not in given)]
            await send(message)

        request = HTTPConnection(scope)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        limit = self._upload_bytes if path == UPLOADS_PATH else JSON_BYTES
        if refusal := self._refusal(request, path, limit):
            answer = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await answer(scope, receive, send_with_headers)
        await self._app(scope, _capped(receive, limit), send_with_headers)

    def _refusal(self, request: HTTPConnection, path: str, limit: int) -> HTTPException | None:
        headers = request.headers
        is_page = path == "/" or path.startswith("/static/")
        if not self._is_own_name(headers.get("host", "")):
            return HTTPException(421, "this server does not go by that name; use its address, or --allow-host")
        if not is_page and _is_from_elsewhere(headers):
            return HTTPException(403, "requests from other sites' pages are refused")
        if not (is_page or self._has_token(headers) or self._is_signed_in(request)):
            return HTTPException(401, "this server needs its token", {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        return _too_large(limit) if length.isdecimal() and int(length) > limit else None

    def _is_own_name(self, header: str) -> bool:
        """Another site can point a name of its own at this server, but it cannot own an address."""
        if not (found := _HOST.fullmatch(header.lower())):
            return False
        host = found[1] or found[2]
        return is_loopback(host) or host in self._names or (self._token is not None and address_in(host) is not None)

    def _has_token(self, headers: Headers) -> bool:
        if self._token is None:
            return True
        scheme, _, given = headers.get("authorization", "").partition(" ")
        return hmac.compare_digest(given.encode(), self._token.encode()) and scheme.lower() == "bearer"


def _is_from_elsewhere(headers: Headers) -> bool:
    if (origin := headers.get("origin")) and origin.lower().partition("://")[2] != headers["host"].lower():
        return True
    return headers.get("sec-fetch-site", "none") not in ("same-origin", "none")


def _too_large(limit: int) -> HTTPException:
    return HTTPException(413, f"that is over the limit of {limit // MEGABYTE:,} MB; send less at a time")


def _capped(receive: Receive, limit: int) -> Receive:
    """A body need not declare its length."""
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise _too_large(limit)
        return message

    return receive_within_limit
