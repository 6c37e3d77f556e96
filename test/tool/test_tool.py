"""The host command's results, against the oracle and against stored data."""

import json
import re
import resource

import pytest

from harness import oracle
from harness.api import INCLUDE
from harness.building import build_library
from harness.flash_tables import FlashTable
from harness.targets import get_target
from harness.tools import ROOT, run
from harness.workloads import seeded_bytes
from support.aes import AES
from support.calls import DATA
from support.new_cipher import copy_with_aes
from support.tool import (
    CHUNK,
    DATA_ERROR,
    FORGED,
    IV,
    KEY,
    REFERENCE,
    USAGE_ERROR,
    Tool,
    build_tool,
)

EAX_LIMIT = 64 << 20


def iv_of(c):
    return IV.ljust(c.block_bytes, b"\0")


STREAMING_MODES = {
    "--mode ecb": oracle.ecb_encrypt,
    "--mode cbc --iv {iv}": lambda c, m: oracle.cbc_encrypt(c, iv_of(c), m),
    "--mode ctr --iv {iv}": lambda c, m: oracle.ctr(c, iv_of(c), m),
}
MODES = STREAMING_MODES | {
    "--nonce 01": lambda c, m: b"".join(oracle.eax(c, b"\1", b"", m)),
    "--mode eax --nonce 0102 --ad 03 --tag-bytes 5": (
        lambda c, m: b"".join(oracle.eax(c, b"\1\2", b"\3", m))[: len(m) + 5]
    ),
}


def keyed(cipher):
    """The options that select it, and its reference under the same key."""
    key = seeded_bytes(cipher.key_bytes)
    return f"--cipher {cipher.name} --key {key.hex()}", cipher.reference(key)


@pytest.mark.parametrize("mode", MODES)
def test_modes(tool, cipher, mode):
    options, reference = keyed(cipher)
    options += " " + mode.format(iv=iv_of(reference).hex())
    for size in 0, 3 * cipher.block_bytes if "ecb" in mode or "cbc" in mode else 21:
        message = seeded_bytes(size)
        ciphertext = MODES[mode](reference, message)
        assert tool(f"encrypt {options}", message) == ciphertext
        assert tool(f"decrypt {options}", ciphertext) == message


def test_limits_follow_the_block(tool, cipher):
    options, block = keyed(cipher)[0], cipher.block_bytes
    ctr = f"encrypt {options} --mode ctr --iv"
    tool.refuses(DATA_ERROR, f"multiple of {block}", f"encrypt {options} --mode ecb", bytes(12))
    tool.refuses(USAGE_ERROR, f"but needs {block}", f"{ctr} {'00' * (24 - block)}")
    tool.refuses(
        USAGE_ERROR, f" or {8 * block}", f"{ctr} {'00' * block} --counter-bits {16 * block}"
    )
    tool.refuses(USAGE_ERROR, f" or {block}", f"cmac {options} --tag-bytes {block + 1}")
    listed = f"{cipher.name} ({cipher.key_bytes} bytes), with blocks of {block}\n"
    assert listed in tool("--help").decode()


def test_a_16_byte_key_means_present128(tool):
    key = seeded_bytes(16)
    assert tool(f"encrypt --mode ecb --key {key.hex()}", IV) == oracle.present(key).encrypt(IV)


def test_cmac_of_each_cipher(tool, cipher):
    key, message = seeded_bytes(cipher.key_bytes), seeded_bytes(CHUNK + 21)
    options = f"--cipher {cipher.name} --key {key.hex()}"
    tag = oracle.cmac(cipher.reference(key), message).hex()
    assert tool(f"cmac {options}", message).decode() == tag + "\n"
    assert tool(f"verify {options} --tag {tag}", message) == b""


@pytest.mark.parametrize("mode", STREAMING_MODES)
def test_modes_across_chunks(tool, mode):
    message = seeded_bytes(2 * CHUNK + 8)
    ciphertext = MODES[mode](REFERENCE, message)
    options = f"--key-file key {mode.format(iv=IV.hex())}"
    assert tool(f"encrypt {options}", message) == ciphertext
    assert tool(f"decrypt {options}", ciphertext[:-8]) == message[:-8]


@pytest.mark.parametrize("size", [0, 5, 8, CHUNK, CHUNK + 7, CHUNK + 8, CHUNK + 9, 2 * CHUNK + 16])
def test_cmac(tool, size):
    message = seeded_bytes(size)
    tag = oracle.cmac(REFERENCE, message).hex()
    assert tool("cmac --key-file key", message).decode() == tag + "\n"
    assert tool("cmac --key-file key --tag-bytes 4", message).decode() == tag[:8] + "\n"
    assert tool(f"verify --key-file key --tag {tag[:10]} --tag-bytes 5", message) == b""
    tool.refuses(FORGED, "tag is wrong", f"verify --key-file key --tag {tag}", b"x" + message)


def test_stored_data(tool):
    """What a released version wrote must stay readable, with the same options."""
    stored = json.loads((DATA / "command_outputs.json").read_text())
    message = stored["message"].encode()
    assert len(stored["ciphertexts"]) >= 8 and stored["tags"] and stored["derived_keys"]
    for options, ciphertext in stored["ciphertexts"].items():
        assert tool(f"decrypt --hex-input {options}", ciphertext.encode()) == message
        assert tool(f"encrypt --hex-output {options}", message).decode() == ciphertext + "\n"
    for options, tag in stored["tags"].items():
        assert tool(f"verify --tag {tag} {options}", message) == b""
    for options, key in stored["derived_keys"].items():
        assert tool(f"derive {options}").decode() == key + "\n"


def test_forged_packets(tool):
    packet = tool("encrypt --key-file key --nonce 01 --ad 02", b"open the valve")
    decrypt = "decrypt --key-file key --nonce 01 --ad 02"
    for forged in bytes([packet[0] ^ 1]) + packet[1:], packet[:-1], packet + b"\n":
        tool.refuses(FORGED, "tag is wrong", decrypt, forged)
    tool.refuses(FORGED, "tag is wrong", decrypt.replace("02", "03"), packet)
    tool.refuses(FORGED, "7 bytes, too few for a tag of 8", decrypt, packet[:7])


def test_cofb(tool):
    key, nonce = seeded_bytes(16), seeded_bytes(16, 1)
    options = f"--mode cofb --key {key.hex()} --nonce {nonce.hex()} --ad 0102"
    for size in 0, 21, CHUNK + 5:
        message = seeded_bytes(size)
        sealed = b"".join(oracle.gift_cofb(key, nonce, b"\1\2", message))
        assert tool(f"encrypt {options}", message) == sealed
        assert tool(f"decrypt {options} --cipher gift128", sealed) == message
        tool.refuses(FORGED, "tag is wrong", f"decrypt {options}", sealed[::-1])
    tool.refuses(USAGE_ERROR, "needs --cipher gift128", f"encrypt {options} --cipher fantomas")
    tool.refuses(USAGE_ERROR, "must be 16", f"encrypt {options} --tag-bytes 8")
    tool.refuses(USAGE_ERROR, "needs 16", f"encrypt --mode cofb --key {key.hex()} --nonce 01")


@pytest.mark.parametrize("mode", ["eax", "cofb"])
def test_a_short_message_takes_little_memory(tmp_path, mode):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_AS, (16 << 20, 16 << 20))

    tool = Tool(build_tool("fast"), tmp_path)
    options = f"--mode {mode} --key {'01' * 16} --nonce {'02' * 16}"
    (tmp_path / "sealed").write_bytes(tool(f"encrypt {options}", b"abc", preexec_fn=limit_memory))
    assert tool(f"decrypt {options} sealed", preexec_fn=limit_memory) == b"abc"


def test_counter_never_wraps(tool, cipher):
    (options, reference), block = keyed(cipher), cipher.block_bytes
    for bits in {16, 32, 64, 8 * block}:
        iv = (2**bits - 2).to_bytes(block)
        words = f"encrypt {options} --mode ctr --iv {iv.hex()} --counter-bits {bits}"
        assert tool(words, bytes(2 * block)) == oracle.ctr(reference, iv, bytes(2 * block))
        tool.refuses(DATA_ERROR, "longer than the counter", words, bytes(2 * block + 1))


def test_eax_size_limit(tmp_path):
    tool = Tool(build_tool("fast"), tmp_path)
    options = "--key-file key --nonce 01"
    tool.refuses(DATA_ERROR, "at most 64 MiB", f"encrypt {options}", bytes(EAX_LIMIT + 1))
    tool.refuses(DATA_ERROR, "at most 64 MiB", f"decrypt {options}", bytes(EAX_LIMIT + 9))
    tool.refuses(FORGED, "tag is wrong", f"decrypt {options}", bytes(EAX_LIMIT + 8))


@pytest.mark.parametrize("words", ["cmac", *(f"decrypt {mode}" for mode in STREAMING_MODES)])
def test_streams_more_than_its_memory(tmp_path, words):
    def limit_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 20, 1 << 20))

    tool = Tool(build_tool("fast"), tmp_path)
    output = tool(
        f"{words.format(iv=IV.hex())} --key-file key", bytes(4 << 20), preexec_fn=limit_memory
    )
    assert len(output) == (17 if words == "cmac" else 4 << 20)


@pytest.mark.parametrize(("bits", "nonce"), [(16, IV[:6]), (32, IV[:4])])
def test_table_compiles_for_avr(tool, bits, nonce):
    tool(f"table --key-file key --counter-bits {bits} --nonce {nonce.hex()} --name t -o t.c")
    assert (tool.folder / "t.c").read_text() == FlashTable("t", KEY, nonce, bits).source()
    run("avr-gcc", "-mmcu=atmega328p", "-Wall", "-Werror", "-c", "t.c", cwd=tool.folder)
    _, size, _, name = run("avr-nm", "-S", "-g", tool.folder / "t.o").split()
    assert (name, int(size, 16)) == ("t", 4 + {16: 128, 32: 2048}[bits])


def test_builds_with_a_plain_compiler_call(tmp_path):
    sources = sorted((ROOT / "tools").glob("*.c"))
    library = build_library(get_target("host"), "fast")
    run("cc", f"-I{INCLUDE}", *sources, library, "-o", tmp_path / "present")
    tool = Tool(tmp_path / "present", tmp_path)
    assert tool(f"encrypt --mode ecb --key {KEY.hex()}", IV) == REFERENCE.encrypt(IV)


def test_one_line_adds_a_cipher_with_a_16_byte_block(tmp_path):
    copy = tmp_path / "tools"
    rest = copy_with_aes(ROOT / "tools", copy, "X(aes, aes, 16, 16, false)")
    run("cc", *copy.glob("*.c"), *rest, "-o", copy / "present")
    tool = Tool(copy / "present", tmp_path)
    for mode in MODES:
        test_modes(tool, AES, mode)
    test_cmac_of_each_cipher(tool, AES)
    test_limits_follow_the_block(tool, AES)
    test_counter_never_wraps(tool, AES)
    test_a_16_byte_key_means_present128(tool)


def run_manual_example(tool, containing, setup=""):
    examples = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs" / "command.md").read_text(), re.S)
    (example,) = (text for text in examples if containing in text)
    return run("sh", "-ec", f"PATH={tool.path.parent}:$PATH; {setup}\n{example}", cwd=tool.folder)


def test_manual_first_example(tool):
    (tool.folder / "reading.txt").write_text("21.5")
    assert run_manual_example(tool, "node.key") == "21.5"


def test_manual_provisions(tool):
    (tool.folder / "firmware.bin").write_text("code")
    run_manual_example(tool, "master.key")
    assert len(tool.files()["firmware.sig"]) == 64


def test_manual_converts_reversed_byte_order(tool):
    theirs = oracle.BlockCipher(lambda block: REFERENCE.encrypt(block[::-1])[::-1], None)
    message = "two blocks\nlong."
    (tool.folder / "theirs.bin").write_bytes(oracle.cbc_encrypt(theirs, IV, message.encode()))
    (tool.folder / "reversed.key").write_text(KEY.hex())
    assert run_manual_example(tool, "theirs.bin", f"reversed_iv={IV[::-1].hex()}") == message
