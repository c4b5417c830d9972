import contextlib

import pytest

from hil import modbus
from support.rs485 import Cable


@pytest.fixture
def cable():
    with Cable() as made:
        yield made


@pytest.fixture
def open_bus(pty_pair):
    """open_bus(**options) serves on `pty_pair`. It is closed with no verdict."""
    with contextlib.ExitStack() as stack:
        yield lambda kind=modbus.Bus, **options: stack.enter_context(
            contextlib.closing(kind(pty_pair.path, **options))
        )


@pytest.fixture
def bus(open_bus):
    return open_bus()


@pytest.fixture
def meter(tmp_path):
    path = tmp_path / "meter.csv"
    path.write_text(
        "Name,Address,Type,Word order,Scale,Value,Access,Unit\n"
        "Voltage,40001,float32,ABCD,,230.5,R,V\n"
        "Energy,40003,uint32,CDAB,,1234567,RW,Wh\n"
        "Temperature,30001,int16,,0.1,-12.5,R,°C\n"
        "Relay,00001,bool,,,TRUE,RW,\n"
        'Model,40011,string[8],,,"EM, 3",R,\n'
    )
    return path
