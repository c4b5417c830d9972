"""The members of `dut` keep their meaning."""

import json

import pytest

from support.peers import PROMPT_PYTEST

APP = r"""
add nvs.boots 1
print \e[0;32mI (5) app: boot=$nvs.boots heap=1234\e[0m
print b=2\r\na=1\r\nfirst\r\nsecond\r\nx.y\r\ntwo one\r\nnoise \xff\r\nend\r\noops\r\nlast
prompt:
read line
if $line == ping print pong
if $line == crash panic
if $line == assert panic assert
if $line == tail write tail
if $line == slow goto slow
goto prompt
slow:
write heap=12
sleep 5ms
print 34
goto prompt
"""

# It writes down what it is told, so that the two runs can be compared.
CONVERSATION = r"""
import json, os, re, pexpect
from pytest_embedded import Dut
from pytest_embedded_idf.dut import IdfDut

def failure(call, *arguments, **options):
    with pytest.raises(Exception) as raised:
        call(*arguments, **options)
    return type(raised.value).__name__, str(raised.value).splitlines()[0]

def test_it(dut: IdfDut, redirect):
    said = [isinstance(dut, Dut), isinstance(dut, IdfDut), dut.target, dut.serial.target]
    match = dut.expect(r"(?<=app: )boot=(?P<boot>\d) heap=(\d+)\x1b")
    said += [type(match), match.group(2), list(match.groupdict())]
    said += [[one.group() for one in dut.expect([r"a=\d", r"b=\d"], expect_all=True)]]
    said += [dut.expect("first.*second").group(), dut.expect_exact("x.y")]
    said += [dut.expect(["one", re.compile(b"TWO", re.I)]).group(), dut.pexpect_proc.before]
    said += [dut.expect("end", return_what_before_match=True)]
    said += [failure(dut.expect, "last", not_matching=["oops"])]
    said += [failure(dut.expect, "never", timeout=0.2), failure(dut.expect_exact, ".", timeout=0)]
    dut.write("ping")
    said += [dut.expect_exact([b"pong", "never"], timeout=None)]
    said += [dut.confirm_write("ping", expect_pattern="p(o)ng", timeout=20).group(1)]
    dut.write(b"tail\nping\n")
    said += [dut.expect(r"\r\n(?=tailpong\r\n)").group(), dut.expect(pexpect.TIMEOUT, timeout=0.2)]
    with redirect():
        print("from the host")
    said += [dut.expect("pong.*host").group()]
    dut.serial.hard_reset()
    said += [int(dut.expect(r"boot=(\d) ").group(1)) - int(match["boot"])]
    dut.expect("last\r\n")
    said += [dut.serial.stop_redirect_thread()]
    dut.serial.proc.timeout = 20
    dut.serial.proc.write(b"ping\n")
    said += [dut.serial.proc.readline(), dut.serial.proc.baudrate]
    dut.serial.start_redirect_thread()
    said += [failure(dut.expect, "pong", timeout=0.2)]
    said += [dut.serial.port, dut.test_case_name, os.path.relpath(dut.logfile, dut.logdir)]
    said += [open(dut.logfile, "rb").read().count(b"\x1b[0;32mI (5) app: boot=")]
    app = dut.app
    said += [app.sdkconfig, app.binary_path, app.elf_file, app.flash_files, app.flash_settings]
    json.dump(list(map(repr, said)), open("said.json", "w"))
"""


def test_a_conversation_goes_as_under_plain_pytest_embedded(embedded, sim):
    build = embedded.app(APP)
    embedded.tests(CONVERSATION)
    answers = []
    for ours in (PROMPT_PYTEST, ["--hil-rig", "hil.yaml"]):
        board = sim("--build", build, "--start", "download")
        embedded.rig(board)
        result = embedded.run("--port", board.port, "--skip-autoflash=y", *ours)
        assert result.outcomes == {"test_it": "passed"}, result.text
        said = (embedded.folder / "said.json").read_text()
        answers.append(json.loads(said.replace(board.port, "PORT")))
    assert answers[1] == answers[0]


def test_flash_operations_work_on_the_open_port(embedded):
    embedded.app(APP)
    embedded.app("print other app", "other", "--seed", "2")
    embedded.tests(r"""
        import io, pexpect
        from pytest_embedded_idf import IdfApp

        def boot(dut):
            return int(dut.expect(r"boot=(\d+)").group(1))

        def test_partitions(dut, tmp_path):
            assert dut.app.partition_table["nvs"] == dict(
                type="data", subtype="nvs", offset=0x9000, size=0x6000, flags="")
            assert boot(dut) == 1
            image = open(dut.app.bin_file, "rb").read()
            assert dut.serial.dump_flash(address="0x10000", size="64") == image[:64]
            assert boot(dut) == 2
            dut.serial.dump_flash("nvs", output=str(tmp_path / "nvs.bin"))
            assert b"boots" in (tmp_path / "nvs.bin").read_bytes()
            assert dut.serial.is_target_flashed_same_elf()
            dut.serial.erase_partition("nvs")
            assert boot(dut) == 1
            assert b"\xc0\x01" not in open(dut.logfile, "rb").read()
            with pytest.raises(ValueError):
                dut.serial.erase_partition("nope")

        def test_a_blank_chip_is_no_fault_until_it_is_flashed(dut):
            dut.serial.erase_flash()
            dut.expect("invalid header")
            dut.serial.flash(IdfApp(build_dir="other"))
            dut.expect("Hash of data verified.")
            dut.expect("other app")

        def test_the_next_test_has_its_own_app_again(dut):
            assert boot(dut) == 1

        def test_an_app_in_flash_is_not_written_again(dut):
            assert dut.expect([r"boot=\d", "Hash of data"]).group() == b"boot=2"

        @pytest.mark.parametrize("erase_nvs, erase_all", [("y", "n"), ("n", "y")], indirect=True)
        def test_erasing_first(dut, erase_nvs, erase_all):
            dut.expect("Hash of data verified.")
            assert boot(dut) == 1

        def test_closing_frees_the_port(dut):
            import serial
            dut.expect("a=1")
            dut.serial.close()
            with serial.serial_for_url(dut.serial.port, 115200, timeout=20) as port:
                port.write(b"ping\n")
                assert port.read_until(b"pong").endswith(b"pong")

        def test_after_that(dut):
            boot(dut)

        def test_half_a_number_is_no_match(dut):
            dut.expect("last")
            for _ in range(3):
                dut.write("slow")
                dut.expect_exact("heap=")
                assert dut.expect(r"\d+").group() == b"1234"

        def test_output_from_before_a_reset_is_no_match(dut):
            dut.write("ping") if dut.expect("last") else None
            dut.expect("po")
            dut.serial.hard_reset()
            assert dut.expect(["^ng", "boot="]).group() == b"boot="

        def test_our_fixtures_share_the_board(dut, hil_board):
            dut.expect("b=2")
            hil_board.console.expect("first")
            assert dut.expect(["a=1", "second"]).group() == b"second"
    """)
    result = embedded.run("--hil-sim")
    assert list(result.outcomes.values()) == ["passed"] * 11, result.text


def test_a_crash_passes_only_if_it_was_meant(embedded):
    embedded.app(APP)
    embedded.tests(r"""
        import contextlib, pexpect

        @pytest.fixture
        def dut(dut):
            dut.expect("last")
            dut.write("crash")
            return dut

        @pytest.mark.parametrize("pattern", [
            "Guru Meditation", r"Guru Meditation Error: Core +(\d) .*Rebooting",
            r"panic'ed \((.+?)\)"
        ], ids=range(3))
        def test_named(dut, pattern):
            dut.expect(pattern)
            dut.expect("boot=")

        def test_named_exactly(dut):
            dut.expect_exact("Guru Meditation")

        @pytest.mark.hil_faults("panic")
        def test_marked(dut):
            dut.expect("boot=")

        def test_wrong_second_crash(dut):
            dut.expect("Guru Meditation")
            dut.expect("last")
            dut.write("assert")
            dut.expect("boot=")

        def test_wrong_read_line_by_line(dut):
            while b"boot=" not in dut.expect(r"(.*?)\n").group(1):
                pass

        def test_wrong_caught(dut):
            with contextlib.suppress(Exception):
                dut.expect("boot=")

        def test_wrong_drained(dut):
            dut.expect(pexpect.TIMEOUT, timeout=20)
    """)
    result = embedded.run("--hil-sim")
    assert len(result.outcomes) == 9
    for name, outcome in result.outcomes.items():
        assert outcome == ("failure" if "wrong" in name else "passed"), result.text
    warned = embedded.run("--hil-sim", "--hil-warn-faults", "-k", "caught")
    assert (warned.status, "PytestWarning: sim: panic" in warned.text) == (0, True), warned.text


def test_count_gives_each_board_its_own_values(embedded, sim):
    embedded.app("print one\n", "a")
    embedded.app("print two\n", "b", chip="esp32")
    boards = [sim(chip="esp32"), sim(), sim()]
    embedded.rig(*boards)
    embedded.tests(f"""
        def test_it(dut):
            assert [one.target for one in dut] == ["esp32c3", "esp32"]
            assert [one.serial.port for one in dut] == {[boards[2].port, boards[0].port]}
            dut[0].expect("one")
            dut[1].expect("two")
            assert dut[1].logfile.endswith("dut-1.log")
    """)
    ports = f"{boards[2].port}|{boards[0].port}"
    result = embedded.run(
        "--hil-rig=hil.yaml", "--count=2", "--build-dir=a|b", "--port", ports, "-s"
    )
    assert result.outcomes == {"test_it": "passed"}, result.text
    assert " [dut-1] two\n" in result.stdout
    assert boards[1].counters()["connections"] == 0


def test_a_conftests_fixtures_and_subclasses_still_win(embedded):
    embedded.app("print tuned\n", "build_esp32s3_fast", chip="esp32s3")
    embedded.write(
        "conftest.py",
        """
        import pytest, pytest_embedded_idf as idf
        from pytest_embedded.plugin import multi_dut_fixture

        class Own(idf.IdfDut):
            def run_all_single_board_cases(self):
                return "own"

        @pytest.fixture(autouse=True, scope="session")
        def own_class():
            idf.IdfDut = Own

        @pytest.fixture
        def config(request):
            return request.param

        @pytest.fixture
        @multi_dut_fixture
        def build_dir(target, config):
            return f"build_{target}_{config}"

        @pytest.fixture
        def serial(serial):
            serial.wrapped = True
            return serial
        """,
    )
    embedded.tests("""
        from pytest_embedded_idf.utils import idf_parametrize

        @idf_parametrize("target,config", [("esp32s3", "fast")], indirect=["target", "config"])
        def test_it(dut):
            dut.expect("tuned")
            assert (dut.run_all_single_board_cases(), dut.serial.wrapped) == ("own", True)
    """)
    result = embedded.run("--hil-sim")
    assert list(result.outcomes.values()) == ["passed"], result.text


def test_what_is_no_board_is_left_alone_and_what_cannot_work_says_so(embedded, sim, pty_pair):
    embedded.app(APP)
    embedded.rig(sim())
    embedded.tests(f"""
        from pytest_embedded.dut_factory import DutFactory
        given = lambda **named: pytest.mark.parametrize(
            list(named), [tuple(named.values())], indirect=True, ids=[""])

        @given(embedded_services="idf")
        def test_no_port(dut):
            dut.write("to itself")
            dut.expect("itself", timeout=60)

        @given(embedded_services="serial", port={str(pty_pair.path)!r})
        def test_plain_device(dut):
            dut.write("hello")

        @given(port={str(pty_pair.path)!r})
        def test_unknown_board(dut): ...

        @given(build_dir="unbuilt")
        def test_unbuilt(dut): ...

        @given(port_mac="24:0A:C4:00:00:01")
        def test_right_mac(dut):
            dut.expect("boot=")

        @given(port_mac="24:0a:c4:00:00:02")
        def test_wrong_mac(dut): ...

        def test_factory():
            DutFactory.create(embedded_services="esp,idf", port={str(pty_pair.path)!r})
    """)
    result = embedded.run("--hil-rig=hil.yaml")
    passed = {name for name, outcome in result.outcomes.items() if outcome == "passed"}
    assert passed == {"test_no_port[]", "test_plain_device[]", "test_right_mac[]"}, result.text
    assert pty_pair.read(6) == b"hello\n"
    for text in ("no board of", "no build folder 'unbuilt'", "has the MAC", "without its lease"):
        assert text in result.text


def test_a_mac_address_picks_its_board(embedded, sim):
    embedded.app(APP)
    embedded.rig(sim(), sim("--mac", "24:0a:c4:00:00:02"))
    embedded.tests("""
        @pytest.mark.parametrize(
            "port_mac", [f"24:0A:C4:00:00:0{n}" for n in "212"], indirect=True, ids="abc")
        def test_it(dut, hil_board, request):
            assert hil_board.name == ("b0" if request.node.name == "test_it[b]" else "b1")
            dut.expect("boot=")
    """)
    result = embedded.run("--hil-rig=hil.yaml")
    assert list(result.outcomes.values()) == ["passed"] * 3, result.text


def test_without_resets_a_test_sees_only_its_own_output(embedded, sim):
    board = sim("--build", embedded.app(APP))
    embedded.rig(board)
    embedded.tests("""
        def test_first(dut):
            dut.expect("last"), dut.write("ping"), dut.expect("po(?=ng)")

        def test_second(dut):
            dut.write("tail")
            assert dut.expect(["^ng", "tail"]).group() == b"tail"
    """)
    result = embedded.run("--hil-rig=hil.yaml", "--embedded-services=serial")
    assert list(result.outcomes.values()) == ["passed"] * 2, result.text
    assert board.counters()["sectors_erased"] <= 1


@pytest.mark.parametrize("call", ["expect('never')", "run_all_single_board_cases()"])
def test_a_lost_port_fails_the_wait_at_once(embedded, sim, call):
    embedded.app(APP)
    board = sim()
    embedded.rig(board)
    embedded.tests(f"""
        import socket

        def test_it(dut):
            with socket.create_connection(("127.0.0.1", {board.rail.split(":")[2][:-2]})) as link:
                link.sendall(b"SIM:FAULT lose-port\\n")
                dut.{call}
    """)
    result = embedded.run("--hil-rig=hil.yaml", "--hil-retries=0")
    assert (result.status, "the connection was lost" in result.text) == (1, True), result.text


def test_the_baud_rate_follows_the_option(embedded):
    embedded.app("baud 460800\nprompt:\nprint ready\nsleep 20ms\ngoto prompt\n")
    embedded.tests("""
        import pexpect

        @pytest.mark.parametrize("baud", ["460800", None, "460800"], indirect=True)
        def test_it(dut, baud):
            if not baud:
                assert dut.serial.proc.baudrate == 115200
                dut.serial.proc.baudrate = 460800
            dut.expect("ready")
            dut.serial.flash()
            dut.expect("ready")
    """)
    result = embedded.run("--hil-sim", "--esptool-baud=2000000")
    assert list(result.outcomes.values()) == ["passed"] * 3, result.text


def test_the_serial_service_needs_no_means_of_reset(embedded, sim):
    port = sim("--build", embedded.app(APP)).data["socket"]
    embedded.write("hil.yaml", json.dumps({"version": 1, "boards": {"b": {"port": port}}}))
    embedded.tests("""
        @pytest.mark.parametrize("line", ["ping", "crash", "ping"])
        def test_it(dut, line):
            dut.write(line)
            dut.expect("pong")
    """)
    result = embedded.run("--hil-rig=hil.yaml", "--embedded-services=serial", "--port", port)
    assert list(result.outcomes.values()) == ["passed", "failure", "passed"], result.text


def test_workers_share_one_junit_file_and_a_late_server_is_waited_for(embedded):
    embedded.app(APP)
    embedded.tests("""
        import socket, threading

        def test_board(dut):
            dut.expect("heap")

        class TestServer:
            @pytest.fixture
            def port(self):
                with socket.socket() as server:
                    server.bind(("127.0.0.1", 0))
                    threading.Timer(0.3, server.listen).start()
                    yield f"socket://127.0.0.1:{server.getsockname()[1]}"

            @pytest.mark.parametrize("embedded_services", ["serial"], indirect=True)
            def test_it(self, dut, port):
                assert dut.serial.port == port
    """)
    result = embedded.run("--hil-sim", "-n", "2", "--hil-retries=0")
    assert list(result.outcomes.values()) == ["passed"] * 2, result.text
