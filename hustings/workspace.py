"""A workspace: one folder, one Postgres schema and one Neo4j database."""

import logging
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

import psycopg
from filelock import FileLock
from psycopg import sql
from psycopg.conninfo import make_conninfo

from hustings.servers.dagster import DagsterServers
from hustings.servers.neo4j import PrivateNeo4j
from hustings.servers.postgres import PrivatePostgres
from hustings.servers.process import free_port, port_is_free
from hustings.servers.record import ServerRecord, keep_private, write_private
from hustings.settings import SETTINGS_FILE, Settings, load_settings
from schema.database import Connection
from schema.errors import HustingsError
from schema.install import ensure_schema
from schema.locks import become_writer
from schema.reader import install_reader

if TYPE_CHECKING:
    from schema.graph_store import GraphStore

log = logging.getLogger(__name__)

Server = PrivatePostgres | PrivateNeo4j | DagsterServers


class Workspace:
    """Starts each private server when it is first needed."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.home = settings.home
        self.cache = settings.cache
        self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = FileLock(self.home / ".servers.lock")
        if not ServerRecord.path(self.home).exists():
            self._create()
        self.record = ServerRecord.load(self.home)
        if (settings.database_url or settings.neo4j_url) and (self.home / SETTINGS_FILE).exists():
            keep_private(self.home / SETTINGS_FILE)
        self.id = settings.workspace_id or self.record.workspace_id
        self.postgres = PrivatePostgres(self.home, self.cache, self.record)
        self.neo4j = PrivateNeo4j(self.home, self.cache, self.record, settings.neo4j_heap)
        self.dagster = DagsterServers(self.home, self.record)

    def _create(self) -> None:
        with self._lock:
            if not (self.home / SETTINGS_FILE).exists():
                write_private(self.home / SETTINGS_FILE, "# This workspace's settings: see docs/settings.md.\n")
            path = ServerRecord.path(self.home)
            if path.exists():
                return
            if (self.home / "postgres").exists():
                raise HustingsError(
                    f"{self.home} has a folder `postgres` but no {path.name}, which holds its password. "
                    "Put that file back, or set HUSTINGS_HOME to a new folder."
                )
            ServerRecord().save(self.home)

    def launch(self, server: Server) -> bool:
        """Start a server unless it runs, without waiting for it. Returns whether it did."""
        if server.daemon.find():
            self.record.ports = ServerRecord.load(self.home).ports  # another command may have moved it
            return False
        with self._lock:
            self.record.ports = ServerRecord.load(self.home).ports
            if server.daemon.find():
                return False
            server.daemon.clear_remains()
            name = server.daemon.name
            if not port_is_free(self.record.ports[name]):
                self.record.ports[name] = free_port()
                self.record.save(self.home)
                log.warning(
                    "Another program has taken the port of %s, which moves to %d", name, self.record.ports[name]
                )
            server.start()
        return True

    def ensure(self, server: Server) -> None:
        for _ in range(2):  # one that was found running may have been on its way out
            is_new = self.launch(server)
            if server.daemon.wait_until(server.is_ready):
                return
            if is_new or server.daemon.find():
                break
        raise server.daemon.failure()

    def stop(self) -> list[str]:
        """Stop this workspace's private servers, and name those that were running."""
        with self._lock:
            servers: list[Server] = [self.dagster, self.neo4j, self.postgres]
            return [server.daemon.name for server in servers if server.stop()]

    @property
    def database_url(self) -> str:
        given = self.settings.database_url
        return given.get_secret_value() if given else self.postgres.url

    @property
    def neo4j_url(self) -> str:
        given = self.settings.neo4j_url
        return given.get_secret_value() if given else self.neo4j.url

    @property
    def reader_role(self) -> str:
        """Roles are shared by a whole server, so on someone else's the name must be this workspace's alone."""
        return f"hustings_reader_{self.id[:8]}" if self.settings.database_url else "hustings_reader"

    def connect(self) -> Connection:
        """An autocommit connection whose search path is the workspace's schema, which is up to date."""
        is_private = not self.settings.database_url
        if is_private:
            self.ensure(self.postgres)
        try:
            conn = psycopg.connect(self.database_url, autocommit=True, connect_timeout=15, client_encoding="utf8")
        except psycopg.OperationalError as error:
            advice = f"See {self.postgres.daemon.log}" if is_private else "Check HUSTINGS_DATABASE_URL"
            raise HustingsError(f"Cannot reach Postgres: {error}\n{advice}.") from None
        except psycopg.ProgrammingError:  # its message quotes the URL, password and all
            raise HustingsError("HUSTINGS_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.") from None
        schema_name = self.settings.database_schema
        try:
            conn.execute(sql.SQL("SET search_path TO {}").format(sql.Identifier(schema_name)))
            ensure_schema(conn, self.database_url, schema_name, self.id)
            install_reader(conn, self.reader_role, self.record.reader_password, owns_database=is_private)
        except BaseException:
            conn.close()
            raise
        return conn

    def connect_writer(self) -> Connection:
        """A connection that has waited its turn: no other writes to the workspace until it closes."""
        conn = self.connect()
        try:
            become_writer(conn, lambda: log.info("Another run is writing to this workspace; waiting for it to finish."))
        except BaseException:
            conn.close()
            raise
        return conn

    def connect_reader(self) -> Connection:
        """A connection whose transactions are read-only, under the read-only role where the server is ours."""
        conn = self.connect()
        if not self.settings.database_url:
            conn.close()
            credentials = {"user": self.reader_role, "password": self.record.reader_password}
            conn = psycopg.connect(make_conninfo(self.database_url, **credentials), autocommit=True)
        conn.read_only = True
        return conn

    def launch_graph(self) -> None:
        """Let the private Neo4j start while other work goes on. If it cannot, `graph` will try again and say why."""
        if not self.settings.neo4j_url:
            with suppress(HustingsError, OSError):
                self.launch(self.neo4j)

    @contextmanager
    def graph(self) -> Iterator[GraphStore]:
        import neo4j

        from schema.graph_store import GraphStore

        is_private = not self.settings.neo4j_url
        if is_private:
            self.ensure(self.neo4j)
        url = urlsplit(self.neo4j_url)
        address = f"{url.scheme}://{url.netloc.rpartition('@')[2]}"
        auth = (unquote(url.username), unquote(url.password or "")) if url.username else None
        with neo4j.GraphDatabase.driver(
            address, auth=auth, connection_timeout=15, telemetry_disabled=True, notifications_min_severity="OFF"
        ) as driver:
            try:
                driver.verify_connectivity()
            except (neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError) as error:
                advice = f"See {self.neo4j.daemon.log}" if is_private else "Check HUSTINGS_NEO4J_URL"
                raise HustingsError(f"Cannot reach Neo4j at {address}: {error}\n{advice}.") from None
            try:
                yield GraphStore(driver, url.path.strip("/") or "neo4j", self.id)
            except (neo4j.exceptions.DatabaseError, neo4j.exceptions.DatabaseUnavailable) as error:
                if not is_private:
                    raise
                # After a failed write, as on a full disk, Neo4j refuses all work until it is restarted,
                # and hangs if asked to stop. It recovers from its log.
                with self._lock:
                    self.neo4j.daemon.stop(signal.SIGKILL)
                raise HustingsError(
                    f"The private Neo4j failed and has been stopped: {error.message}\nPostgres is not affected. Check "
                    f"that the disk has room and run this again. If it fails again, delete {self.home / 'neo4j'}: "
                    "the graph is rebuilt from Postgres."
                ) from None


def open_workspace() -> Workspace:
    """The workspace that HUSTINGS_HOME names, created if need be."""
    return Workspace(load_settings())
