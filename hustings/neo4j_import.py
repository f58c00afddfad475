"""Import the Neo4j driver quickly."""

import sys
from importlib import import_module


def import_neo4j() -> None:
    """It would load these for conversions that Hustings never asks for, which takes longer than most queries."""
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]  # None makes an import fail
    try:
        import_module("neo4j")
    finally:
        for name in hidden:
            del sys.modules[name]
