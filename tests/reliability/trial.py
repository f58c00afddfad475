"""A private workspace that goes from one edition of a corpus to the next, again and again."""

import json
import os
import time
from contextlib import suppress

import dagster
import psutil
import psycopg
from psycopg.conninfo import make_conninfo

from analytics.graph.projection import project
from hustings.servers.dagster import dagster_home
from hustings.status import describe
from schema.database import scalar
from tests.reliability import victim
from tests.reliability.corpus import graph_contents, published, tables, write_edition


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def living_members(session):
    members = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, ProcessLookupError):
            if os.getsid(process.pid) == session and process.status() != psutil.STATUS_ZOMBIE:
                members.append(process)
    return members


class Trial:
    def __init__(self, workspace, folder):
        self.workspace = workspace
        self.log = folder / "run.log"
        self.file = write_edition(folder / "speeches.csv", 1)
        workspace.launch_graph()
        self.run()
        self.old_views, self.old_graph = self.views(), self.graph()
        self._administer("CREATE DATABASE first_edition TEMPLATE hustings")
        write_edition(self.file, 2)
        self.run()
        self.statements = json.loads(self.log.with_suffix(".json").read_text())
        self.new_views, self.new_graph, self.new_tables = self.views(), self.graph(), self.tables()
        assert all(self.old_views[name] != self.new_views[name] != [] for name in self.new_views)
        assert self.old_graph["narratives"] != self.new_graph["narratives"] != []

    def _administer(self, *statements):
        self.workspace.ensure(self.workspace.postgres)
        with psycopg.connect(make_conninfo(self.workspace.database_url, dbname="postgres"), autocommit=True) as conn:
            for statement in statements:
                conn.execute(statement)

    def rewind(self):
        self._administer("DROP DATABASE hustings WITH (FORCE)", "CREATE DATABASE hustings TEMPLATE first_edition")
        with self.workspace.connect() as conn, self.workspace.graph() as store:
            project(conn, store)

    def start(self, fault=None, at=None, log=None, **variables):
        log = log or self.log
        log.with_suffix(".struck").unlink(missing_ok=True)
        log.write_text("")
        env = {"HUSTINGS_HOME": str(self.workspace.home), "HUSTINGS_CACHE": str(self.workspace.cache)}
        return victim.start(["run", self.file], env | variables, log, fault, at)

    def wait(self, process):
        process.join(300)
        if process.exitcode is None:
            process.kill()
        assert process.exitcode is not None, self.log.read_text()
        self.ended = time.time()
        eventually(lambda: not living_members(process.pid))
        return process.exitcode

    def run(self):
        assert self.wait(self.start()) == 0, self.log.read_text()

    def strike(self, fault, stage, share, **variables):
        """Run into a fault `share` of the way through a stage, and return the exit status."""
        self.rewind()
        at = (stage, 1 + int(share * (self.statements[stage] - 1)))
        status = self.wait(self.start(fault, at, **variables))
        assert self.log.with_suffix(".struck").exists(), self.log.read_text()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
        return status

    def ask(self, query):
        with self.workspace.connect() as conn:
            return scalar(conn, query)

    def views(self):
        with self.workspace.connect() as conn:
            return published(conn)

    def tables(self):
        with self.workspace.connect() as conn:
            return tables(conn)

    def graph(self):
        with self.workspace.graph() as store:
            return graph_contents(store)

    def unfinished_runs(self):
        with dagster.DagsterInstance.from_config(str(dagster_home(self.workspace.home))) as instance:
            return [run.status for run in instance.get_runs() if not run.is_finished]

    def assert_whole(self):
        assert self.views() in (self.old_views, self.new_views)
        assert self.graph() in (self.old_graph, self.new_graph)

    def assert_as_if_uninterrupted(self):
        found = self.tables()
        for name, rows in self.new_tables.items():
            assert found[name] == rows, name
        assert self.graph() == self.new_graph
        assert describe(self.workspace)["graph"] == "up to date"
        assert not self.unfinished_runs()
