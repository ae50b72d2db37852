"""The Rate page's HTML for a screen."""

import hashlib
import secrets
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

from jinja2 import Environment, FileSystemLoader, Template
from starlette.requests import Request
from starlette.responses import HTMLResponse

from srdemo.locations import APP_FOLDER
from srdemo.scoring.differences import mark_differences
from srdemo.studies.design.workload import workload
from srdemo.studies.methods.registry import method_named
from srdemo.studies.phrasebook import FIRST_LANGUAGE, Phrasebook, shipped
from srdemo.studies.ratings import now
from srdemo.studies.store.answers import MOST_CHARACTERS
from srdemo.studies.store.seat import View
from srdemo.ui.server.owner import has_owner_cookie
from srdemo.ui.widgets import rating_scale

_ASSET_FOLDERS = [Path(file).with_name("assets") for file in (__file__, rating_scale.__file__)]
# The address holds a rater's secret, so it is not passed on to a site that they go to next.
_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Rate-Page": "1"}
_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc="
_SCRIPTS_PHRASES = ("no_answer", "no_storage", "not_saved", "choose_first")


@cache
def _template() -> Template:
    loader = FileSystemLoader([APP_FOLDER / "pages", *_ASSET_FOLDERS])
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    # The version changes with the scripts and styles, so that no browser keeps earlier ones.
    assets = sorted(path for folder in _ASSET_FOLDERS for path in folder.glob("rat*"))
    version = hashlib.sha256(b"".join(map(Path.read_bytes, assets))).hexdigest()[:8]
    return environment.get_template("rate.html", globals={"version": version})


@cache
def _item_template(path: Path) -> Template:
    return _template().environment.from_string(path.read_text(encoding="utf-8"))


def _page(book: Phrasebook, status: int = 200, **content: object) -> HTMLResponse:
    return HTMLResponse(_template().render(book=book, say=book.say, **content), status, _HEADERS)


def failure_page(message: str, status: int) -> HTMLResponse:
    return _page(shipped(FIRST_LANGUAGE), status, failure=message)


def known_raters_page(view: View, known: dict[str, str], newcomer_address: str) -> HTMLResponse:
    """Offer to continue as a rater who has used this browser. `known` maps tokens to names."""
    book = view.stored.wording.phrasebook
    return _page(book, known_raters=known, newcomer_address=newcomer_address)


def took_part_page(view: View) -> HTMLResponse:
    """Tell a finished rater who comes with a new Prolific session that there is no more to do."""
    return _page(view.stored.wording.phrasebook, took_part=True)


def screen_page(request: Request, view: View, notice: str = "") -> HTMLResponse:
    """Render a view's screen. `notice` is the name of a phrase to show above it."""
    screen, wording, query = view.screen, view.stored.wording, request.query_params
    content: dict[str, object] = {}
    if screen.kind == "welcome":
        content = _welcome(request, view)
    elif screen.kind == "done":
        content = _completion(view)
    elif screen.criterion:
        content = _item(view)
    return _page(
        wording.phrasebook,
        screen=screen,
        wording=wording,
        design=view.stored.study.design,
        notice=notice,
        from_prolific=view.from_prolific,
        is_preview="preview" in query,
        longest_answer=MOST_CHARACTERS,
        status=200,
        **content,
    )


def _welcome(request: Request, view: View) -> dict[str, object]:
    study, query = view.stored.study, request.query_params
    is_owner = has_owner_cookie(request.cookies)
    return {
        "instructions": view.stored.wording.instructions_for(study.design),
        "workload": workload(study),
        "ticket": secrets.token_hex(16),
        "asks_name": "study" in query and not view.from_prolific,
        "has_declined": "declined" in query,
        "own_address": f"rate?{request.url.remove_query_params('declined').query}",
        "is_owners_try": is_owner and "preview" not in query and "in_earnest" not in query,
        "preview_address": f"rate?{urlencode({'preview': study.name})}",
    }


def _item(view: View) -> dict[str, object]:
    screen, wording, design = view.screen, view.stored.wording, view.stored.study.design
    book, criterion = wording.phrasebook, wording.criterion(design, screen.criterion)
    item = rating_scale.scale_data(book, criterion, screen.output, screen.reference)
    item["phrases"] |= {name: book.say(name) for name in _SCRIPTS_PHRASES}
    method = method_named(design.method)
    item |= method.script_data(design, book, screen.output, screen.mark)
    return {
        "phrases": method.phrases(design),
        "item_template": _item_template(method.template),
        "criterion": criterion,
        "shows_reference": design.shows_reference(screen.criterion),
        "rater": view.rater,
        "marked": mark_differences(screen.output, screen.other) if screen.other else None,
        "item": item | {"screen": screen.id, "shown_at": now()},
    }


def _completion(view: View) -> dict[str, object]:
    code, return_address = view.stored.wording.completion, ""
    if code.lower().startswith(("https://", "http://")):
        code, return_address = "", code
    elif code and view.from_prolific:
        return_address = _PROLIFIC_RETURN + quote(code)
    return {"code": code, "return_address": return_address, "last_comment": view.last_comment}
