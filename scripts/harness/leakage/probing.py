"""The exact check and the share check of one masked call."""

from collections.abc import Iterator

from .observation import Observer
from .recovery import exact_leaks, recover_circuits
from .shares import meetings
from .subject import Subject


def two_probe_leaks(subject: Subject) -> Iterator[str]:
    scheme, observer = subject.scheme, Observer(subject)
    has_sboxes = subject.function in scheme.calls.values()
    for recovered in recover_circuits(observer) if has_sboxes else ():
        circuit = recovered.circuit
        products = sum(gate.is_product for gate in circuit.gates)
        if products != 9 * scheme.sbox_products * circuit.secret_bits // scheme.sbox_bits:
            yield f"{products} products lie between the markers, and not nine for each gate"
        if len(circuit.transitions) <= products:
            yield "the transitions of the products were not seen"
        yield from exact_leaks(observer, recovered)
    yield from meetings(observer)
