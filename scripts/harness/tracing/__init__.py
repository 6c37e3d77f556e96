"""Runs single calls of linked machine code, and records every instruction and bus access.

    with Machine(library_image(target, "fast", ["present_encrypt_block"])) as machine:
        trace = machine.call("present_encrypt_block", k, out, block)

`trace.pcs` and `trace.accesses` are arrays. For registers, call again with
`Conditions(probes=Probes.everywhere(len(trace.pcs), machine.isa.columns("r0", "r1")))`.
"""

from .image import Image, archive_image, library_image, link_image
from .machine import Conditions, Fault, Machine, Probes, Trace

__all__ = [
    "Conditions",
    "Fault",
    "Image",
    "Machine",
    "Probes",
    "Trace",
    "archive_image",
    "library_image",
    "link_image",
]
