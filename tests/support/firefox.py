"""An ordinary Firefox, driven by Marionette. Playwright drives only its own build."""

import shutil
from contextlib import contextmanager

import pytest

from tests.support.commands import free_port

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
needs_firefox = pytest.mark.skipif(not FIREFOX, reason="Install Firefox to test a page in it.")
_SECONDS_TO_WAIT = 90


@contextmanager
def running_firefox(folder):
    from marionette_driver.marionette import Marionette

    log = str(folder / "firefox.log")
    firefox = Marionette(
        bin=FIREFOX, port=free_port(), headless=True, workspace=str(folder), gecko_log=log
    )
    try:
        firefox.start_session({"acceptInsecureCerts": True})
        firefox.timeout.implicit = _SECONDS_TO_WAIT
        yield firefox
    finally:
        firefox.cleanup()


def find(firefox, xpath):
    """Waits until it is there."""
    return firefox.find_element("xpath", xpath)
