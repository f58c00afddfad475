import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import huggingface_hub
import pytest

from analytics.hub import HubFile, fetch
from schema.errors import HustingsError

FILE = HubFile("owner/model", "0" * 40, "onnx/part.bin", hashlib.sha256(b"right").hexdigest())


@pytest.fixture
def serve(monkeypatch):
    def set_content(content):
        def download(repository, name, revision, local_dir):
            assert (repository, revision, name) == FILE[:3]
            if content is None:
                raise ConnectionError("no network")
            Path(local_dir, "file").write_bytes(content)
            return f"{local_dir}/file"

        monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)

    return set_content


def test_the_network_is_needed_once_and_again_after_damage(serve, tmp_path):
    serve(b"right")
    path = fetch(FILE, tmp_path)
    serve(None)
    assert fetch(FILE, tmp_path).read_bytes() == b"right"

    path.write_bytes(b"ri")
    with pytest.raises(HustingsError, match="no network"):
        fetch(FILE, tmp_path)
    serve(b"right")
    assert fetch(FILE, tmp_path).read_bytes() == b"right"


def test_a_wrong_download_is_discarded(serve, tmp_path):
    serve(b"wrong")
    with pytest.raises(HustingsError, match="checksum"):
        fetch(FILE, tmp_path)
    assert all(path.read_bytes() != b"wrong" for path in tmp_path.rglob("*") if path.is_file())


class Mirror(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.send_response(200 if self.path.endswith(FILE.name) else 404)
        for header in {"ETag": FILE.sha256, "X-Repo-Commit": FILE.revision, "Content-Length": "5"}.items():
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(b"right")


@pytest.mark.parametrize("variable", ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"])
def test_a_mirror_is_read_with_a_timeout_that_stands_for_never(tmp_path, variable):
    script = f"from analytics.hub import *; print(fetch({FILE!r}, Path({str(tmp_path)!r})).read_text())"
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        env = os.environ | {"HF_ENDPOINT": url, "no_proxy": "127.0.0.1", variable: "1500000000"}
        done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
        server.shutdown()
    assert done.stdout == "right\n", done.stderr
