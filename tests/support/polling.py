"""Waiting for something that has no descriptor."""

import time


def wait_until(condition):
    """Gives the first true value of `condition()`."""
    deadline = time.monotonic() + 100
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return value
