"""A hostile network. docs/network.md lists the faults."""

from ._proxy import Event, Fault, Mark, Proxy

__all__ = ["Event", "Fault", "Mark", "Proxy"]
