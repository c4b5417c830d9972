"""Runs pytest-embedded suites on our boards, which docs/migrating.md describes."""
