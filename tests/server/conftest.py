import time

import pytest


@pytest.fixture(scope="session")
def until():
    """Waits for a condition to hold."""

    def wait(condition):
        deadline = time.monotonic() + 120
        while not (value := condition()):
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return value

    return wait
