"""A stand-in for the Hugging Face hub, on the loopback, that can answer “too many requests”."""

import hashlib
import json
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.commands import run

COMMIT = "a" * 40
_FILES = {
    "config.json": b'{"model_type": "bart"}',
    "vocab.json": b"{}",
    "model.safetensors": b"weights",
}
# In a process of its own, as the client reads its address once. Its pauses are cut out.
_LOCATE = f"""
import sys, time
from srdemo.errors import ModelError
from srdemo.model.base import locate_base
time.sleep = lambda seconds: None
try:
    print(locate_base("some/bart", "{COMMIT}"))
except ModelError as error:
    sys.exit(str(error))
"""


def _digest(content):
    return hashlib.sha1(content).hexdigest()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if "/tree/" in self.path:
            listing = [
                {"type": "file", "path": path, "size": len(content), "oid": _digest(content)}
                for path, content in _FILES.items()
            ]
            self._answer("listing", json.dumps(listing).encode())
        elif name in _FILES:
            self._answer(self.command if name == "model.safetensors" else "small", _FILES[name])
        else:
            self.send_error(404)

    do_HEAD = do_GET

    def _answer(self, kind, content):
        if self.server.refusals.get(kind):
            self.server.refusals[kind] -= 1
            self.send_error(429)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", _digest(content))
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)


@contextmanager
def mock_hub(refusals):
    """`refusals` says how often to refuse the "listing", and the weights' "HEAD" and "GET"."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.refusals = refusals
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


def locate_on(hub, cache):
    settings = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HUB_CACHE": str(cache),
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
    }
    return run("-c", _LOCATE, command=(sys.executable,), **settings)
