"""GIFT-COFB's published known answers."""

import hashlib
from itertools import product

COUNTING = bytes(range(32))
# Of LWC_AEAD_KAT_128_128.txt for giftcofb128v1, in usnistgov/Lightweight-Cryptography-Benchmarking
# at 0aee4eda.
KNOWN_ANSWERS_SHA256 = "934e102dd868bf6094cce35c5cb1051f05c7a2adbce1d4488abc47408b7fb386"


def known_answers_digest(seal):
    """`seal` takes the key, nonce, associated data and message, and gives ciphertext and tag."""
    key = nonce = COUNTING[:16]
    text = ""
    for count, (size, ad_size) in enumerate(product(range(33), repeat=2), 1):
        message, ad = COUNTING[:size], COUNTING[:ad_size]
        fields = {"Key": key, "Nonce": nonce, "PT": message, "AD": ad}
        fields["CT"] = b"".join(seal(key, nonce, ad, message))
        lines = "".join(f"{name} = {value.hex().upper()}\n" for name, value in fields.items())
        text += f"Count = {count}\n{lines}\n"
    return hashlib.sha256(text.encode()).hexdigest()
