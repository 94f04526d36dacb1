"""One line of the results table."""

from dataclasses import dataclass


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@dataclass(frozen=True)
class Row:
    work: str
    unit: str
    ours: float
    peer_name: str
    peer: float
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        ratio, target = self.ours / self.peer, ""
        if self.at_least:
            target = f"at least {self.at_least:g}×" + ": missed" * (ratio < self.at_least)
        if self.at_most:
            target = f"at most {self.at_most:g}×" + ": missed" * (ratio > self.at_most)
        peer = f"{self.peer_name}, {_figure(self.peer)} {self.unit}"
        return f"| {self.work} | {_figure(self.ours)} {self.unit} | {peer} | {ratio:.2f}× | {target} |"
