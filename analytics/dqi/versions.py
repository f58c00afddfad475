"""The models that a workspace keeps, and which of them scores each legislature."""

import hashlib
from collections.abc import Sequence
from typing import Any

from analytics.dqi.model import DEFAULT_FILE, Model, default_model
from schema.database import Connection, register_model, reserve_ids, scalar
from schema.errors import HustingsError

# Raise this when a change to the code alters what is stored for a speech, so that workspaces are scored again.
SCORING_VERSION = 1


def register_default(conn: Connection) -> int:
    weights = hashlib.sha256(DEFAULT_FILE.read_bytes()).hexdigest()
    return register_model(conn, "dqi", {"name": "default", "weights": weights})


def active_models(conn: Connection) -> dict[str, int]:
    """The legislatures that do not use the default, each with the id of its model."""
    return dict(conn.execute("SELECT coalesce(legislature, ''), model_id FROM dqi_models WHERE is_active").fetchall())


def _stored(conn: Connection, model_id: int, column: str) -> Any:
    value = scalar(conn, f"SELECT {column} FROM dqi_model_records WHERE model_id = %s", (model_id,))
    if value is None:
        raise HustingsError(f"There is no trained DQI model {model_id}. `hustings dqi models` lists them.")
    return value


def legislature_of(conn: Connection, model_id: int) -> str:
    return str(_stored(conn, model_id, "legislature"))


def load_model(conn: Connection, model_id: int | None) -> Model:
    """None stands for the default."""
    return default_model() if model_id is None else Model.from_bytes(_stored(conn, model_id, "arrays"))


def save_model(
    conn: Connection,
    model: Model,
    legislature: str,
    method: str,
    indicators: Sequence[str],
    speeches: int,
) -> int:
    """The same labels give the same model, which keeps its id."""
    arrays = model.to_bytes()
    details = {"name": method, "legislature": legislature, "weights": hashlib.sha256(arrays).hexdigest()}
    with conn.transaction():
        model_id = register_model(conn, "dqi", details)
        conn.execute(
            """INSERT INTO dqi_model_records (model_id, legislature, method, indicators, speeches, arrays)
               VALUES (%s, %s, %s, %s, %s, %b) ON CONFLICT (model_id) DO NOTHING""",
            (model_id, legislature, method, list(indicators), speeches, arrays),
        )
    return model_id


def activate(conn: Connection, legislature: str, model_id: int | None) -> None:
    """Predictions follow at the next refresh."""
    with conn.transaction():
        if active_models(conn).get(legislature) != model_id:
            conn.execute(
                "INSERT INTO dqi_activations (activation_id, legislature, model_id) VALUES (%s, %s, %s)",
                (reserve_ids(conn, "dqi_activation_id", 1), legislature, model_id),
            )


def roll_back(conn: Connection, legislature: str | None) -> tuple[str, int | None]:
    """Undo the latest change of model, in one legislature or in any. Returns where, and the model now in use."""
    undone = scalar(
        conn,
        """UPDATE dqi_activations SET rolled_back = true WHERE activation_id = (
               SELECT max(activation_id) FROM dqi_activations
               WHERE NOT rolled_back AND legislature = coalesce(%s, legislature))
           RETURNING legislature""",
        (legislature,),
    )
    if undone is None:
        raise HustingsError("There is no change of model to roll back: the default is in use.")
    return undone, active_models(conn).get(undone)
