"""The workspace's private Neo4j Community."""

import shutil
from pathlib import Path

from hustings.servers.process import LOOPBACK, Daemon, port_answers, run_to_end
from hustings.servers.programs import java_prefix, neo4j_jars
from hustings.servers.record import ServerRecord, write_private

_JAVA_OPTIONS = [
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
    "--enable-native-access=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dfile.encoding=UTF-8",
    # The graph is small and the tagger needs the cores: no optimising compiler, no collector threads.
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-XX:+ExitOnOutOfMemoryError",
    "-Xms128m",
]
_CONFIGURATION = """\
server.default_listen_address={host}
server.bolt.listen_address={host}:{port}
server.bolt.advertised_address={host}:{port}
server.http.enabled=false
dbms.security.auth_enabled=true
dbms.security.allow_csv_import_from_file_urls=false
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.memory.pagecache.size=256m
db.tx_log.preallocate=false
db.tx_log.rotation.retention_policy=keep_none
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
"""


class PrivateNeo4j:
    def __init__(self, home: Path, cache: Path, record: ServerRecord, heap: str | None) -> None:
        self.daemon = Daemon("neo4j", home, ("java",))
        self._folder = home / "neo4j"
        self._never_ready = self._folder / ".first-start"
        self._cache = cache
        self._record = record
        self._heap = f"-Xmx{heap}" if heap else "-XX:MaxRAMPercentage=50"

    @property
    def url(self) -> str:
        return f"bolt://neo4j:{self._record.neo4j_password}@{LOOPBACK}:{self._record.ports['neo4j']}"

    def start(self) -> None:
        prefix = java_prefix(self._cache, self._record.java_version)
        jars = neo4j_jars(self._cache, self._record.neo4j_version, prefix)
        java = [f"{prefix}/lib/jvm/bin/java", *_JAVA_OPTIONS, self._heap, "-cp", f"{jars}/*"]
        conf = self._folder / "conf"
        self._folder.mkdir(mode=0o700, exist_ok=True)
        conf.mkdir(exist_ok=True)
        configuration = _CONFIGURATION.format(host=LOOPBACK, port=self._record.ports["neo4j"])
        write_private(conf / "neo4j.conf", configuration)
        if self._never_ready.exists() or not (self._folder / "data" / "databases").exists():
            self._prepare_first_start(java)
        entry = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={self._folder}", f"--config-dir={conf}"]
        self.daemon.start([*java, *entry, "--console-mode"], cwd=self._folder, env={"LC_ALL": "C.UTF-8"})

    def _prepare_first_start(self, java: list[str]) -> None:
        """A first start that was cut short leaves half a database, which Neo4j cannot open."""
        self._never_ready.touch()
        shutil.rmtree(self._folder / "data", ignore_errors=True)
        # From a file, so that it never shows in the process list, and before Bolt opens with the default one.
        write_private(self._folder / "password", self._record.neo4j_password)
        run_to_end(
            "Setting Neo4j's password",
            [*java, "org.neo4j.cli.AdminTool", "dbms", "set-initial-password", "@password"],
            cwd=self._folder,
            env={"NEO4J_HOME": str(self._folder), "LC_ALL": "C.UTF-8"},
        )
        (self._folder / "password").unlink()

    def is_ready(self) -> bool:
        """Bolt opens last, once the databases have started."""
        if not port_answers(self._record.ports["neo4j"]):
            return False
        self._never_ready.unlink(missing_ok=True)
        return True

    def stop(self) -> bool:
        return self.daemon.stop()
