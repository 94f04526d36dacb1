"""Damaged INIs are read and saved onto. Run as a module with a COUNT, it tries more of them than the test."""

import random
import sys
from pathlib import Path

from lifesaver.settings.ini import entry_of, format_ini, parse_ini
from lifesaver.settings.layers import settings_in
from lifesaver.settings.saving import changed_names, merged, updated
from lifesaver.settings.schema import RULE_NUMBERS, Settings
from lifesaver.system.files import EncodingError, decode

LINES = [
    *(Path(__file__).parents[1] / "release/0.1.0/every-setting.ini").read_text("utf-8").splitlines(),
    *format_ini(Settings()).splitlines(),
    "palette = #ff6a88, gold, teal ; mine", "overlay: clock; date", "presets = calm | 50%25 %7C x", "lonely = 1 ; few",
    "birth = 7", "crowd = 5", "rule = R5,C0,M1,S34..58,B34..45,NM", "rule = 345/2/4", "rule = B2-a/S12", "rule = W30",
    "text = 'Grüße' # hi", 'text = "a ; ""b"""', "area = 1,5; 2; 90 %; 99", "cells = 1.000", "; speed = 10",
    "form = solid\ncoloring = single\ntrails = 0\nfades = no", "color = #abc # gray", "hold_seconds = 9 s",
]  # fmt: skip
PIECES = [*"\"';#=:%|,.[]/\\-_ \t\r\n\0\x0b\x1a\x85\xa0\u2028\ufeff“”‘’−İßé٣²🎂09", "//", " ; ", "1e99", "nan", "%7C"]  # noqa: RUF001
ENCODINGS = ["utf-8"] * 6 + ["utf-8-sig", "cp1252", "utf-16", "utf-16-be", "utf-32"]


def damaged_ini(chance):
    text = chance.choice(["\n", "\r\n", "\r"]).join(chance.choices(LINES, k=chance.randint(1, 6)))
    for _ in range(chance.randint(0, 5)):
        at, other = chance.randint(0, len(text)), chance.choice(LINES)
        piece = chance.choice([chance.choice(PIECES) * chance.choice([1, 1, 2, 30]), other.partition("=")[2], ""])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 4]) :]
    data = bytearray(text.encode(chance.choice(ENCODINGS), errors="replace"))
    if data and chance.random() < 0.2:
        data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def check_ini(data, other_data):
    """The file reads, its settings are written and read back, and those of another can be saved onto it."""
    try:
        text, other_text = decode(data), decode(other_data)
    except EncodingError:
        return
    settings = settings_in(text)
    written = format_ini(settings)
    assert parse_ini(written, "").warnings == []
    assert changed_names(settings, settings_in(decode(written.encode()))) == []

    wanted = merged(Settings(), settings_in(other_text), settings)
    saved = updated(text, wanted)
    assert changed_names(wanted, settings_in(saved)) == []
    untouched = [line for line in text.split("\n") if not _may_change(line, settings, wanted)]
    assert set(untouched) <= set(saved.split("\n"))


def _may_change(line, before, after):
    names = changed_names(before, after)
    if "rule" in names:
        names += RULE_NUMBERS
    entry = entry_of(line)
    return entry and entry.name in names


def check_damaged_inis(seeds):
    for seed in seeds:
        chance = random.Random(seed)
        data, other_data = damaged_ini(chance), damaged_ini(chance)
        try:
            check_ini(data, other_data)
        except Exception as error:
            raise AssertionError(f"seed {seed}: {data!r}, {other_data!r}") from error


def test_a_damaged_ini_is_read_and_saved_onto_without_loss():
    check_damaged_inis(range(300))


if __name__ == "__main__":
    check_damaged_inis(range(int(sys.argv[1])))
