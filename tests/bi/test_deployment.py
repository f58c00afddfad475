"""docker-compose.yml and the Dockerfile, as far as they can be tested without a Docker engine."""

import contextlib
import os
import re
import signal
import subprocess
import sysconfig
import time
import tomllib
from pathlib import Path

import dagster
import pytest
import yaml

from hustings.servers.process import LOOPBACK, free_port
from hustings.servers.record import ServerRecord
from schema.database import scalar
from tests.bi.corpus import write_speeches

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "docker-compose.yml").read_text(encoding="utf-8")
COMPOSE = yaml.safe_load(TEXT)
SERVICES = COMPOSE["services"]


def test_ports_are_on_loopback_and_passwords_have_no_default():
    ports = [port for service in SERVICES.values() for port in service.get("ports", [])]
    assert len(ports) == 4
    assert all(port.startswith("127.0.0.1:") for port in ports)
    assert set(re.findall(r"\$\{\w*PASSWORD(..)", TEXT)) == {":?"}


def test_services_are_checked_and_keep_their_data():
    for name, service in SERVICES.items():
        assert "healthcheck" in service or name == "migrate"
        assert service["volumes"][0].partition(":")[0] in COMPOSE["volumes"]
    assert SERVICES["webserver"]["depends_on"]["migrate"] == {"condition": "service_completed_successfully"}


def test_the_servers_are_the_versions_that_the_tests_run():
    record = ServerRecord()
    assert SERVICES["postgres"]["image"] == f"postgres:{record.postgres_version}"
    assert SERVICES["neo4j"]["image"] == f"neo4j:{record.neo4j_version.rpartition('.')[0]}-community"


def test_the_image_gets_every_package_and_no_secret():
    rules = (ROOT / ".dockerignore").read_text(encoding="utf-8").splitlines()
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["hatch"]["build"]["targets"][
        "wheel"
    ]
    assert {"*", *(f"!{package}" for package in wheel["packages"])} <= set(rules)
    assert "!.env" not in rules


def wait_for(is_done, what):
    deadline = time.monotonic() + 300
    while not is_done():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(3)


@pytest.mark.long
def test_the_services_commands_and_health_checks_run_natively(workspace, graph, cli, tmp_path):
    port = str(free_port())
    environment = os.environ | {
        "PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"],
        "DAGSTER_HOME": str(workspace.home / "dagster"),
        "DAGSTER_DISABLE_TELEMETRY": "1",
        "no_proxy": LOOPBACK,
    }

    def native(command):
        return [word.replace("0.0.0.0", LOOPBACK).replace("3000", port) for word in command]

    def succeeds(command):
        return subprocess.run(native(command), env=environment, capture_output=True).returncode == 0

    assert succeeds(SERVICES["migrate"]["command"])
    cli("sources", "add", "folder", write_speeches(tmp_path / "speeches.csv").parent)
    with contextlib.ExitStack() as stack:
        for name in ("webserver", "daemon"):
            check = SERVICES[name]["healthcheck"]["test"][1:]
            assert name == "webserver" or not succeeds(check)
            process = stack.enter_context(
                subprocess.Popen(native(SERVICES[name]["command"]), env=environment, cwd=workspace.home)
            )
            stack.callback(process.send_signal, signal.SIGTERM)
            wait_for(lambda check=check: succeeds(check), name)
        instance = stack.enter_context(dagster.DagsterInstance.from_config(environment["DAGSTER_HOME"]))
        wait_for(lambda: any(run.is_finished for run in instance.get_runs()), "the watched folder's run")
        assert instance.get_runs()[0].is_success
    with workspace.connect() as conn:
        assert scalar(conn, "SELECT count(*) FROM wide_speeches") == 51
