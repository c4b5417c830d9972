"""Runs in the guest, for test_network.py: each scene prints what a real client saw, as JSON.

wlan0 is the access point's radio. wlan1 is the station's, in the network namespace "station".
"""

import gc
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
import traceback
from pathlib import Path

import hil
from hil import net

PATIENCE = 60
SO_RCVBUFFORCE = 33
EXPERIMENTAL_ETHERTYPE = 0x88B5
STATION = ("ip", "netns", "exec", "station")
SSID, PASSPHRASE = "rig #1\n", " pass#word "
PING = ("/run/busybox", "ping", "-c1")
UDHCPC = ("/run/busybox", "udhcpc", "-i", "wlan1", "-fnq", "-s", "/bin/true", "-T", "1")


def output(*command):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return done.stdout


def wait_for(condition, patience=PATIENCE):
    end = time.monotonic() + patience
    while not (met := condition()) and time.monotonic() < end:
        time.sleep(0.1)  # The guest has one slow processor, which a handshake needs.
    return met


def blame(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except hil.Error as error:
        return error.blame
    return None


def dhcp():
    with net.Dnsmasq(interface="wlan0", dhcp=("10.42.0.50", "10.42.0.50")) as server:
        began = server.silence_dhcp()
        silent = output(*STATION, *UDHCPC, "-t", "2")
        wait_for(lambda: len(server.discoveries(began)) >= 2)
        ignored = len(server.discoveries(began))
        began = server.restore()
        unasked = blame(server.expect_lease, within=0.01)
        served = output(*STATION, *UDHCPC, "-t", str(PATIENCE))
        server.expect_lease("02-00-00-00-01-00", within=PATIENCE, since=began)
        partial = blame(server.expect_lease, "02:00", within=PATIENCE, since=began)
        sockets = [
            line.split()[4] for line in output("ss", "-Hlntup").splitlines() if "dnsm" in line
        ]
    with net.Dnsmasq(interface="wlan0", dhcp=("10.43.0.50", "10.43.0.50")) as server:
        began = time.monotonic()
        output(*STATION, *UDHCPC, "-t", "1")
        wait_for(lambda: "no address" in str(server.log))
        misfit = blame(server.expect_lease, within=time.monotonic() - began, since=began)
    return {
        "silent": silent,
        "ignored": ignored,
        "unasked": unasked,
        "served": served,
        "partial": partial,
        "sockets": sockets,
        "misfit": misfit,
    }


def netem():
    def ping():
        return output(*PING, "-W1", "10.42.0.50")

    def qdiscs():
        return output("tc", "qdisc")

    before = qdiscs()
    with net.Netem("wlan0", loss=1):
        lost = ping()
        impaired = re.findall(r"netem .* dev (\S+)", qdiscs())
    with net.Netem("wlan0", delay=0.2):
        delayed = output(*PING, f"-W{PATIENCE}", "10.42.0.50")
    restored = qdiscs() == before
    return {"lost": lost, "impaired": impaired, "delayed": delayed, "restored": restored}


def datagrams(count, wanted, size=100, **impairment):
    """The numbers of the first `wanted` datagrams to arrive, and how long they took."""
    with socket.socket(type=socket.SOCK_DGRAM) as end, net.Netem("lo", **impairment):
        end.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 1 << 24)
        end.bind(("127.0.0.1", 0))
        end.settimeout(PATIENCE)
        began = time.monotonic()
        for number in range(count):
            end.sendto(number.to_bytes(size, "big"), end.getsockname())
        numbers = [int.from_bytes(end.recv(size), "big") for _ in range(wanted)]
        return numbers, time.monotonic() - began


def impairments():
    output("ip", "link", "set", "lo", "up")
    with net.Netem("lo", corrupt=1), socket.socket(socket.AF_PACKET, socket.SOCK_RAW) as end:
        end.bind(("lo", EXPERIMENTAL_ETHERTYPE))
        end.settimeout(PATIENCE)
        frame = bytes(12) + EXPERIMENTAL_ETHERTYPE.to_bytes(2, "big") + bytes(1000)
        for _ in range(10):  # A frame whose header is hit may not come.
            end.send(frame)
        flipped = int.from_bytes(end.recv(2000), "big") ^ int.from_bytes(frame, "big")
    with net.Netem("lo", delay=1):
        queue = output("tc", "qdisc", "show", "dev", "lo")
    return {
        "flipped": bin(flipped).count("1"),
        "queue": queue,
        "duplicate": datagrams(3, 6, duplicate=1)[0],
        "reorder": datagrams(100, 100, delay=0.2, reorder=0.5)[0],
        "jitter": datagrams(100, 100, delay=0.2, jitter=0.2)[0],
        "bandwidth": datagrams(10, 10, 1000, bandwidth=50_000)[1],
    }


def dns():
    def look_up(patience=PATIENCE):
        options = ("-type=a", f"-timeout={patience}")
        return output(*STATION, "/run/busybox", "nslookup", *options, "broker.test", "10.42.0.1")

    with net.Dnsmasq({"broker.test": "10.42.0.7"}, interface="wlan0") as server:
        seen = {"working": look_up()}
        for how in ("nxdomain", "refused", "silent"):
            server.fail_dns(how)
            seen[how] = look_up(1 if how == "silent" else PATIENCE)
    return seen


def changes(log):
    """The station's joins and departures so far."""
    return re.findall(r"CTRL-EVENT-(?:DIS)?CONNECTED.*", log.read_text())


def await_join(ap, station, log):
    """Waits for a link that carries packets, which the logs alone do not show.

    On a slow host the station sends its association request twice. If hostapd answers the second
    during the handshake, both ends say that they are connected, and it drops all that comes.
    """

    def joined():
        views = changes(log), re.findall(r"AP-STA-(?:DIS)?CONNECTED", str(ap.log))
        agreed = all(view and "-CONNECTED" in view[-1] for view in views)
        return agreed and "bytes from" in output(*STATION, *PING, "-W2", "10.42.0.1")

    for _ in range(6):
        if wait_for(joined, 15):
            return
        if "Trying to authenticate" in log.read_text():  # Until it has started, SIGHUP kills it.
            station.send_signal(signal.SIGHUP)  # It joins afresh, and forgets any back-off.
    raise TimeoutError(
        f"no join.\nThe station, with status {station.poll()}: {log.read_text()}\n"
        f"The access point: {ap.log}"
    )


def absence(ap, station, log):
    seen = {}
    with net.Dnsmasq(interface="wlan0", dhcp=("10.42.0.50", "10.42.0.50")):
        await_join(ap, station, log)
        for way in (ap.leave, ap.vanish):
            before = len(changes(log))
            way()
            wait_for(lambda before=before: changes(log)[before:])
            seen[way.__name__] = changes(log)[before]
            began = ap.start()
            await_join(ap, station, log)
            ap.expect_station(within=time.monotonic() - began, since=began)
        seen["lease"] = output(*STATION, *UDHCPC, "-t", str(PATIENCE))
    seen["stranger"] = blame(ap.expect_station, "02:00:00:00:09:00", within=0.01, since=0)
    seen["log"] = [line for _, line in ap.log]
    return seen


def killed_job():
    if not (child := os.fork()):
        try:
            net.Netem("lo", delay=0.001)
            net.Netem("wlan1", delay=0.001)
            net.AccessPoint("wlan0", ssid=SSID, passphrase=PASSPHRASE)
            gc.collect()
        finally:
            os.kill(os.getpid(), signal.SIGKILL)
    os.waitpid(child, 0)
    output("tc", "qdisc", "replace", "dev", "wlan1", "root", "handle", "7:", "netem")
    left = output("tc", "qdisc") + output("/run/busybox", "ps")
    removed = net.sweep()
    refused = blame(net.Netem, "wlan1", loss=1)
    after = output("tc", "qdisc") + output("/run/busybox", "ps")
    return {"left": left, "removed": removed, "refused": refused, "after": after}


def play(scene, *arguments):
    try:
        seen = scene(*arguments)
    except Exception:
        seen = {"error": traceback.format_exc()}
    print(json.dumps({scene.__name__: seen}), flush=True)


def main():
    subprocess.run(["modprobe", "mac80211_hwsim", "radios=2"], check=True)
    play(killed_job)
    play(impairments)
    setup = """tc qdisc del dev wlan1 root; ip netns add station; iw phy phy1 set netns name station
        ip address add 10.42.0.1/24 dev wlan0
        ip -n station address add 10.42.0.50/24 dev wlan1"""
    subprocess.run(["sh", "-euc", setup], check=True)
    config = Path(tempfile.mkdtemp(dir="/run")) / "station.conf"
    config.write_text(
        f'network={{\nssid={SSID.encode().hex()}\npsk="{PASSPHRASE}"\nscan_freq=2412\n'
        "freq_list=2412\n}\nfreq_list=2412\n"
    )
    log = config.with_name("station.log")
    patient = "wpa_pairwise_update_count=60"
    with net.AccessPoint("wlan0", ssid=SSID, passphrase=PASSPHRASE, config=patient) as ap:
        command = [*STATION, "wpa_supplicant", "-iwlan1", f"-c{config}"]
        with log.open("w") as file, subprocess.Popen(command, stdout=file) as station:
            try:
                for scene in (dhcp, netem, dns):
                    await_join(ap, station, log)
                    play(scene)
                play(absence, ap, station, log)
            finally:
                station.terminate()


if __name__ == "__main__":
    main()
