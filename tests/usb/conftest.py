import contextlib

import pytest

from support.fake_tree import FakeTree


@pytest.fixture
def tree(tmp_path, monkeypatch):
    """A fake /sys and /dev that the library and the tools see."""
    with contextlib.closing(FakeTree(tmp_path / "root")) as fake:
        monkeypatch.setenv("HIL_USB_ROOT", str(fake.root))
        yield fake
