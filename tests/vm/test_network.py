"""hostapd, dnsmasq and netem, as wpa_supplicant, udhcpc and ping see them over simulated radios."""

import json
import os
import re
from pathlib import Path

import pytest

from support import daemons

from .guest import PATIENCE


@pytest.fixture(scope="module")
def seen(guest):
    """Python starts slowly in the guest, so one run plays every scene."""
    path = f"{daemons.path()}:{os.environ['PATH']}:/usr/sbin:/sbin"
    job = guest.start("python", Path(__file__).with_name("network_scenes.py"), env={"PATH": path})
    guest.wait_for(lambda: not job.running, "the scenes", 6 * PATIENCE)
    result = job.wait()
    assert result.status == 0, result
    scenes = {}
    for line in result.stdout.splitlines():
        scenes.update(json.loads(line))
    errors = [scene["error"] for scene in scenes.values() if "error" in scene]
    assert not errors, "\n".join(errors)
    return scenes


def test_an_access_point_that_leaves_tells_its_stations(seen):
    assert seen["absence"]["leave"].endswith("reason=3")


def test_an_access_point_that_vanishes_lets_them_find_out(seen):
    assert seen["absence"]["vanish"].endswith("reason=4 locally_generated=1")


def test_dhcp_still_works_when_the_access_point_is_back(seen):
    assert "lease of 10.42.0.50 obtained" in seen["absence"]["lease"]


def test_a_resolver_sees_each_dns_failure(seen):
    assert "Address: 10.42.0.7" in seen["dns"]["working"]
    assert "NXDOMAIN" in seen["dns"]["nxdomain"]
    assert "REFUSED" in seen["dns"]["refused"]
    assert "timed out" in seen["dns"]["silent"]


def test_a_station_that_does_not_join_is_the_firmwares_failure(seen):
    assert seen["absence"]["stranger"] == "firmware", seen["absence"]["log"]


def test_silent_dhcp_hears_a_client_and_gives_it_no_lease_until_restored(seen):
    dhcp = seen["dhcp"]
    assert "no lease" in dhcp["silent"]
    assert dhcp["ignored"] == 2
    assert "lease of 10.42.0.50 obtained" in dhcp["served"]
    assert dhcp["unasked"] == "firmware"


def test_a_range_that_does_not_fit_the_interface_is_the_rigs_failure(seen):
    assert seen["dhcp"]["misfit"] == "rig"


def test_dnsmasq_listens_on_its_interface_alone(seen):
    assert "0.0.0.0%wlan0:67" in seen["dhcp"]["sockets"]
    assert [s for s in seen["dhcp"]["sockets"] if not re.search(r"%wlan0:|^10.42.0.1:", s)] == []


def test_netem_drops_and_delays_on_its_interface_alone_and_then_goes(seen):
    netem = seen["netem"]
    assert "100% packet loss" in netem["lost"]
    assert float(re.search(r"time=(\S+)", netem["delayed"])[1]) >= 200
    assert netem["impaired"] == ["wlan0"]
    assert netem["restored"]


def test_netem_corrupts_duplicates_reorders_and_slows(seen):
    netem = seen["impairments"]
    assert netem["flipped"] == 1
    assert sorted(netem["duplicate"]) == [0, 0, 1, 1, 2, 2]
    for way in ("reorder", "jitter"):
        assert netem[way] != sorted(netem[way]) == list(range(100))
    assert netem["bandwidth"] >= 0.2
    assert "limit 100000" in netem["queue"]


def test_part_of_a_mac_address_matches_no_client(seen):
    assert seen["dhcp"]["partial"] == "usage"


def test_a_killed_jobs_qdisc_and_hostapd_go_but_someone_elses_qdisc_stays(seen):
    job = seen["killed_job"]
    assert re.findall(r"netem \S+ dev (\S+)", job["left"]) == ["lo", "wlan1"]
    assert "hostapd hil-net-" in job["left"]
    assert job["removed"] == 2
    assert job["refused"] == "rig"
    assert re.findall(r"netem (\S+) dev (\S+)", job["after"]) == [("7:", "wlan1")]
    assert "hostapd hil-net-" not in job["after"]
