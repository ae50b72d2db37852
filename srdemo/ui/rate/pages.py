"""The Rate page's HTML for a screen."""

import secrets
from functools import cache
from urllib.parse import quote

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, Template
from starlette.requests import Request
from starlette.responses import HTMLResponse

from srdemo.assess.design.workload import workload
from srdemo.assess.ratings import STATEMENTS, now
from srdemo.locations import APP_FOLDER
from srdemo.store.rating_desk import View
from srdemo.version import __version__

# The address holds a rater's secret, so it is not passed on to a site that they go to next.
_HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Rate-Page": "1"}
_PROLIFIC_RETURN = "https://app.prolific.com/submissions/complete?cc="


@cache
def _template() -> Template:
    loader = ChoiceLoader(
        [FileSystemLoader(APP_FOLDER / "pages"), PackageLoader("srdemo.ui.widgets", "assets")]
    )
    environment = Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template("rate.html", globals={"version": __version__})


def failure_page(message: str, status: int) -> HTMLResponse:
    return HTMLResponse(_template().render(failure=message), status, _HEADERS)


def screen_page(request: Request, view: View, notice: str = "") -> HTMLResponse:
    screen, wording = view.screen, view.stored.wording
    statement = STATEMENTS[screen.criterion]
    code, return_address = wording.completion, ""
    if code.lower().startswith(("https://", "http://")):
        code, return_address = "", code
    elif code and view.from_prolific:
        return_address = _PROLIFIC_RETURN + quote(code)
    html = _template().render(
        screen=screen,
        wording=wording,
        notice=notice,
        statement=statement,
        item={
            "criterion": screen.criterion,
            "statement": statement,
            "output": screen.output,
            "reference": screen.reference,
            "saved": None,
            "button": "Save and go on",
            "screen": screen.id,
            "shown_at": now(),
        },
        workload=workload(view.stored.study) if screen.kind == "welcome" else None,
        code=code,
        return_address=return_address,
        from_prolific=view.from_prolific,
        ticket=secrets.token_hex(16),
        asks_name="study" in request.query_params and not view.from_prolific,
        is_preview="preview" in request.query_params,
        has_declined="declined" in request.query_params,
        own_address=f"rate?{request.url.remove_query_params('declined').query}",
    )
    return HTMLResponse(html, headers=_HEADERS)
