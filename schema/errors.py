class HustingsError(Exception):
    """A failure that the user can act on. The message says what failed, where, and what to do."""
