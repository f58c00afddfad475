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
UV = ROOT / ".uv" / "bin" / "uv"


def run(*command: object) -> None:
    if code := subprocess.run([str(part) for part in command], cwd=ROOT).returncode:
        sys.exit(code)


def create_environment() -> None:
    """Whichever Python runs this file, uv finds or fetches the version for which all the libraries are built."""
    version = (ROOT / ".python-version").read_text().strip()
    if not UV.exists():
        venv.create(UV.parents[1], with_pip=True, symlinks=True)
        run(UV.with_name("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    if not (PROGRAMS / f"python{version}").exists():
        run(UV, "venv", "--quiet", "--system-certs", "--clear", "--python", version, ENVIRONMENT)


def install(requirement: str) -> None:
    """The marker is written last, so an installation that was cut short is done again."""
    recipe = [(ROOT / name).read_bytes() for name in (".python-version", "pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join(recipe)).hexdigest()
    marker = ENVIRONMENT / f".installed-{requirement}"
    if marker.exists() and marker.read_text() == wanted:
        return
    print("Installing Hustings and its libraries in .venv (once)", file=sys.stderr)
    create_environment()
    uv = [UV, "pip", "install", "--quiet", "--system-certs", "--compile-bytecode", "--python", ENVIRONMENT]
    run(*uv, "--constraint", "constraints.txt", "--editable", requirement)
    marker.write_text(wanted)


def main() -> None:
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
