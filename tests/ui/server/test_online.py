"""The app as it is online: behind nginx with TLS, and in another site's frame.

One server takes its key from the environment. It needs no model, and its ratings are simulated.
"""

import random
import re
import string
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from srdemo.trees.formats.packing import pack
from tests.support.commands import ROOT, SRDEMO, free_port, serving
from tests.support.explore_page import choose, give, graphs, panel
from tests.support.firefox import find, needs_firefox, running_firefox
from tests.support.proxy import needs_nginx, proxying
from tests.support.rate_page import mark, start
from tests.support.studies import add_study, logged
from tests.support.trees import DOGS, flat_sentence, tree_of

KEY = "a key=for/the+tests"
SMALL = {"count": 3, "batch_size": 10, "criteria": ("readability",)}

pytestmark = needs_nginx


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def address(browser, folder, tmp_path_factory):
    port = free_port()
    public = f"https://127.0.0.1:{port}"
    # A torch that cannot be imported ends the model's process at once, which saves seconds.
    no_torch = tmp_path_factory.mktemp("no-torch")
    (no_torch / "torch.py").write_text("raise ImportError('These tests need no model.')")
    environment = {
        "SRDEMO_OWNER_KEY": KEY,
        "STREAMLIT_SERVER_ENABLE_XSRF_PROTECTION": "false",
        "PYTHONPATH": f"{no_torch}:{ROOT}",
    }
    with (
        serving(folder, (*SRDEMO, "app", "--public-url", public), **environment) as (app, _),
        proxying(tmp_path_factory.mktemp("nginx"), port, app),
    ):
        yield public


@pytest.fixture
def visit(visit):
    return partial(visit, ignore_https_errors=True)


@pytest.fixture
def other_site(address, tmp_path):
    """To a browser, localhost and 127.0.0.1 are two sites."""
    frame = f'<iframe src="{address}/studies" width="1300" height="1100"></iframe>'
    (tmp_path / "index.html").write_text(frame)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://localhost:{server.server_port}"
        server.shutdown()


def unlock(page, key):
    page.get_by_label("Key").fill(key)
    page.get_by_role("button", name="Unlock").click()


def test_from_the_owners_page_to_a_raters_link_and_back(visit, address, folder):
    add_study(folder, name="online", **SMALL)
    owner = visit(f"{address}/studies?{urlencode({'key': KEY})}")
    link = owner.locator("code", has_text="rate?study=").first.inner_text()
    assert link.startswith(f"{address}/rate?") and "key" not in owner.url
    assert not (folder / "owner-key.txt").exists()

    rater = visit(link)
    start(rater)
    mark(rater)
    assert rater.url.startswith(f"{address}/rate?rater=")
    assert [row["score"] for row in logged(folder, "online")] == ["100"]
    for page in (owner, rater):
        cookies = page.context.cookies()
        assert cookies and all(cookie["secure"] for cookie in cookies)
    assert rater.request.get(f"{address}/rate?preview=online").status == 403
    assert owner.request.get(f"{address}/rate?preview=online").status == 200

    owner.get_by_role("link", name="Results →").click()
    expect(owner.get_by_text("Quality control").first).to_be_visible()


def test_a_shared_link_with_a_large_tree(visit, address):
    letters = random.Random(0)
    words = ["".join(letters.choices(string.ascii_lowercase, k=1500)) for _ in range(8)]
    packed = pack(tree_of(flat_sentence(words)))
    assert len(packed) > 8 * 1024, "nginx's default would pass this."
    page = visit(f"{address}/?tree={packed}")
    choose(page, "Link and downloads")
    link = panel(page, "closer").locator("code").inner_text()
    assert link.startswith(f"{address}/?") and link.endswith(f"tree={packed}")
    expect(graphs(page).first).to_contain_text(words[0][:10])


def test_the_key_in_a_frame_that_gets_no_cookies(visit, address, other_site, folder):
    add_study(folder, name="framed", **SMALL)
    page, addresses = visit(other_site), []
    page.on("request", lambda request: addresses.append(request.url))
    frame = page.frame_locator("iframe")
    unlock(frame, "not the key")
    expect(frame.get_by_role("alert")).to_have_text("That is not the key.")
    unlock(frame, KEY)
    preview = frame.get_by_role("link", name="Preview as a rater").get_attribute("href")
    assert not page.context.cookies()
    frame.get_by_role("link", name="Evaluate").click()
    over_nginxs_default = f"# {'x' * 998}\n" * 1100 + DOGS
    give(frame, "treebank", over_nginxs_default)
    expect(frame.get_by_role("button", name="Start")).to_be_enabled()

    (spent,) = [each for each in addresses if "ticket" in each]
    page.goto(spent)
    expect(page.get_by_role("button", name="Unlock")).to_be_visible()
    other_study = re.sub("preview=[^&]*", "preview=other", preview)
    assert page.request.get(f"{address}/{other_study}").status == 403
    page.goto(f"{address}/{preview}")
    start(page)


@needs_firefox
def test_a_rater_in_firefox_by_mouse_and_keyboard(address, folder, tmp_path):
    from marionette_driver.keys import Keys

    study = add_study(folder, name="firefox", **SMALL)
    with running_firefox(tmp_path) as firefox:

        def slider_of(heading):
            find(firefox, f"//h1[contains(., '{heading}')]")
            # It gets the focus once the page's script is ready.
            return firefox.find_element("css selector", "input[type=range]:focus")

        firefox.navigate(f"{address}/rate?study={study.token}")
        find(firefox, "//button[contains(., 'Start')]").click()
        find(firefox, "//button[contains(., 'Begin the practice')]").click()
        for number in (1, 2):
            slider_of(f"{number} of 2").send_keys(Keys.END, Keys.ENTER)
        slider_of("item 1 of 10").click()  # In the middle.
        find(firefox, "//button[contains(., 'Save and go on')]").click()
        slider_of("item 2 of 10")
        firefox.refresh()
        for number in range(2, 11):
            slider_of(f"item {number} of 10").send_keys(Keys.END, Keys.ENTER)
        find(firefox, "//h1[contains(., 'You have finished')]")
    assert [row["score"] for row in logged(folder, "firefox")] == ["50"] + ["100"] * 9
