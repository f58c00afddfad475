"""Set Hustings up in `.venv` beside this file, then run a command: `python3 start.py demo`, `python3 start.py test`.

It needs only Python. Any other arguments go to `hustings`, which is afterwards also at `.venv/bin/hustings`.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / "bin"


def run(*command: object) -> None:
    if code := subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit(code)


def install(requirement: str) -> None:
    """The marker is written last, so an installation that was cut short is done again."""
    constraints = ROOT / "constraints.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + constraints.read_bytes()).hexdigest()
    marker = ENVIRONMENT / f".installed-{requirement}"
    if marker.exists() and marker.read_text() == wanted:
        return
    print("Installing Hustings and its libraries in .venv (once)", file=sys.stderr)
    if not (PROGRAMS / "uv").exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
        run(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    uv = [PROGRAMS / "uv", "pip", "install", "--quiet", "--system-certs", "--compile-bytecode", "--python", ENVIRONMENT]
    run(*uv, "--constraint", constraints.name, "--editable", requirement)
    marker.write_text(wanted)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Hustings needs Python 3.11 or newer.")
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        install(".[dev]")
        run(PROGRAMS / "ruff", "check", ".")
        run(PROGRAMS / "ruff", "format", "--check", ".")
        run(PROGRAMS / "mypy")
        run(PROGRAMS / "python", "-m", "pytest", "-n", "2", "--dist", "loadfile", *arguments[1:])
        return
    install(".")
    if arguments == ["demo"]:
        print(f"To type `hustings` as shown below, first run: source {PROGRAMS / 'activate'}", file=sys.stderr)
    os.execv(PROGRAMS / "hustings", ["hustings", *arguments])


if __name__ == "__main__":
    main()
