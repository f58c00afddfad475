"""The ways in which a speaker can hold a statement."""

STANCES = ("stated", "modal", "desired", "attributed", "questioned", "conditional", "denied")
DEFAULT_STANCES = ("stated", "modal")
