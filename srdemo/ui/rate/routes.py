"""The Rate page's requests: by the open link, by a personal link, or as the owner's preview."""

import hashlib
import sys
from collections.abc import Mapping
from dataclasses import replace

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from srdemo.assess.design.screens import preview_screen
from srdemo.errors import InputError, StoreError
from srdemo.locations import data_folder
from srdemo.store.rating_desk import Arrival, RatingDesk, UnknownLink, View
from srdemo.store.studies import Studies
from srdemo.ui.rate.pages import failure_page, screen_page
from srdemo.ui.server.access import COOKIE_SECONDS
from srdemo.ui.server.owner import has_owner_cookie

_LONGEST_DETAIL = 100
_SHORTEST_TICKET = 16
_ALREADY_RATED = "That item had been rated already, perhaps in another tab. The first mark stands."

_Form = Mapping[str, str]


def rate_routes() -> list[BaseRoute]:
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [
        Route(f"{base}/rate", _rate, methods=["GET", "POST"]),
        Mount(
            f"{base}/rate-assets",
            StaticFiles(packages=[("srdemo.ui.rate", "assets"), ("srdemo.ui.widgets", "assets")]),
        ),
    ]


async def _rate(request: Request) -> Response:
    form = None
    if request.method == "POST":
        form = {name: str(value) for name, value in (await request.form(max_files=0)).items()}
    try:
        return await run_in_threadpool(_respond, request, form)
    except UnknownLink as error:
        return failure_page(str(error), 404)
    except InputError as error:
        return failure_page(str(error), 400)
    except StoreError as error:
        # The cause names the server's folders, so it goes to its owner alone.
        print(f"Error: {error}", file=sys.stderr, flush=True)
        message = "The server cannot use its storage. Try again, or tell the study's organiser."
        return failure_page(message, 503)


def _respond(request: Request, form: _Form | None) -> Response:
    query = request.query_params
    if "preview" in query:
        return _preview(request, form)
    desk = RatingDesk(data_folder())
    if "study" in query:
        return _by_open_link(request, form, desk)
    return _by_personal_link(request, form, desk)


def _by_open_link(request: Request, form: _Form | None, desk: RatingDesk) -> Response:
    query = request.query_params
    study, cookie = query["study"], _cookie_name(query["study"])
    prolific = (_detail(query, name) for name in ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID"))
    arrival = Arrival(_detail(form or {}, "name"), *prolific)
    token = desk.recognize(study, request.cookies.get(cookie, ""), arrival.prolific_pid)
    if not token and form and len(form.get("ticket", "")) >= _SHORTEST_TICKET:
        token = desk.join(study, form["ticket"], arrival)
    if not token:
        view = replace(desk.first_view(study), from_prolific=bool(arrival.prolific_pid))
        return screen_page(request, view)
    response = RedirectResponse(f"rate?rater={token}", 303)
    response.set_cookie(cookie, token, max_age=COOKIE_SECONDS, httponly=True)
    return response


def _by_personal_link(request: Request, form: _Form | None, desk: RatingDesk) -> Response:
    token = request.query_params.get("rater", "")
    if form is None:
        return screen_page(request, desk.view(token))
    score = _number(form.get("score", ""))
    view, is_taken = desk.answer(token, form.get("screen", ""), score, form.get("shown_at", ""))
    if "score" not in form:
        return RedirectResponse(f"rate?rater={token}", 303)
    if is_taken:
        return screen_page(request, view)
    is_closed = view.screen.kind in ("closed", "excluded")
    return screen_page(request, view, "That mark was not saved." if is_closed else _ALREADY_RATED)


def _preview(request: Request, form: _Form | None) -> Response:
    if not has_owner_cookie(request.cookies):
        return failure_page("A preview is for the study's owner.", 403)
    stored = Studies(data_folder()).get(request.query_params["preview"])
    step = (_number(form.get("screen", "")) or 0) + 1 if form else 0
    return screen_page(request, View(stored, preview_screen(stored.study, step)))


def _cookie_name(study_token: str) -> str:
    return f"srdemo_rater_{hashlib.sha256(study_token.encode()).hexdigest()[:8]}"


def _detail(fields: Mapping[str, str], name: str) -> str:
    """A placeholder that Prolific did not fill in would make all its visitors one rater."""
    value = " ".join(fields.get(name, "").split())[:_LONGEST_DETAIL]
    return "" if value.startswith("{{") else value


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 9 else None
