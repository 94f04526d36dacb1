"""The lines of a section of a .rule file, and a fault in one."""

from lifesaver.errors import LifesaverError

Line = tuple[int, str]  # Its number in the file, and its text without a comment.


class RuleLineError(LifesaverError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"line {number}: {cause}")


def is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 10


def number_in(line: int, what: str, word: str, lowest: int, highest: int) -> int:
    if not is_number(word) or not lowest <= int(word) <= highest:
        raise RuleLineError(line, f"{what} should be a number from {lowest} to {highest:,}, and not {word[:20]!r}")
    return int(word)
