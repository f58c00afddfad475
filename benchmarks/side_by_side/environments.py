"""An environment of its own for each of the other tools, made once."""

import asyncio
import shutil
import subprocess
import sys
from pathlib import Path

import rattler
from rattler.package_streaming import download_and_extract

from hustings.servers.programs import install_once

_UV = Path(sys.executable).with_name("uv")
# relatio also requires AllenNLP, which does not install on a current Python and which its dependency path never calls.
_RELATIO_NEEDS = "pandas nltk spacy gensim scikit-learn networkx pyvis matplotlib umap-learn hdbscan kneed"
_INSTALLS = {
    # An old numba would be chosen, since it sets no limit on NumPy, and fail with the new one.
    "relatio": [[*_RELATIO_NEEDS.split(), "sentence-transformers", "numba>=0.65"], ["--no-deps", "relatio==0.3.0"]],
    "narrativegraphs": [["narrativegraphs==0.5.0"]],
}
_PYTHONS = {"relatio": "3.13", "narrativegraphs": sys.executable}  # gensim has no later build


async def _fetch_parser(folder: Path) -> None:
    gateway = rattler.Gateway(cache_dir=folder / "downloads")
    found = await gateway.query(["conda-forge"], ["noarch"], ["spacy-model-en_core_web_sm 3.8.*"], recursive=False)
    record = found[0][0]
    await download_and_extract(rattler.Client(), record.url, folder / "package", record.sha256)


def python_of(tool: str, cache: Path) -> Path:
    parser = install_once(cache / "en_core_web_sm", "en_core_web_sm", lambda folder: asyncio.run(_fetch_parser(folder)))

    def install(folder: Path) -> None:
        subprocess.run([_UV, "venv", "--quiet", "--no-project", "--python", _PYTHONS[tool], folder], check=True)
        for requirements in _INSTALLS[tool]:
            options = ["--quiet", "--system-certs", "--compile-bytecode", "--python", folder]
            subprocess.run([_UV, "pip", "install", *options, *requirements], check=True)
        [packages] = folder.glob("lib/*/site-packages")
        shutil.copytree(parser / "package" / "site-packages", packages, dirs_exist_ok=True)

    return install_once(cache / tool, tool, install) / "bin" / "python"
