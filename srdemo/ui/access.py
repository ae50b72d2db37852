"""Telling visitors apart, by a random cookie that owns their ratings."""

import secrets

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

_COOKIE = "srdemo_visitor"
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.


async def _set_visitor_cookie(request: Request, call_next: RequestResponseEndpoint) -> Response:
    response = await call_next(request)
    # Only with the page itself: its scripts load side by side, and each would get another.
    if "text/html" in request.headers.get("accept", ""):
        visitor = request.cookies.get(_COOKIE) or secrets.token_urlsafe()
        response.set_cookie(_COOKIE, visitor, max_age=COOKIE_SECONDS, httponly=True)
    return response


VISITOR_COOKIE_MIDDLEWARE = Middleware(BaseHTTPMiddleware, dispatch=_set_visitor_cookie)


def current_visitor() -> str:
    """A browser that refuses cookies is a new visitor after each reload."""
    without_cookie: str = st.session_state.setdefault("visitor", secrets.token_urlsafe())
    return st.context.cookies.get(_COOKIE) or without_cookie


def serves_only_this_computer() -> bool:
    return st.get_option("server.address") in ("127.0.0.1", "localhost", "::1")
