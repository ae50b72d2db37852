"""The owner's key, which opens all that is not for visitors."""

import hashlib
import secrets
import sys
from collections.abc import Mapping
from functools import cache

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from srdemo.errors import StoreError
from srdemo.locations import data_folder
from srdemo.store.owner_key import owner_key
from srdemo.ui.server.access import COOKIE_SECONDS

REFUSED = "refused"


@cache
def current_key() -> str:
    try:
        return owner_key(data_folder())
    except StoreError as error:
        print(f"Warning: {error} This start gets a key of its own.", file=sys.stderr)
        return secrets.token_urlsafe(24)


def _cookie() -> tuple[str, str]:
    """Cookies ignore the port, so the name keeps two servers on one computer apart."""
    name, value = (
        hashlib.sha256(f"{part} {current_key()}".encode()).hexdigest() for part in ("name", "value")
    )
    return f"srdemo_owner_{name[:8]}", value


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


async def _swap_key_for_cookie(request: Request, call_next: RequestResponseEndpoint) -> Response:
    given = request.query_params.get("key")
    if given is None:
        return await call_next(request)
    # The whole link may have been pasted for the key.
    is_right = _same(given.rpartition("key=")[2].strip(), current_key())
    page = request.url.path.rpartition("/")[2]
    response = RedirectResponse(f"./{page}" if is_right else f"./{page}?{REFUSED}=1", 303)
    if is_right:
        response.set_cookie(*_cookie(), max_age=COOKIE_SECONDS, httponly=True)
    return response


OWNER_KEY_MIDDLEWARE = Middleware(BaseHTTPMiddleware, dispatch=_swap_key_for_cookie)


def has_owner_cookie(cookies: Mapping[str, str]) -> bool:
    name, value = _cookie()
    return _same(cookies.get(name, ""), value)


def is_owner() -> bool:
    return has_owner_cookie(st.context.cookies)
