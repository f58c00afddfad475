"""From nothing to working offline, as an ordinary user. It downloads the servers, about 500 MB."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.reliability.corpus import write_edition
from tests.reliability.trial import eventually

_ACCOUNT = 65534  # nobody: initdb wants an account with a name
# It may read as root does, since root's Python may lie in root's home.
_AS_A_USER = [
    *("setpriv", f"--reuid={_ACCOUNT}", f"--regid={_ACCOUNT}", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"),
]


@pytest.fixture
def home():
    """Not under pytest's folder, which is closed to other accounts."""
    with tempfile.TemporaryDirectory(prefix="a user's home ") as name:
        os.chown(name, _ACCOUNT, _ACCOUNT)
        yield Path(name)


@pytest.mark.long
@pytest.mark.skipif(os.geteuid() != 0 or not all(map(shutil.which, ("setpriv", "ip"))), reason="needs root on Linux")
def test_interrupted_installations_heal_and_then_nothing_needs_the_network(home):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("HUSTINGS_", "XDG_"))}
    options = {"env": env | {"HOME": str(home)}, "cwd": home, "text": True}
    hustings, cache = [*_AS_A_USER, sys.executable, "-m", "hustings"], home / ".cache" / "hustings"
    run = [*hustings, "run", str(write_edition(home / "speeches.csv", 1))]
    try:
        for program, sign in (("postgresql-*", "downloads/packages/*"), ("neo4j-*", "downloads/repository/*")):
            cut_short = subprocess.Popen(run, **options)
            eventually(lambda: any(cache.glob(f"{program}/{sign}")) or cut_short.poll() is not None, 900)  # noqa: B023
            cut_short.kill()
            assert cut_short.wait() == -signal.SIGKILL
            assert not any(cache.glob(f"{program}/.installed"))
        subprocess.run(run, check=True, **options)
    finally:
        subprocess.run([*hustings, "down"], check=True, **options)
    assert (home / ".local" / "share" / "hustings" / "postgres").stat().st_uid == _ACCOUNT

    write_edition(home / "speeches.csv", 2)
    options["env"]["HUSTINGS_HOME"] = str(home / "another workspace")
    steps = [
        ["ip", "link", "set", "lo", "up"],
        run,
        [*hustings, "report", "--out", "report.html"],
        [*hustings, "status"],
    ]
    script = f"trap {shlex.quote(shlex.join([*hustings, 'down']))} EXIT; " + " && ".join(map(shlex.join, steps))
    offline = subprocess.run(["unshare", "--net", "sh", "-c", script], stdout=subprocess.PIPE, check=True, **options)
    assert "up to date" in offline.stdout
