"""What every request passes: it must be meant for this machine, and come from no other site's page."""

import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Nobody can register a name under these, so no web site can point one of its own at the page.
PRIVATE_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {
    "content-security-policy": POLICY,
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+?)\.?)(?::\d+)?", re.ASCII)


class Guard:
    """Checks Host and Origin, and puts the security headers on every response."""

    def __init__(self, app: ASGIApp, *, host: str) -> None:
        self._app, self._host = app, host.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                keeping = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                MutableHeaders(scope=message).update(HEADERS | {"cache-control": keeping})
            await send(message)

        objection = self._objection(Headers(scope=scope))
        app = JSONResponse({"detail": objection}, 403) if objection else self._app
        await app(scope, receive, send_guarded)

    def _objection(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not ((found := _HOST.fullmatch(host)) and self._is_ours(found[1] or found[2])):
            return "Open the page by this machine's address or its local name."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Another site may not use this page."
        return None

    def _is_ours(self, name: str) -> bool:
        try:
            ipaddress.ip_address(name)
        except ValueError:
            return name == self._host or "." not in name or name.endswith(PRIVATE_ENDINGS)
        return True
