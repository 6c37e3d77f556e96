"""The Python package, as pip installs it from a git URL."""

import copy
import importlib
import inspect
import json
import os
import re
import subprocess
import sys
import threading
import venv
from operator import attrgetter

import cryptography.exceptions
import pytest

from harness import oracle
from harness.tools import ROOT
from harness.workloads import seeded_bytes
from support.calls import DATA
from support.consuming import only, path_with, quietly
from support.releases import VERSION

NAMES = {"present": "Present", "gift64": "Gift64", "gift128": "Gift128", "fantomas": "Fantomas"}

pytestmark = [only("host"), pytest.mark.ciphers(*NAMES)]


@pytest.fixture
def package(target, release, monkeypatch):
    monkeypatch.syspath_prepend(release.python_site())
    return importlib.import_module("libpresent")


@pytest.fixture
def keyed(package, cipher):
    key = seeded_bytes(cipher.key_bytes)
    return getattr(package, NAMES[cipher.prefix])(key), cipher.reference(key)


def check_aead(package, aead, nonce, expect):
    for size, ad in (0, None), (16, b""), (21, b"header"), (2049, b"x"):
        message = seeded_bytes(size)
        sealed = expect(ad or b"", message)
        assert aead.encrypt(nonce, message, ad) == sealed
        assert aead.decrypt(bytearray(nonce), memoryview(sealed), associated_data=ad) == message
        for forged in (sealed[:-1], ad), (sealed + b"\0", ad), (sealed, b"other"), (b"", ad):
            with pytest.raises(package.InvalidTag):
                aead.decrypt(nonce, *forged)


def test_eax(package, cipher):
    key, kind = seeded_bytes(cipher.key_bytes), getattr(package, f"{NAMES[cipher.prefix]}EAX")
    for tag_length in None, 5:

        def expect(ad, message, tag_length=tag_length):
            ciphertext, tag = oracle.eax(cipher.reference(key), b"nonce", ad, message)
            return ciphertext + tag[:tag_length]

        check_aead(package, kind(key, tag_length), b"nonce", expect)
    assert len(kind.generate_key(bit_length=8 * len(key))) == len(key)


def test_cofb(package, target):
    key, nonce = seeded_bytes(16), seeded_bytes(16, 1)
    aead = package.GiftCOFB(key)
    check_aead(package, aead, nonce, lambda *rest: b"".join(oracle.gift_cofb(key, nonce, *rest)))


def test_ctr(package, cipher, keyed):
    (algorithm, reference), message = keyed, seeded_bytes(3000)
    iv = (2**16 - 400).to_bytes(cipher.block_bytes)
    expected, stream = oracle.ctr(reference, iv, message), package.CTR(algorithm, iv, 16)
    assert stream.update(message[:5]) + stream.update(message[5:]) == expected
    with pytest.raises(OverflowError):
        stream.update(bytes(6400))
    stream.seek(2993)
    assert stream.update(message[2993:]) + stream.finalize() == expected[2993:]
    with pytest.raises(package.AlreadyFinalized):
        stream.update(b"")


def test_cmac_and_derivation(package, keyed):
    (algorithm, reference), message = keyed, seeded_bytes(2100)
    tag, mac = oracle.cmac(reference, message), package.CMAC(algorithm)
    for piece in message[:3], b"", message[3:]:
        mac.update(piece)
    mac.copy().verify(tag)
    for wrong in tag[:4], tag[::-1], b"":
        with pytest.raises(package.InvalidSignature):
            mac.copy().verify(wrong)
    assert mac.finalize() == tag
    with pytest.raises(package.AlreadyFinalized):
        mac.finalize()
    assert package.CMAC(algorithm, tag_length=4).finalize() == oracle.cmac(reference, b"")[:4]
    assert package.derive_key(algorithm, b"node 7") == oracle.derive_key(reference, b"node 7")


def test_bad_arguments(package, target):
    key = bytes(16)
    aead, algorithm = package.PresentEAX(key), package.Present(key)
    for error, call in (
        (ValueError, lambda: package.PresentEAX(bytes(12))),
        (ValueError, lambda: package.Gift64EAX(bytes(10))),
        (TypeError, lambda: package.PresentEAX(key.hex()[:16])),
        (TypeError, lambda: package.PresentEAX(16)),
        (ValueError, lambda: package.PresentEAX(key, tag_length=9)),
        (ValueError, lambda: package.PresentEAX(key, tag_length=0)),
        (ValueError, lambda: package.PresentEAX.generate_key(16)),
        (ValueError, lambda: aead.encrypt(b"", b"data", None)),
        (TypeError, lambda: aead.encrypt(b"1", "text", None)),
        (TypeError, lambda: aead.encrypt(b"1", b"data", "")),
        (BufferError, lambda: aead.encrypt(b"1", memoryview(key)[::2], None)),
        (ValueError, lambda: package.GiftCOFB(key).decrypt(bytes(12), key, None)),
        (ValueError, lambda: package.CTR(algorithm, key)),
        (ValueError, lambda: package.CTR(algorithm, bytes(8), 128)),
        (OverflowError, lambda: package.CTR(algorithm, bytes(8), 2**32 + 32)),
        (OverflowError, lambda: package.CTR(algorithm, bytes(8)).seek(-1)),
        (TypeError, lambda: copy.copy(package.CTR(algorithm, bytes(8)))),
        (cryptography.exceptions.InvalidTag, lambda: aead.decrypt(b"1", key, None)),
    ):
        with pytest.raises(error):
            call()


def test_long_calls_release_the_gil(package, target):
    """With no forced switches, another thread runs only when this one lets go."""
    key, message, may_run, has_run = bytes(16), bytes(1 << 20), threading.Event(), threading.Event()
    algorithm, interval = package.Gift64(key), sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        for call in (
            lambda: package.Gift64EAX(key).encrypt(b"1", message, None),
            lambda: package.CTR(algorithm, bytes(8)).update(message),
            lambda: package.CMAC(algorithm).update(message),
        ):
            other = threading.Thread(target=lambda: may_run.wait() and has_run.set())
            other.start()
            may_run.set()
            assert not has_run.is_set()
            for _ in range(200):
                if not has_run.is_set():
                    call()
            assert has_run.is_set()
            other.join()
            may_run.clear()
            has_run.clear()
    finally:
        sys.setswitchinterval(interval)


def test_the_wheel_has_the_version_and_type_hints(target, release):
    site = release.python_site()
    assert (site / f"libpresent-{VERSION}.dist-info").is_dir()
    assert {"py.typed", "_native.pyi"} <= {path.name for path in (site / "libpresent").iterdir()}


def test_released_parameters_keep_their_names_and_places(package, target):
    released = json.loads((DATA / "released_interface.json").read_text())["python"]
    for name, parameters in released.items():
        today = list(inspect.signature(attrgetter(name)(package)).parameters)
        assert today[: len(parameters)] == parameters, name


def test_the_manuals_example(package, target, capsys):
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text(), re.S)[1])
    assert capsys.readouterr().out == "b'21.5'\n"


@pytest.mark.long
def test_pip_needs_only_a_c_compiler(target, release, tmp_path):
    """It fetches the build back end, and CMake, from the package index."""
    venv.create(tmp_path / "venv", with_pip=True)
    python, url = tmp_path / "venv" / "bin" / "python", release.git_url(tmp_path)
    path = path_with(tmp_path, ["cmake", "make", "gmake", "g++", "c++"])
    settings = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(
        [python, "-m", "pip", "install", "-q", url], env=settings | {"PATH": path}, check=True
    )
    code = "import libpresent as p; print(p.derive_key(p.Present(bytes(16)), b'').hex())"
    expected = oracle.derive_key(oracle.present(bytes(16)), b"").hex()
    assert quietly(python, "-c", code, cwd=tmp_path).strip() == expected
