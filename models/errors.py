"""The root of every error that is the user's to fix."""


class RenfieldError(Exception):
    """A fault whose message is one line that names the cause. It is shown without a traceback."""
