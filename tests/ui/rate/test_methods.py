"""Error spans and experiments on the Rate page, and under a kill. The ratings are simulated."""

import html
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from urllib.parse import urlencode
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from srdemo.studies.store.roster import Roster
from srdemo.studies.store.studies import Studies
from srdemo.studies.wording import Wording
from tests.support.access import serious_faults
from tests.support.commands import SRDEMO, serving
from tests.support.rate_page import expect_heading
from tests.support.studies import add_experiment, add_study, item_table, logged

SPANS = {"method": "error-spans", "criteria": ["meaning"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def server(browser, folder):
    with serving(folder, (*SRDEMO, "app", "--raters-only")) as started:
        yield started


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_errors_are_marked_by_keyboard_after_a_practice_that_checks(visit, server, folder):
    stored = add_study(folder, name="keys", count=3, **SPANS)
    page = visit(f"{server[0]}/rate?study={stored.token}", color_scheme="dark")
    page.get_by_role("button", name="Start").press("Enter")
    page.get_by_role("button", name="Begin the practice").press("Enter")
    expect(page.locator(".word").first).to_be_focused()
    press(page, "Tab", "End", "Enter")
    expect(page.get_by_role("status")).to_have_text("To go on, mark the error: “was”.")
    press(page, "Shift+Tab", "ArrowRight", "ArrowRight", "Space")
    page.get_by_role("slider").press("Enter")
    expect(page.get_by_role("status")).to_contain_text("choose the kind of error for “was”")
    page.get_by_role("button", name="was, Minor").press("2")
    assert serious_faults(page) == []
    page.get_by_role("slider").press("Enter")
    expect_heading(page, "Meaning: practice 2 of 2")
    press(page, "End", "Space", "Space", "Tab", "Tab", "Tab", "Tab", "Home", "Enter")
    expect_heading(page, re.compile("item 1 of"))
    press(page, "ArrowRight", "Space", "ArrowRight", "Space", "Space", "1")
    page.get_by_role("slider").press("Home")
    press(page, "Enter")
    expect_heading(page, re.compile("item 2 of"))
    (row,) = logged(folder, "keys")
    (span,) = json.loads(row["spans"])
    assert row["output"][span["start_i"] : span["end_i"] + 1].split() == row["output"].split()[1:3]
    assert (span["severity"], span["error_type"], row["score"]) == ("major", "order", "0")


def test_errors_are_marked_by_tap_in_french_with_a_kind_of_ones_own(visit, server, folder):
    outputs = {"one": [f"Le {n} 😀 <b>x</b> dort & rêve bien ." for n in "123"]}
    design = SPANS | {"error_kinds": ["<i>Ton"], "outputs": outputs}
    stored = add_study(folder, Wording(language="fr"), name="taps", count=3, **design)
    page = visit(f"{server[0]}/rate?study={stored.token}", has_touch=True)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("button").tap()
    page.get_by_role("button", name="entra").tap()
    steps = (("jouait", "forme"), ("il manque",), ("rêve", "<i>ton", "Majeure", "il manque"))
    for names in steps:
        for name in names:
            page.get_by_role("button", name=name).first.tap()
        page.get_by_role("slider").tap()
        # Read before a tap has waited for this screen, it could be the last one's.
        heading = page.get_by_role("heading").inner_text()
        page.get_by_role("button", name="Enregistrer").tap()
        expect(page.get_by_role("heading")).not_to_have_text(heading)
    (row,) = logged(folder, "taps")
    word, missing = json.loads(row["spans"])
    assert row["output"][word["start_i"] : word["end_i"] + 1] == "rêve"
    assert (word["severity"], word["error_type"], missing["start_i"]) == (
        "major",
        "<i>ton",
        "missing",
    )


def test_an_experiment_is_rated_from_1_to_7(visit, server, folder):
    page = visit(f"{server[0]}/rate?study={add_experiment(folder, 'seven').token}")
    page.get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Begin the practice").click()
    expect(page.get_by_role("radio")).to_have_count(7)
    assert serious_faults(page) == []
    press(page, "Enter")
    expect(page.get_by_role("status")).to_contain_text("make your choice first")
    for keys, heading in (
        (["7"], "practice 2"),
        (["1"], "item 1 of 14"),
        (["6"], "item 2"),
        (["ArrowLeft", "ArrowLeft"], "item 3"),
    ):
        press(page, *keys, "Enter")
        expect_heading(page, re.compile(heading))
    rows = [(row["score"], row["item_type"], row["scale"]) for row in logged(folder, "seven")]
    assert rows == [("6", "FILLER", "7"), ("3", "FILLER", "7")]


def test_no_confirmed_span_or_rating_is_lost_when_the_server_is_killed(server, folder):
    """This ends the module's server, and so comes last."""
    add_study(folder, name="spans", ratings_per_item=6, **SPANS)
    add_experiment(folder, "lists", item_table(100))
    confirmed, enough = [], threading.Event()

    def rate(study, rater):
        link, number = f"{server[0]}/rate?rater={rater.token}", 0
        with suppress(OSError, HTTPException):
            page = urlopen(link).read().decode()
            while screen := re.search(r'"screen"(?:: | value=)"([^"]+)"', html.unescape(page)):
                is_item, fields = ": item " in page, {"screen": screen[1]}
                if "data-item" in page:
                    marks = [{"words": [0, 1], "severity": "major", "kind": "order"}] * (number % 2)
                    fields |= {"score": 1 + number % 7, "marks": json.dumps(marks)}
                page = urlopen(link, urlencode(fields).encode()).read().decode()
                if is_item:
                    has_span = study == "spans" and bool(number % 2)
                    confirmed.append((study, rater.pseudonym, number + 1, 1 + number % 7, has_span))
                    number += 1
                if len(confirmed) > 150:
                    enough.set()

    with ThreadPoolExecutor(12) as pool:
        for study in ("spans", "lists"):
            for rater in Roster(folder, study).raters()[:6]:
                pool.submit(rate, study, rater)
        assert enough.wait(120)
        server[1].kill()
    assert Studies(folder).recover() == []
    saved = {
        (study, r["rater"], int(r["position"]), int(r["score"]), "order" in r.get("spans", ""))
        for study in ("spans", "lists")
        for r in logged(folder, study)
    }
    assert {each[0] for each in confirmed} == {"spans", "lists"} and set(confirmed) <= saved
