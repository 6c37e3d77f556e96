"""A block cipher's key schedule and modes."""

from .. import oracle
from ..checks import cases
from ..checks.scene import Scene
from ..memory import Argument, Buffer
from ..workloads import seeded_bytes
from .scene_set import SceneSet

SCENES = SceneSet()
covers = SCENES.covers


@covers("{name}_set_key", cases.alignments)
def set_key(s: Scene) -> None:
    key, k = s.secret(s.cipher.key_bytes), s.new(f"{s.cipher.prefix}_key")
    s.check(k, s.put(key, s.case.in_offset))
    # Some backends keep a second set of round keys for their wide kernel.
    data = seeded_bytes(s.block_bytes * (17 if s.case.number == 0 else 1))
    buffer = s.put_public(data)
    s.call(s.cipher.function("ecb_encrypt"), k, buffer, buffer, len(data))
    s.expect(buffer, oracle.ecb_encrypt(s.cipher.reference(key), data))


def _transform(s: Scene, data: bytes, result: bytes, *leading: Buffer | int) -> None:
    """Checks a call that ends in (out, in, len), or in (out, in) for a single block."""
    s.disclose(data if s.is_decryption else result)
    out, source = s.message(data)
    s.check(*leading, out, source, *[len(data)] * (not s.entry.name.endswith("_block")))
    s.expect(out, result)


@covers("{prefix}_encrypt_block", cases.alignments)
@covers("{prefix}_decrypt_block", cases.alignments)
@covers("{prefix}_ecb_encrypt", cases.whole_blocks)
@covers("{prefix}_ecb_decrypt", cases.whole_blocks)
def ecb(s: Scene) -> None:
    (k, reference), data = s.key(), s.secret(s.case.length)
    mode = oracle.ecb_decrypt if s.is_decryption else oracle.ecb_encrypt
    _transform(s, data, mode(reference, data), k)


@covers("{prefix}_cbc_encrypt", cases.few_blocks)
@covers("{prefix}_cbc_decrypt", cases.some_whole_blocks)
def cbc(s: Scene) -> None:
    (k, reference), data, iv = s.key(), s.secret(s.case.length), s.disclose(s.secret(s.block_bytes))
    chain = s.put(iv, s.case.other_offset)
    result = (oracle.cbc_decrypt if s.is_decryption else oracle.cbc_encrypt)(reference, iv, data)
    _transform(s, data, result, k, chain)
    s.expect(chain, (iv + (data if s.is_decryption else result))[-len(iv) :])


@covers("{prefix}_ctr_crypt", cases.counting)
def ctr(s: Scene) -> None:
    (k, reference), data = s.key(), s.secret(s.case.length)
    iv, bits = cases.counter_block(s.case, s.block_bytes)
    # Either side of CTR may be the plaintext, so neither is disclosed.
    out, source = s.message(data)
    s.check(k, s.put_public(iv, s.case.other_offset), bits, out, source, len(data))
    s.expect(out, oracle.ctr(reference, iv, data))


@covers("{prefix}_ctr_init", cases.alignments)
@covers("{prefix}_ctr_seek", cases.stream_pieces)
@covers("{prefix}_ctr_update", cases.stream_pieces)
def ctr_stream(s: Scene) -> None:
    """Starts a stream, seeks and encrypts. One of the three is the call under test."""
    (k, reference), data = s.key(), s.secret(s.case.length)
    iv, bits = cases.counter_block(s.case, s.block_bytes)
    stream, position = (
        s.new(f"{s.cipher.prefix}_ctr_stream"),
        s.case.pick(0, 3, s.block_bytes, 29, 64),
    )
    out, source = s.message(data)
    for name, arguments in (
        ("ctr_init", (k, s.put_public(iv, s.case.other_offset), bits)),
        ("ctr_seek", (position,)),
        ("ctr_update", (out, source, len(data))),
    ):
        s.step(s.cipher.function(name), stream, *arguments, also_reads=(k,))
    s.expect(out, oracle.ctr(reference, iv, bytes(position) + data)[position:])


@covers("{prefix}_cmac", cases.few_bytes)
def cmac(s: Scene) -> None:
    (k, reference), data = s.key(), s.secret(s.case.length)
    tag = s.room(s.block_bytes, s.case.out_offset)
    s.check(k, tag, s.put(data, s.case.in_offset), len(data))
    s.expect(tag, s.disclose(oracle.cmac(reference, data)))


def _tag_bytes(s: Scene) -> int:
    return s.case.pick(s.block_bytes, 4, 5, s.block_bytes - 1, 6)


def offered_tag(s: Scene, tag: bytes, may_forge: bool = True) -> tuple[Buffer, str]:
    """Every third case is a forgery, whose wrong bits depend on the secrets."""
    is_forged = may_forge and s.case.number % 3 == 2
    if is_forged:
        error = s.secret(len(tag))
        tag = oracle.xor(tag, error if any(error) else bytes(len(tag) - 1) + b"\x01")
    return s.put(s.disclose(tag), s.case.other_offset), "AUTH" if is_forged else "OK"


def _offered_tag(s: Scene, whole: bytes, may_forge: bool = True) -> tuple[Buffer, str]:
    return offered_tag(s, whole[: _tag_bytes(s)], may_forge)


@covers("{prefix}_cmac_verify", cases.few_bytes)
def cmac_verify(s: Scene) -> None:
    (k, reference), data = s.key(), s.secret(s.case.length)
    tag, status = _offered_tag(s, oracle.cmac(reference, data))
    source = s.put(data, s.case.in_offset)
    s.check(k, tag, tag.size, source, len(data), status=status, reveals_verdict=True)


@covers("{prefix}_derive_key", cases.few_pieces)
def derive_key(s: Scene) -> None:
    (k, reference), context = s.key(), s.secret(s.case.length)
    derived = s.room(16, s.case.out_offset)
    s.check(k, derived, s.put(context, s.case.in_offset), len(context))
    s.expect(derived, oracle.derive_key(reference, context))


class _Pieces:
    """A stream, and calls on it of which one is under test."""

    def __init__(self, s: Scene, mode: str, k: Buffer) -> None:
        self._scene, self._mode, self._k = s, mode, k
        self._stream = s.new(f"{s.cipher.prefix}_{mode}_stream")
        # The piece under test follows these bytes.
        self.head = s.case.pick(0, 3, s.block_bytes, 2 * s.block_bytes + 1, 0)

    def step(self, name: str, *arguments: Argument, verdict: str | None = None) -> None:
        function = self._scene.cipher.function(f"{self._mode}_{name}")
        self._scene.step(function, self._stream, *arguments, also_reads=(self._k,), verdict=verdict)

    def feed(self, name: str, *buffers: Buffer) -> None:
        function = self._scene.cipher.function(f"{self._mode}_{name}")
        self._scene.call(function, self._stream, *buffers, self.head)
        rest = buffers[0].size - self.head
        self.step(name, *(each.part(self.head, rest) for each in buffers), rest)


@covers("{prefix}_cmac_init", cases.once)
@covers("{prefix}_cmac_update", cases.few_pieces)
@covers("{prefix}_cmac_final", cases.few_pieces)
@covers("{prefix}_cmac_final_verify", cases.few_pieces)
def cmac_stream(s: Scene) -> None:
    k, reference = s.key()
    pieces = _Pieces(s, "cmac", k)
    data = s.secret(pieces.head + s.case.length)
    pieces.step("init", k)
    pieces.feed("update", s.put(data, s.case.in_offset))
    if s.entry.name.endswith("verify"):
        tag, status = _offered_tag(s, oracle.cmac(reference, data))
        pieces.step("final_verify", tag, tag.size, verdict=status)
    else:
        tag = s.room(s.block_bytes, s.case.out_offset)
        pieces.step("final", tag)
        s.expect(tag, s.disclose(oracle.cmac(reference, data)))


def _nonce(s: Scene) -> bytes:
    return s.disclose(s.secret(s.case.pick(8, 0, 5, 12, 16) * s.block_bytes // 8))


@covers("{prefix}_eax_encrypt", cases.some_lengths)
@covers("{prefix}_eax_decrypt", cases.some_lengths)
@covers("{prefix}_eax_prepare", cases.once)
@covers("{prefix}_eax_seal", cases.few_or_many_pieces)
@covers("{prefix}_eax_open", cases.few_or_many_pieces)
def eax(s: Scene) -> None:
    (k, reference), data, nonce = s.key(), s.secret(s.case.length), _nonce(s)
    ad = s.disclose(s.secret(s.case.pick(0, 3, 8, 0, 17, 16, 1) * s.block_bytes // 8))
    ciphertext, whole_tag = oracle.eax(reference, nonce, ad, data)
    s.disclose(ciphertext)
    key, name = k, s.entry.name.replace("prepare", "seal")
    if not name.endswith("crypt"):
        key = s.new(f"{s.cipher.prefix}_eax_key")
        s.step(s.cipher.function("eax_prepare"), key, k)
    header = (
        key,
        s.put(nonce, s.case.other_offset),
        len(nonce),
        s.put(ad, s.case.in_offset),
        len(ad),
    )
    if s.is_decryption:
        (out, source), (tag, status) = s.message(ciphertext), _offered_tag(s, whole_tag)
        arguments = (*header, out, source, len(data), tag, tag.size)
        s.check(*arguments, status=status, also_reads=(k,), reveals_verdict=True)
        if status == "OK":
            s.expect(out, data)
    else:
        out, source = s.message(data)
        tag = s.room(_tag_bytes(s), s.case.other_offset)
        s.step(name, *header, out, source, len(data), tag, tag.size, also_reads=(k,))
        s.expect(out, ciphertext)
        s.expect(tag, s.disclose(whole_tag[: tag.size]))


@covers("{prefix}_eax_init", cases.few_pieces)
@covers("{prefix}_eax_update_ad", cases.few_pieces)
@covers("{prefix}_eax_seal_update", cases.few_or_many_pieces)
@covers("{prefix}_eax_seal_final", cases.few_pieces)
@covers("{prefix}_eax_check_update", cases.few_pieces)
@covers("{prefix}_eax_check_final", cases.few_pieces)
@covers("{prefix}_eax_open_update", cases.few_or_many_pieces)
def eax_stream(s: Scene) -> None:
    (k, reference), nonce = s.key(), _nonce(s)
    pieces, is_about_ad = _Pieces(s, "eax", k), s.entry.name.endswith("_ad")
    data = s.secret(pieces.head + s.case.length * (not is_about_ad))
    ad = s.disclose(s.secret(pieces.head + s.case.length * is_about_ad))
    ciphertext, whole_tag = oracle.eax(reference, nonce, ad, data)
    s.disclose(ciphertext)
    pieces.step("init", k, s.put(nonce, s.case.other_offset), len(nonce))
    pieces.feed("update_ad", s.put(ad, s.case.in_offset))
    if "_check_" in s.entry.name or "_open_" in s.entry.name:
        out, source = s.message(ciphertext)
        tag, status = _offered_tag(s, whole_tag, may_forge=s.entry.name.endswith("final"))
        pieces.feed("check_update", source)
        pieces.step("check_final", tag, tag.size, verdict=status)
        if status == "OK":
            pieces.feed("open_update", out, source)
            s.expect(out, data)
    else:
        (out, source), tag = s.message(data), s.room(_tag_bytes(s), s.case.other_offset)
        pieces.feed("seal_update", out, source)
        pieces.step("seal_final", tag, tag.size)
        s.expect(out, ciphertext)
        s.expect(tag, s.disclose(whole_tag[: tag.size]))
