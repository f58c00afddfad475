"""Mark the statements that only pick something out. The next run reads the stored sentences again and fills it in."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    comment = "Whether its clause only picks out which one is meant, as in `countries that harbor terrorists`."
    op.add_column(
        "statement_records",
        sa.Column("restrictive", sa.Boolean(), nullable=False, server_default="false", comment=comment),
    )
