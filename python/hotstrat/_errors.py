"""Why there is no answer."""


class Error(Exception):
    """The base of hotstrat's exceptions."""


class InvalidInput(Error, ValueError):
    """The input is malformed, or outside the domain of the operation."""


class TooLarge(Error, ValueError):
    """The input is past a fixed limit, so more time or memory would not help."""


class Stopped(Error):
    """A limit stopped the work. The answer is unknown, and the message says how far the work had come."""


class TimeLimit(Stopped):
    """The time limit ran out."""


class MemoryLimit(Stopped):
    """The memory limit was reached."""
