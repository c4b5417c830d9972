import itertools

import pytest


@pytest.fixture
def file_of(tmp_path):
    """file_of(data) gives the path of a new file that holds `data`."""
    numbers = itertools.count()

    def write(data):
        path = tmp_path / f"file{next(numbers)}.bin"
        path.write_bytes(data)
        return path

    return write
