"""Running srdemo as a user does."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).parents[2]
SRDEMO = (sys.executable, "-m", "srdemo")


def run(*arguments, stdin="", command=SRDEMO, cwd=ROOT, **environment):
    result = subprocess.run(
        [*command, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


@contextmanager
def folder_in_memory():
    """Where that can be had. On a disk, every rating's commit waits for its sync."""
    memory = Path("/dev/shm")
    with tempfile.TemporaryDirectory(dir=memory if memory.is_dir() else None) as name:
        yield Path(name)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(
    data_folder, command=(*SRDEMO, "app"), port_flag="--port", cwd=ROOT, port=None, **environment
):
    """Yields the app's address and its process."""
    port = port or free_port()
    settings = {"STREAMLIT_SERVER_HEADLESS": "true", "SRDEMO_DATA_DIR": str(data_folder)}
    process = subprocess.Popen(
        [*command, port_flag, str(port)], cwd=cwd, env=os.environ | settings | environment
    )
    try:
        deadline = time.monotonic() + 120
        while not _answers(port):
            assert process.poll() is None, "The server stopped."
            assert time.monotonic() < deadline, "The server did not start."
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        process.wait(30)


def _answers(port):
    """The port is bound before the app has started, so a connection alone proves too little."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as client, suppress(OSError):
        client.request("GET", "/_stcore/health")
        return client.getresponse().status == 200
    return False
