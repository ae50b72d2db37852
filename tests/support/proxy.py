"""A real nginx on the loopback, with TLS and the configuration that the manual gives."""

import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.support.commands import ROOT

NGINX = shutil.which("nginx", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/sbin")
needs_nginx = pytest.mark.skipif(
    not (os.name == "posix" and NGINX and shutil.which("openssl")),
    reason="Install nginx and openssl to test the app behind HTTPS.",
)
_BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _documented_server(folder, port, app_address):
    """Only the places differ: the port, the certificate's folder and the app's address."""
    manual = (ROOT / "docs" / "server.md").read_text(encoding="utf-8")
    (server,) = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/rate.example.org": str(folder),
        "http://127.0.0.1:8501": app_address,
    }.items():
        assert documented in server
        server = server.replace(documented, here)
    return server


@contextmanager
def proxying(folder, port, app_address):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
    subprocess.run([*certify.split(), *files], cwd=folder, check=True, capture_output=True)
    buffers = "".join(f"{name}_temp_path {folder / name};\n" for name in _BUFFERS)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}\n"
        f"http {{\n{buffers}{_documented_server(folder, port, app_address)}}}\n"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        try:
            while not _listens(port):
                assert nginx.poll() is None, "nginx stopped."
                time.sleep(0.05)
            yield
        finally:
            nginx.terminate()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
