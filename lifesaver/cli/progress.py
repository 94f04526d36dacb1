"""A progress bar, shown only on a terminal and only once a run has proved long."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(total: float, unit: str, title: str | None = None) -> "tqdm[NoReturn]":
    return tqdm(total=total, desc=title, unit=unit, unit_scale=True, delay=0.5, leave=False, disable=None)
