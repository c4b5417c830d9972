"""Modbus on the kernel's own USB serial drivers."""

from support.rs485 import frame

READ = frame("01 03 0000 0001")
ANSWER = frame("01 03 02 0000")
WRITE = frame("01 06 0001 002a")


def test_the_latency_timer_is_1_ms_while_serving_and_is_put_back(guest, bench):
    adapter = bench.plug("ft232r", "1-1.1")
    timer = f"/sys/bus/usb-serial/devices/{bench.tty(adapter).removeprefix('/dev/')}/latency_timer"
    guest.sh(f"echo 16 >{timer}")
    job = guest.start("hil-modbus", "--port", adapter.uri, "--address", "1", "--gaps", "t3.5")
    job.expect("ready")
    assert adapter["latency_ms"] == 1
    adapter.send(READ)
    assert adapter.receive(len(ANSWER)) == ANSWER
    assert job.stop().status == 0
    assert adapter["latency_ms"] == 16
    assert guest.sh(f"cat {timer}").strip() == "16"

    serve = ["hil-modbus", "--json", "--port", adapter.uri, "--address", "1", "--timeout", "0"]
    coarse = guest.run(*serve, "--gaps", "t1.5")
    assert (coarse.status, "1.00 ms is too coarse to judge t1.5" in coarse.summary) == (75, True)
    refused = guest.run(*serve, "--rs485", "on")
    assert (refused.status, "cannot drive DE" in refused.summary) == (2, True)
    assert adapter["latency_ms"] == 16


def test_an_echoing_adapter_is_found_out(guest, bench):
    adapter = bench.plug("ch340", "1-1.1", echo=True)
    job = guest.start("hil-modbus", "--json", "--port", adapter.uri, "--address", "1")
    job.expect("ready")
    for request, reply in [(READ, ANSWER), (WRITE, WRITE), (READ, ANSWER)]:
        adapter.send(request)
        assert adapter.receive(len(reply)) == reply
    data = job.stop().data
    assert (data["adapter"]["echo"], data["events"]["request"]) == ("on", 3)


def test_the_self_test_runs_on_two_adapters(guest, bench):
    first, second = bench.plug_pair("ft232r", "1-1.1", "1-1.2")
    ports = ["--port", first.uri, "--port", second.uri, "--latency", "1s"]
    result = guest.run(
        "hil-modbus", "selftest", "--json", *ports, "--rounds", "3", "--tolerance", "2s"
    )
    assert (result.status, result.data["lost"]) == (0, 0), result
