"""Stand-ins for supplies and plugs. Each takes only the spellings of the driver named beside it."""

import contextlib
import hashlib
import json
import os
import re
import select
import socket
import threading
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from urllib.request import parse_http_list, parse_keqv_list

from support.tools import tool


def power(*arguments, status=0, **options):
    result = tool("hil-power", *arguments, **options)
    assert result.status == status, result
    return result


@contextlib.contextmanager
def pumping(handlers):
    """Calls `handlers[fd]()` whenever `fd` is readable, on a thread. The dict may change."""
    stop, stopper = os.pipe()

    def pump():
        while stop not in (ready := select.select([stop, *handlers], [], [])[0]):
            for fd in ready:
                handlers[fd]()

    thread = threading.Thread(target=pump)
    thread.start()
    try:
        yield
    finally:
        os.close(stopper)
        thread.join()
        os.close(stop)


N = r"(?P<value>\d+\.\d+)"
CH = r"(?P<channel>\d)"


def _scpi(prefix="", output="OUTP"):
    return {
        f":?INST:NSEL {CH}": "select",
        f":?{output} (?P<value>ON|OFF)": "set_on",
        rf":?{output}\?": "get_on",
        f":?{prefix}VOLT {N}": "set_volts",
        rf":?{prefix}VOLT\?": "get_volts",
        f":?{prefix}CURR {N}": "set_amps",
        rf":?{prefix}CURR\?": "get_amps",
        r":?MEAS:VOLT\?": "measure_volts",
        r":?MEAS:CURR\?": "measure_amps",
        r":?SYST:ERR\?": "next_error",
        "SYST:REM": "nothing",
    }


MAKES = {
    # libsigrok, scpi-pps/profiles.c
    "rigol": ("RIGOL TECHNOLOGIES,DP832,DP8C1,00.01.14", _scpi("SOUR:")),
    "keysight": ("Keysight Technologies,E36312A,MY1,2.1", _scpi("(SOUR:)?", "OUTP(:STAT)?")),
    "rohde-schwarz": ("ROHDE&SCHWARZ,HMP4040,1,HW50020001/SW2.62", _scpi()),
    # PyMeasure, siglent_spdbase.py
    "siglent": (
        "Siglent Technologies,SPD3303X,SPD3X1,1.01,V3.0",
        {
            f"OUTP CH{CH},(?P<value>ON|OFF)": "set_on",
            r"SYST:STAT\?": "status_word",
            f"CH{CH}:VOLT {N}": "set_volts",
            rf"CH{CH}:VOLT\?": "get_volts",
            f"CH{CH}:CURR {N}": "set_amps",
            rf"CH{CH}:CURR\?": "get_amps",
            rf"MEAS:VOLT\? CH{CH}": "measure_volts",
            rf"MEAS:CURR\? CH{CH}": "measure_amps",
            r"SYST:ERR\?": "next_error",
        },
    ),
    # libsigrok, korad-kaxxxxp/protocol.c
    "korad": (
        "KORAD KA3005P V4.2",
        {
            "OUT(?P<value>[01])": "set_on",
            r"STATUS\?": "status_byte",
            r"VSET1:(?P<value>\d\d\.\d\d)": "set_volts",
            r"VSET1\?": "get_volts",
            r"ISET1:(?P<value>\d\.\d\d\d)": "set_amps",
            r"ISET1\?": "get_amps",
            r"VOUT1\?": "measure_volts",
            r"IOUT1\?": "measure_amps",
        },
    ),
}


class Supply:
    """Two channels at 5 V and 1 A, into 100 ohms."""

    def __init__(self, make):
        self.identity, commands = MAKES[make]
        self.commands = {r"\*IDN\?": "identify", **commands}
        self.korad = make == "korad"
        self.on, self.volts, self.amps = {1: True, 2: True}, {1: 5, 2: 5}, {1: 1, 2: 1}
        self.selected, self.errors, self.unknown = 1, [], []
        self._pending = ""

    def feed(self, data):
        self._pending += data.decode()
        replies = ""
        while self._pending:
            ending = "\n?" if self.korad else "\n"
            for pattern, action in self.commands.items():
                if found := re.match(pattern + ending, self._pending):
                    self._pending = self._pending[found.end() :]
                    reply = self._act(action, **found.groupdict())
                    replies += "" if reply is None else reply + ("" if self.korad else "\r\n")
                    break
            else:
                if "\n" not in self._pending:
                    break
                line, self._pending = self._pending.split("\n", 1)
                self.unknown.append(line)
                self.errors.append('-113,"Undefined header"')
        return replies.encode()

    def _act(self, action, channel=None, value=None):
        n = int(channel or self.selected)
        if n not in self.on or (action == "set_amps" and float(value) > 3):
            return self.errors.append('-222,"Data out of range"')
        match action:
            case "select":
                self.selected = n
            case "set_on":
                self.on[n] = value in ("ON", "1")
            case "set_volts":
                self.volts[n] = float(value)
            case "set_amps":
                self.amps[n] = float(value)
            case "next_error":
                return self.errors.pop(0) if self.errors else '+0,"No error"'
        volts, amps = ("{:05.2f}", "{:05.3f}") if self.korad else ("{:+.6E}", "{:.4f}")
        return {
            "identify": self.identity,
            "get_on": ("OFF", "ON")[self.on[n]] if "RIGOL" in self.identity else f"{self.on[n]:d}",
            "status_word": hex(self.on[1] << 4 | self.on[2] << 5 | 4),
            "status_byte": chr(self.on[1] << 6),
            "get_volts": volts.format(self.volts[n]),
            "get_amps": amps.format(self.amps[n]),
            "measure_volts": volts.format(self.volts[n] * self.on[n]),
            "measure_amps": amps.format(self.volts[n] * self.on[n] / 100),
        }.get(action)

    def on_pty(self, pty):
        return pumping({pty.fd: lambda: pty.write(self.feed(os.read(pty.fd, 999)))})

    @contextlib.contextmanager
    def on_tcp(self):
        """Gives "host:port"."""

        def serve(client):
            data = b""
            with contextlib.suppress(ConnectionError):
                data = client.recv(999)
                client.sendall(self.feed(data))
            if not data:
                del handlers[client]
                client.close()

        def accept():
            client = listener.accept()[0]
            handlers[client] = lambda: serve(client)

        with socket.create_server(("127.0.0.1", 0)) as listener:
            handlers = {listener: accept}
            with pumping(handlers):
                yield f"127.0.0.1:{listener.getsockname()[1]}"
            for client in handlers:
                client.close()


def _sha256(*parts):
    return hashlib.sha256(":".join(parts).encode()).hexdigest()


class _PlugHandler(BaseHTTPRequestHandler):
    wbufsize = 1 << 21  # a reply is one piece

    def log_message(self, *arguments):
        pass

    def reply(self, status, body, **headers):
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        url = urlsplit(self.path)
        self.server.on_request(self.path)
        getattr(self, self.server.make)(self.server, url.path, dict(parse_qsl(url.query)))

    def gen1(self, plug, path, query):
        if path == "/shelly":
            return self.reply(200, {"type": "SHSW-25"})
        login = b64encode(f"admin:{plug.password}".encode()).decode()
        if self.headers["Authorization"] != f"Basic {login}":
            return self.reply(401, "")
        number = int(path.removeprefix("/relay/"))
        if number >= len(plug.on):
            return self.reply(404, "")
        plug.on[number] = {"on": True, "off": False, None: plug.on[number]}[query.get("turn")]
        self.reply(200, {"ison": plug.on[number]})

    def gen2(self, plug, path, query):
        if path == "/shelly":
            return self.reply(200, {"gen": 2, "model": "SNSW-102P16EU"})
        given = parse_keqv_list(parse_http_list(self.headers.get("Authorization", "")[7:]))
        secret, target = _sha256("admin", "plug", plug.password), _sha256("GET", self.path)
        digest = _sha256(secret, "7", given.get("nc", ""), given.get("cnonce", ""), "auth", target)
        if given.get("response") != digest:
            challenge = 'Digest qop="auth", realm="plug", nonce="7", algorithm=SHA-256'
            return self.reply(401, "", **{"WWW-Authenticate": challenge})
        number = int(query["id"])
        if number >= len(plug.on):
            return self.reply(500, {"code": -105})
        if path == "/rpc/Switch.GetStatus":
            return self.reply(200, {"id": number, "output": plug.on[number]})
        assert path == "/rpc/Switch.Set"
        was, plug.on[number] = plug.on[number], json.loads(query["on"])
        self.reply(200, {"was_on": was})

    def tasmota(self, plug, path, query):
        if (path, query.get("user"), query.get("password")) != ("/cm", "admin", plug.password):
            return self.reply(401, {"WARNING": "Need user=<username>&password=<password>"})
        number, word = re.fullmatch(r"POWER(\d+)(?: (ON|OFF))?", query["cmnd"].upper()).groups()
        index = int(number) - 1
        if index >= len(plug.on):
            return self.reply(200, {"Command": "Error"})
        plug.on[index] = word == "ON" if word else plug.on[index]
        name = f"POWER{number}" if len(plug.on) > 1 else "POWER"
        self.reply(200, {name: "ON" if plug.on[index] else "OFF"})

    def flood(self, plug, path, query):
        self.reply(200, "x" * 1_000_000)


@contextlib.contextmanager
def plug(make, password, relays=2):
    with ThreadingHTTPServer(("127.0.0.1", 0), _PlugHandler) as server:
        server.make, server.password, server.on = make, password, [True] * relays
        server.on_request = str
        server.host = f"127.0.0.1:{server.server_port}"
        with pumping({server: server.handle_request}):
            yield server
