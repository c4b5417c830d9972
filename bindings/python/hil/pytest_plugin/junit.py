"""Amends pytest's JUnit file: blame, Unity cases, and agreement with the exit status."""

from __future__ import annotations

import re
import xml.etree.ElementTree as ET
from collections.abc import Mapping
from pathlib import Path
from typing import Any

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def _text(text: str) -> str:
    return _NOT_XML.sub(lambda found: f"#x{ord(found[0]):02X}", text)


def amend(path: Path, records: Mapping[str, dict[str, Any]], failure: str | None) -> None:
    """`failure` is why the run has failed, if it has."""
    tree = ET.parse(path)
    suite = next(tree.iter("testsuite"))
    suite[:] = [new for old in suite for new in _expand(old, records)]
    if failure and suite.find("*/failure") is None and suite.find("*/error") is None:
        case = ET.SubElement(suite, "testcase", classname="pytest", name="run", time="0.000")
        ET.SubElement(case, "error", message=_text(failure))
    suite.set("tests", str(len(suite.findall("testcase"))))
    for total, tag in _TOTALS.items():
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    tree.write(path, encoding="utf-8", xml_declaration=True)


def _expand(test: ET.Element, records: Mapping[str, dict[str, Any]]) -> list[ET.Element]:
    named = test.find("properties/property[@name='hil_test']")
    record = None if named is None else records.get(named.get("value", ""))
    if record is None:
        return [test]
    failed = [*test.findall("failure"), *test.findall("error")]
    if record.get("overturned") and not failed:
        return []  # a later element has its failure
    for element in failed if record["blame"] == "rig" else ():
        element.tag = "error"
    if record["blame"] and not failed and (excused := test.find("skipped")) is not None:
        excused.text = _text(record["summary"])
    # A test that failed twice has two elements, and its cases belong to one of them.
    cases = [_case(test, case, bool(failed)) for case in record.pop("cases", ())]
    passed = not record["blame"] and test.find("skipped") is None
    return cases if cases and passed and record["replaced"] else [test, *cases]


def _case(test: ET.Element, case: dict[str, Any], blocks: bool) -> ET.Element:
    """A failed case is only skipped if its test is quarantined or expected to fail."""
    group = [test.get("classname"), test.get("name"), case["group"]]
    element = ET.Element(
        "testcase",
        classname=_text(".".join(filter(None, group))),
        name=_text(case["name"]),
        time=f"{case['duration']:.3f}",
    )
    if (properties := test.find("properties")) is not None:
        evidence = properties.findall("property[@name='hil_evidence']")
        ET.SubElement(element, "properties").extend(evidence)
    if case["verdict"] != "pass":
        failed = blocks and case["verdict"] == "fail"
        tag = "skipped" if not failed else "error" if case["blame"] == "rig" else "failure"
        place = f"{case['file']}:{case['line']}\n" if case["file"] else ""
        detail = ET.SubElement(element, tag, message=_text(case["message"]))
        detail.text = _text(place + case["output"])
    return element
