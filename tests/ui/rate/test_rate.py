"""The Rate page in Chromium, on a server that is for raters only. The ratings are simulated."""

import re

import pytest
from playwright.sync_api import expect

from srdemo.assess.study import Wording
from srdemo.store.database import DATABASE_FILE
from srdemo.store.roster import Roster
from srdemo.store.studies import Studies
from tests.support.commands import SRDEMO, serving
from tests.support.rate_page import expect_heading, mark, practise, start
from tests.support.studies import add_study, logged, sentences

RATERS_ONLY = (*SRDEMO, "app", "--raters-only")
SMALL = {"count": 3, "batch_size": 10}
AWKWARD = '<b>x</b> **x** $x$ :smile: a\\b "it\'s" </script> {{1+1}} &amp;'


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def address(browser, folder):
    with serving(folder, RATERS_ONLY) as (address, _):
        yield address


@pytest.fixture
def link(address, folder):
    def open_link(name, wording=None, **design):
        return (
            f"{address}/rate?study={add_study(folder, wording, name=name, **SMALL | design).token}"
        )

    return open_link


def test_all_else_is_shut_from_the_first_request(visit, address, link):
    link("shut")
    page = visit(f"{address}/studies")
    for path in ("studies", "results?study=shut", "evaluate", ""):
        page.goto(f"{address}/{path}")
        expect(page.get_by_role("button", name="Unlock")).to_be_visible()
        expect(page.get_by_role("combobox")).to_have_count(0)
    for path, status in (("preview=shut", 403), ("rater=", 404), ("study=shut", 404), ("", 404)):
        assert page.request.get(f"{address}/rate?{path}").status == status
    for path in ("studies/shut/ratings.csv", DATABASE_FILE, "rate-assets/..%2Fowner.py"):
        assert not re.search(
            "rater,batch|SQLite|secrets", page.request.get(f"{address}/{path}").text()
        )


def test_a_prolific_rater_by_keyboard_from_consent_to_code_and_blind(visit, address, link, folder):
    wording = Wording(AWKWARD, "I agree to this.", "C0 DE")
    open_link = link("prolific", wording, human=True) + "&PROLIFIC_PID=P1&STUDY_ID=S&SESSION_ID=Z"
    page, responses = visit(open_link), []
    page.on("requestfinished", lambda r: responses.append(_traffic(r)))
    expect(page.locator(".typed").first).to_have_text(AWKWARD)
    page.get_by_role("link", name="I do not agree").click()
    expect_heading(page, "You chose not to take part")
    page.get_by_role("link", name="Go back").click()
    expect_heading(page, "Welcome")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for criterion, key in (("Readability", "Home"), ("Meaning", "PageUp")):
        expect_heading(page, criterion)
        practise(page)
        page.keyboard.press("Enter")
        expect(page.get_by_text("Not saved: place your mark")).to_be_visible()
        for _ in range(10):
            mark(page, key)
    expect_heading(page, "You have finished")
    expect(page.get_by_role("link")).to_have_attribute("href", re.compile(r"\?cc=C0%20DE$"))
    assert [row["score"] for row in logged(folder, "prolific")] == ["0"] * 10 + ["60"] * 10

    traffic = "\n".join(responses)
    assert "item 10 of 10" in traffic
    assert not re.search(
        r"\b(good|twin|poor|human|SYSTEM|REPEAT|BAD_REF|REF)\b|file:|ity-\d", traffic
    )
    expect(visit(open_link).get_by_text("C0 DE")).to_be_visible()  # From another device.
    (rater,) = [each for each in Roster(folder, "prolific").raters() if each.assigned]
    assert (rater.prolific_pid, rater.prolific_session) == ("P1", "Z") and rater.consented_at


def _traffic(request):
    response = request.response()
    body = response.text() if request.resource_type == "fetch" else ""
    return f"{request.url} {request.post_data} {response.headers} {body}"


def test_a_phone_a_double_click_a_second_tab_and_a_return(visit, link, folder):
    outputs = {"a": [f"{AWKWARD} {text}" for text in sentences(7)]}
    open_link = link("tabs", count=7, outputs=outputs, criteria=["meaning"])
    page = visit(open_link, has_touch=True, is_mobile=True)
    page.set_viewport_size({"width": 390, "height": 750})
    start(page)
    expect(page.locator(".output")).to_contain_text("x</b> **x**")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    second = page.context.new_page()
    second.goto(open_link)
    expect_heading(second, "Meaning: item 1 of 10")

    slider = page.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] - 1, "y": 20})
    page.get_by_role("button", name="Save").dblclick()
    expect_heading(page, "Meaning: item 2 of 10")
    mark(second, "Home")
    expect(second.get_by_text("had been rated already")).to_be_visible()
    assert [row["score"] for row in logged(folder, "tabs")] == ["100"]
    expect_heading(visit(page.url), "Meaning: item 2 of 10")


def test_a_failed_save_keeps_the_item_and_full_and_closed_have_their_pages(visit, link, folder):
    open_link = link("failing", ratings_per_item=1, criteria=["readability"])
    page = visit(f"{open_link}&PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}")
    start(page)
    expect_heading(visit(f"{open_link}&PROLIFIC_PID={{{{%PROLIFIC_PID%}}}}"), "This study is full")
    database = folder / DATABASE_FILE
    database.rename(folder / "away")
    database.mkdir()
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not saved. The server cannot use its storage.")).to_be_visible()
    database.rmdir()
    (folder / "away").rename(database)
    page.keyboard.press("Enter")
    expect_heading(page, "Readability: item 2 of 10")

    log = folder / "studies" / "failing" / "ratings.csv"
    log.unlink()
    log.mkdir()  # It cannot be opened for writing, as when a spreadsheet holds it.
    mark(page, "Home")
    log.rmdir()

    Studies(folder).set_open("failing", False)
    mark(page)
    expect_heading(page, "This study is closed")
    expect(page.get_by_text("That mark was not saved.")).to_be_visible()
    assert [row["score"] for row in logged(folder, "failing")] == ["100", "0"]


def test_a_rater_goes_on_after_the_server_is_killed(visit, tmp_path):
    add_study(tmp_path, **SMALL)
    token = Roster(tmp_path, "trial").raters()[0].token
    with serving(tmp_path, RATERS_ONLY) as (address, process):
        page = visit(f"{address}/rate?rater={token}")
        start(page)
        mark(page)
        process.kill()
        process.wait()
        page.keyboard.press("Home")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Not saved. The server did not answer.")).to_be_visible()
    with serving(tmp_path, RATERS_ONLY, port=int(address.rpartition(":")[2])):
        page.keyboard.press("Enter")
        expect_heading(page, "Readability: item 3 of 10")
    assert [row["score"] for row in logged(tmp_path)] == ["100", "0"]
