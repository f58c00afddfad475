"""The metadata that all tables join, and a column constructor that insists on a comment."""

from typing import Any

from sqlalchemy import Column, ForeignKey, MetaData

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "fk": "%(table_name)s_%(column_0_N_name)s_fk",
        "uq": "%(table_name)s_%(column_0_N_name)s_uq",
        "ix": "%(table_name)s_%(column_0_N_name)s_ix",
        "ck": "%(table_name)s_%(constraint_name)s_ck",
    }
)


def column(name: str, type_: Any, comment: str, *constraints: Any, nullable: bool = False, **options: Any) -> Column:
    """Ids come from `reserve_ids`, never from a sequence, so no column counts by itself."""
    return Column(name, type_, *constraints, comment=comment, nullable=nullable, autoincrement=False, **options)


def owned_by(parent_column: str) -> ForeignKey:
    """A reference whose row is deleted with its parent."""
    return ForeignKey(parent_column, ondelete="CASCADE")
