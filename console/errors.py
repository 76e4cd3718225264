"""The one exception that is an answer to a person rather than a bug."""


class Refusal(Exception):
    """Something cannot be done, and nothing was changed. The message names the cause in plain words."""
