"""Install PostgreSQL and Java from conda-forge and Neo4j from Maven Central, once for all workspaces."""

import logging
import os
import shutil
import ssl
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from hustings.servers.process import end_strays, run_to_end
from schema.errors import HustingsError

log = logging.getLogger(__name__)

_POM = """<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>hustings</groupId><artifactId>server</artifactId><version>1</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{version}</version></dependency>
  </dependencies>
</project>
"""


def install_once(folder: Path, title: str, install: Callable[[Path], None]) -> Path:
    """A conda prefix cannot be moved, so it is filled in place; without its marker it is thrown away."""
    marker = folder / ".installed"
    if marker.exists():
        return folder
    # Postgres may run under another account, which must be able to read its programs.
    umask = os.umask(0o022)
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not marker.exists():
                log.info("Installing %s in %s (once)", title, folder)
                end_strays(folder / "downloads", ("java",))
                shutil.rmtree(folder, ignore_errors=True)
                install(folder)
                shutil.rmtree(folder / "downloads", ignore_errors=True)
                os.sync()  # or a power cut could leave the marker without the files
                marker.touch()
    finally:
        os.umask(umask)
    return folder


def _install_from_conda_forge(prefix: Path, specs: list[str]) -> None:
    """Rattler checks each package against its SHA-256."""
    import asyncio

    import rattler

    async def solve_and_install(downloads: Path) -> None:
        records = await rattler.solve(
            ["conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)

    try:
        asyncio.run(solve_and_install(prefix / "downloads"))
    except Exception as error:  # rattler's errors share no base class
        raise HustingsError(
            f"Could not install {' and '.join(specs)} from conda-forge: {error}. "
            "The first run needs the internet; check the connection and run this again."
        ) from error


def postgres_programs(cache: Path, version: str) -> Path:
    prefix = install_once(
        cache / f"postgresql-{version}",
        f"PostgreSQL {version}",
        lambda folder: _install_from_conda_forge(folder, [f"postgresql {version}.*"]),
    )
    return prefix / "bin"


def java_prefix(cache: Path, version: str) -> Path:
    return install_once(
        cache / f"java-{version}",
        f"Java {version}",
        lambda folder: _install_from_conda_forge(folder, [f"openjdk {version}.*", "maven 3.9.*"]),
    )


def _java_trust_options(folder: Path) -> str:
    """Java has its own list of authorities, without an institution's. Give it those that Python trusts."""
    import warnings

    from cryptography import x509
    from cryptography.hazmat.primitives.serialization import NoEncryption, pkcs12

    with warnings.catch_warnings(action="ignore"):  # some old roots have serial numbers that are now disallowed
        authorities = [
            pkcs12.PKCS12Certificate(x509.load_der_x509_certificate(certificate), str(number).encode())
            for number, certificate in enumerate(ssl.create_default_context().get_ca_certs(binary_form=True))
        ]
    if not authorities:
        return ""
    (folder / "trusted.p12").write_bytes(pkcs12.serialize_java_truststore(authorities, NoEncryption()))
    return "-Djavax.net.ssl.trustStore=trusted.p12 -Djavax.net.ssl.trustStoreType=PKCS12"


def neo4j_jars(cache: Path, version: str, java: Path) -> Path:
    def install(folder: Path) -> None:
        scratch = folder / "downloads"
        scratch.mkdir(parents=True)
        (scratch / "pom.xml").write_text(_POM.format(version=version), encoding="utf-8")
        run_to_end(
            "Downloading Neo4j from Maven Central (the first run needs the internet)",
            [
                java / "bin" / "mvn",
                "--batch-mode",
                "--quiet",
                "--strict-checksums",
                "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies",
                "-DincludeScope=runtime",
                "-Dmdep.prependGroupId=true",
                f"-Dmaven.repo.local={scratch / 'repository'}",
                f"-DoutputDirectory={folder}",
            ],
            cwd=scratch,
            env=os.environ
            | {
                "JAVA_HOME": str(java / "lib" / "jvm"),
                "MAVEN_OPTS": f"{_java_trust_options(scratch)} {os.environ.get('MAVEN_OPTS', '')}",
            },
        )

    return install_once(cache / f"neo4j-{version}", f"Neo4j Community {version}", install)
