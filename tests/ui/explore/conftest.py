import sys

import pytest
from playwright.sync_api import expect

from tests.support.commands import serving
from tests.support.explore_page import (
    output,
)

STREAMLIT_RUN = (sys.executable, "-m", "streamlit", "run", "app.py")


@pytest.fixture(scope="session")
def data_folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def server(browser, data_folder):
    forgetful = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "0"}
    with serving(data_folder, STREAMLIT_RUN, "--server.port", **forgetful) as started:
        yield started


@pytest.fixture
def page(visit, server):
    page = visit(server[0], permissions=["clipboard-read", "clipboard-write"])
    expect(output(page)).to_contain_text("The keys")
    return page


@pytest.fixture
def owner_key(server, data_folder):
    return (data_folder / "owner-key.txt").read_text().strip()
