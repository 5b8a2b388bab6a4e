"""The one exception that the library raises on purpose."""


class InputError(ValueError):
    """Input that cannot be used. The message says what is wrong, where, and how to fix it."""
