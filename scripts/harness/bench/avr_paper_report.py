"""Our figures beside Kwon, Kim, Seo and Seo's Tables 1 and 2, and when a CTR table pays."""

from collections.abc import Mapping

from ..reporting.table import Cell, Table
from .avr_paper import (
    MESSAGE_SIZES,
    PIECE_BYTES,
    PROFILES,
    TABLE_FORMS,
    TARGET,
    call_work,
    message_work,
)
from .quoted import AVR_TABLE_1, AVR_TABLE_2, quoted_cycles
from .records import Record, Results

_TITLES = {
    "ecb": "ECB",
    "ctr": "CTR, no table",
    "ctr16_ram": "CTR, 16 bits, RAM table",
    "ctr16_flash": "CTR, 16 bits, flash table",
    "ctr32_flash": "CTR, 32 bits, flash table",
}
_PAPER = "paper (quoted)"


def section(results: Results, is_whole: bool) -> list[str]:
    """The paragraphs of the page; none if the paper's part was not measured."""
    if not results.select(target=TARGET, work=call_work("ecb")):
        return []
    return [
        "## CTR tables on the ATmega128",
        "Simulated cycles beside those of Kwon, Kim, Seo and Seo (Mathematics 9(4):374,"
        " 2021). Ours include the argument checks. The key schedule is in neither.",
        table_1(results).markdown(),
        *["### Long messages, in millions of cycles", table_2(results).markdown()] * is_whole,
        "### When a table pays",
        pay_off(results).markdown(),
    ]


def _by_size(results: Results, profile: str, work: str) -> dict[int, Record]:
    return {r.message_bytes: r for r in results.select(target=TARGET, profile=profile, work=work)}


def _building_cycles(results: Results, profile: str, form: str) -> int:
    return results.find(TARGET, "table_init", profile).time if form == "ctr16_ram" else 0


def table_1(results: Results) -> Table:
    table = Table(
        [
            *("Form", "Code", "Flash\nbytes", "RAM\nbytes", "Cycles a byte:\none block"),
            *(f"Cycles a byte:\n{PIECE_BYTES} bytes", "Cycles to\nbuild the table"),
        ],
        word_columns=2,
        note="Flash includes a flash table, or the builder of a RAM table. Our RAM is the\n"
        "expanded key, a RAM table and the stack of a long call. The paper times single calls.",
    )
    for form, title in _TITLES.items():
        for profile in PROFILES:
            calls = _by_size(results, profile, call_work(form))
            long = calls[PIECE_BYTES]
            ram = (long.key_bytes or 0) + (long.stack_bytes or 0)
            speeds = [calls[size].time / size for size in (8, PIECE_BYTES)]
            building = _building_cycles(results, profile, form) or None
            table.rows.append([title, profile, long.code_bytes, ram, *speeds, building])
        if form in AVR_TABLE_1:
            quoted = quoted_cycles(TARGET, "present80", "table_init") if building else None
            table.rows.append([title, _PAPER, *AVR_TABLE_1[form], None, quoted])
    return table


def table_2(results: Results) -> Table:
    table = Table(
        ["Form", "Code", *(f"{size}\nbytes" for size in MESSAGE_SIZES)],
        word_columns=2,
        note=f"Ours add up calls of {PIECE_BYTES} bytes with a running counter, and the building"
        " of a RAM table.",
    )
    for form in TABLE_FORMS:
        for profile in PROFILES:
            messages = _by_size(results, profile, message_work(form))
            millions = [f"{messages[size].time / 1e6:.4f}" for size in MESSAGE_SIZES]
            table.rows.append([_TITLES[form], profile, *millions])
        table.rows.append([_TITLES[form], _PAPER, *(f"{m:.4f}" for m in AVR_TABLE_2[form])])
    return table


def pays_from(saved_by_size: Mapping[int, int], cost: int) -> int | None:
    """The length from which on every measured call saves more than `cost`."""
    last_loss = max((size for size, saved in saved_by_size.items() if saved <= cost), default=0)
    return min((size for size in saved_by_size if size > last_loss), default=None)


def pay_off(results: Results) -> Table:
    sizes = (16, PIECE_BYTES)
    table = Table(
        [
            *("Form", "Profile", "One call pays\nfrom, bytes"),
            *(f"Cycles saved:\n{size} bytes" for size in sizes),
            *(f"Calls to pay:\n{size} bytes" for size in sizes),
        ],
        word_columns=2,
        note="Against `present_ctr_crypt`. A RAM table must first repay its building. In the\n"
        "fast profile, the wide kernel shares round 1 among all blocks by itself, so on a long\n"
        "message a table saves only a little at the start of each call, and nothing on each byte.",
    )
    for form in TABLE_FORMS:
        for profile in PROFILES:
            plain = _by_size(results, profile, call_work("ctr"))
            calls = _by_size(results, profile, call_work(form))
            saved = {size: plain[size].time - calls[size].time for size in calls}
            cost = _building_cycles(results, profile, form)
            row: list[Cell] = [_TITLES[form], profile, pays_from(saved, cost) or "never"]
            row += [f"{saved[size]} ({saved[size] / plain[size].time:.1%})" for size in sizes]
            row += [cost // saved[size] + 1 if saved[size] > 0 else "never" for size in sizes]
            table.rows.append(row)
    return table
