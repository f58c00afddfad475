import hashlib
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
