"""The prebuilt Arm objects in other cores' firmware, in other ABIs, and without an OS."""

from dataclasses import replace

import pytest

from harness import oracle
from harness.api import read_api
from harness.building import build_library, link_firmware, link_monitor
from harness.device import Device, simulator_command
from harness.primitives import CIPHERS
from harness.process import SimulatorError
from harness.workloads import seeded_bytes
from support.calls import counter_block, keyed, transform
from support.consuming import every_function, first_output, link_and_check, only, quick_for

# QEMU has no Cortex-M23. The M33 runs its firmware, since it has all of its instructions.
OTHER_FIRMWARE = {
    "cortex-m0plus": [
        ("microbit", "-mcpu=cortex-m0 -fno-short-enums"),
        ("mps2-an505", "-mcpu=cortex-m23"),
    ],
    "cortex-m3": [
        ("mps2-an500", "-mcpu=cortex-m7 -mfloat-abi=hard"),
        ("mps2-an505", "-mcpu=cortex-m33+nodsp"),
    ],
    "cortex-m4": [
        ("mps2-an386", "-mcpu=cortex-m4 -mfloat-abi=soft -fshort-wchar -fno-short-enums"),
        ("mps2-an386", "-mcpu=cortex-m4 -mfloat-abi=softfp -mfpu=fpv4-sp-d16"),
        ("mps2-an386", "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16"),
        ("mps2-an500", "-mcpu=cortex-m7 -mfloat-abi=hard -mpure-code"),
        ("mps2-an505", "-mcpu=cortex-m33 -mfloat-abi=hard"),
    ],
}


@only(*OTHER_FIRMWARE)
@pytest.mark.parametrize("product", ["present.o", "libpresent.a"])
@quick_for(product="present.o")
def test_one_object_serves_other_cores_and_abis(target, product, tmp_path):
    library = build_library(target, "fast").with_name(product)
    for machine, flags in OTHER_FIRMWARE[target.name]:
        simulator = ("qemu-system-arm", "-M", machine)
        flash = 0x10000000 if machine == "mps2-an505" else 0  # it starts in the secure state
        words = ("-mthumb", *flags.split(), f"-Wl,--defsym=flash_start={flash:#x}")
        other = replace(target, flags=words, simulator=simulator, ram=16384)
        link_and_check(other, tmp_path, "-nostdlib", *every_function(other, tmp_path), library)


def bare_metal(target, *abi):
    """The target's core on QEMU's virt board, built with a bare-metal compiler where one exists."""
    is_64_bit = target.backend == "aarch64"
    qemu = f"qemu-system-{'aarch64' if is_64_bit else 'arm'} -M virt -cpu {target.name} -nic none"
    qemu += " -display none -monitor none -chardev stdio,id=s,signal=off -serial chardev:s -kernel"
    flags = f"-mcpu={target.name} -ffreestanding -nostdlib -static -Wl,-Ttext-segment=0x40200000"
    flags += " -mstrict-align" if is_64_bit else " -mno-unaligned-access -Wl,-z,noexecstack"
    return replace(
        target,
        toolchain=target.toolchain if is_64_bit else "arm-none-eabi-",
        flags=(*flags.split(), *abi),
        board="cortex_a",
        simulator=tuple(qemu.split()),
    )


@only("cortex-a7")
@pytest.mark.parametrize("abi", ["soft -mthumb", "softfp -mfpu=neon", "hard -mfpu=neon -mthumb"])
@pytest.mark.long
def test_cortex_a_object_links_into_bare_metal_firmware(target, abi, tmp_path):
    firmware = bare_metal(target, *f"-mfloat-abi={abi}".split())
    library = build_library(target, "fast")
    link_and_check(firmware, tmp_path, *every_function(target, tmp_path), library, "-lc", "-lgcc")


@only("cortex-a7", "aarch64")
def test_the_board_traps_an_unaligned_vector_load(target, tmp_path):
    (tmp_path / "load.c").write_text(
        '#include "board.h"\n#include <arm_neon.h>\n'
        "uint32_t words[8], *volatile at = words, *volatile out = words;\n"
        "int main(void) {\n"
        "    at = (uint32_t *)((uintptr_t)at + OFFSET);\n"
        "    vst1q_u32(out, vld1q_u32(at));\n"
        '    board_write("k", 1);\n'
        "    return 0;\n}\n"
    )
    neon = () if target.backend == "aarch64" else ("-mfloat-abi=hard", "-mfpu=neon")
    board = bare_metal(target, *neon)

    def load_at(offset):
        path = link_firmware(
            board, tmp_path / "load.elf", tmp_path / "load.c", f"-DOFFSET={offset}"
        )
        return first_output(simulator_command(board, path), 1)

    assert load_at(0) == b"k"
    with pytest.raises(SimulatorError, match="stopped"):
        load_at(1)


@only("cortex-a7", "aarch64")
@quick_for(profile="fast")
def test_neon_works_with_alignment_checking_on(target, profile, tmp_path):
    library = build_library(target, profile)
    monitor = link_monitor(bare_metal(target), tmp_path, read_api(target), [library])
    with Device(monitor) as device:
        for cipher in CIPHERS.values():
            key, reference = keyed(device, cipher)
            iv = counter_block(32, 5, size=cipher.block_bytes)
            for blocks, alignment in zip((1, 3, 8, 21, 300), ((1, 2), (4, 1)) * 3, strict=False):
                data = seeded_bytes(cipher.block_bytes * blocks)
                for name, leading, message, expected in (
                    ("ecb_encrypt", [], data, oracle.ecb_encrypt(reference, data)),
                    (
                        "cbc_decrypt",
                        [device.put(iv, 1)],
                        data,
                        oracle.cbc_decrypt(reference, iv, data),
                    ),
                    (
                        "ctr_crypt",
                        [device.put(iv, 3), 32],
                        data[3:],
                        oracle.ctr(reference, iv, data[3:]),
                    ),
                ):
                    function = cipher.function(name)
                    assert (
                        transform(device, function, [key, *leading], message, alignment) == expected
                    )
