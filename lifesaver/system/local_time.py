"""The time and the date as the user's region writes them."""

import locale
import sys
from contextlib import suppress
from datetime import datetime
from functools import cache

from lifesaver.system.processes import output_of

_SAMPLE = datetime(2001, 11, 24, 15)  # No two of its parts share a spelling, and only a 12-hour clock has a 3.


def time_text(now: datetime, clock_format: str) -> str:
    is_12_hour = clock_format == "12h" or (clock_format == "auto" and _region_counts_to_12())
    hour = f"{now.hour % 12 or 12}" if is_12_hour else f"{now.hour:02}"
    return f"{hour}:{now.minute:02}"


def date_text(now: datetime) -> str:
    """The weekday, the day and the month, in the region's language and order."""
    _adopt_region()
    sample = _SAMPLE.strftime("%x")
    day_at, month_at = sample.find("24"), sample.find("11")
    if sample.startswith(("2001", "01")) or min(day_at, month_at) < 0:  # Such regions write dates in figures.
        return now.strftime("%x %A")
    if month_at < day_at:
        return now.strftime(f"%A, %B {now.day}")
    has_ordinal_dot = "24." in sample and _month_is_latin()
    return now.strftime(f"%A, {now.day}. %B" if has_ordinal_dot else f"%A {now.day} %B")


def _month_is_latin() -> bool:
    return any(letter.isascii() for letter in _SAMPLE.strftime("%B"))


@cache
def _region_counts_to_12() -> bool:
    _adopt_region()
    if _mac_preference("AppleICUForce24HourTime") == "1":
        return False
    if _mac_preference("AppleICUForce12HourTime") == "1":
        return True
    if sys.platform == "darwin":  # Its C library writes 24 hours for nearly every region.
        return _mac_preference("AppleLocale").startswith(("en_US", "en_CA", "en_AU", "en_NZ", "en_IN", "en_PH"))
    return "3" in _SAMPLE.strftime("%X")


@cache
def _adopt_region() -> None:
    """Python starts in the C locale. A Mac tells its programs of the region through a preference, not a variable."""
    region = _mac_preference("AppleLocale").partition("@")[0]
    with suppress(locale.Error):
        locale.setlocale(locale.LC_TIME, f"{region}.UTF-8" if region else "")


@cache
def _mac_preference(name: str) -> str:
    return (output_of("/usr/bin/defaults", "read", "-g", name, seconds=2) or "") if sys.platform == "darwin" else ""
