"""The record of a run: Process.csv, two pictures and Log.html."""

import math
from array import array
from collections.abc import Iterator
from html import escape

import numpy as np

from lifesaver.ecosystem.appearance import ecosystem_coloring
from lifesaver.ecosystem.conditions import STAGES, Conditions
from lifesaver.ecosystem.files.quick_png import quick_png
from lifesaver.ecosystem.files.tables import UserText, format_table
from lifesaver.ecosystem.kernels import Words
from lifesaver.ecosystem.states import states_of
from lifesaver.engine.cells import Box
from lifesaver.paint.camera import Camera
from lifesaver.paint.color.colors import hex_color, parse_color
from lifesaver.paint.look import PLAIN_LOOK
from lifesaver.paint.stills.picture import picture_of, still_layers

LARGEST_PICTURE = 4096
CHART_WIDTH, CHART_HEIGHT = 800, 240
STYLE = """body { font: 16px system-ui, sans-serif; max-width: 54em; margin: 2em auto; padding: 0 1em;
  background: #14151a; color: #e8e8ec }
td, th { text-align: left; padding: .2em 1.5em .2em 0 } img { width: 49% } svg { background: #000; width: 100% }"""


def picture(cells: Words, conditions: Conditions) -> bytes:
    region = conditions.region
    largest_cell = LARGEST_PICTURE // max(region.width, region.height)
    zoom = max(min(conditions.cell_size, largest_cell), 1)
    area = Box(0, 0, math.ceil(region.rect.width * zoom), math.ceil(region.rect.height * zoom))
    cells_in_plane, camera = region.in_the_plane(states_of(cells, conditions)), Camera(*region.rect.center, zoom)
    coloring = ecosystem_coloring(conditions, PLAIN_LOOK)
    layers = still_layers(cells_in_plane, region.lattice, PLAIN_LOOK, coloring, camera, area)
    return quick_png(picture_of(layers, area.width, area.height))


class Record:
    def __init__(self, conditions: Conditions, first_generation: int) -> None:
        self._conditions, self._first = conditions, first_generation
        self._counts = array("I")

    def add(self, census: tuple[int, ...]) -> None:
        self._counts.extend(census)

    def _table(self) -> np.ndarray:
        """Indexed [generation, species]."""
        return np.array(self._counts, np.int64).reshape(-1, len(self._conditions.species))

    def process(self, ending: str) -> bytes:
        table = self._table()
        statuses = ["started" if n else "waiting" for n in range(len(table))]
        statuses[-1] = ending
        names = [UserText(species.name) for species in self._conditions.species]
        rows = ((self._first + n, statuses[n], int(row.sum()), *row.tolist()) for n, row in enumerate(table))
        return format_table(["generation", "status", "living", *names], rows)

    def _events(self, ending: str) -> Iterator[tuple[int, str]]:
        table = self._table()
        yield 0, f"The game starts with {table[0].sum():,} organisms."
        for species, counts in zip(self._conditions.species, table.T, strict=True):
            if counts.argmax():
                yield int(counts.argmax()), f"{species.name} reaches its peak of {counts.max():,}."
            if counts.any() and not counts[-1]:
                yield int(np.flatnonzero(counts)[-1]) + 1, f"{species.name} dies out."
        yield len(table) - 1, f"The colony ends {ending}, with {table[-1].sum():,} organisms."

    def _chart(self) -> str:
        table = self._table()
        shown = np.unique(np.linspace(0, len(table) - 1, CHART_WIDTH).astype(int))
        xs = shown * CHART_WIDTH / max(len(table) - 1, 1)
        top = max(int(table.max()), 1)
        lines = []
        for species, counts in zip(self._conditions.species, table.T, strict=True):
            ys = CHART_HEIGHT - 2 - counts[shown] * (CHART_HEIGHT - 24) / top
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
            color = hex_color(parse_color(species.color))
            lines.append(f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="2"/>')
        scale = f"0 to {top:,} organisms, generations {self._first:,} to {self._first + len(table) - 1:,}"
        label = f'<text x="6" y="15" fill="#aaa" font-size="12">{scale}</text>'
        return f'<svg viewBox="0 0 {CHART_WIDTH} {CHART_HEIGHT}" role="img">{"".join(lines)}{label}</svg>'

    def log(self, title: str, ending: str) -> bytes:
        table = self._table()
        species = "".join(
            f'<tr><td><span style="color: {hex_color(parse_color(each.color))}">●</span> <bdi>{escape(each.name)}</bdi>'
            f"<td>{', '.join(STAGES[stage] for stage in each.stages)}<td>{first:,}<td>{last:,}\n"
            for each, first, last in zip(self._conditions.species, table[0], table[-1], strict=True)
        )
        events = sorted(self._events(ending), key=lambda event: event[0])
        happenings = "".join(f"<tr><td>{self._first + when:,}<td>{escape(what)}\n" for when, what in events)
        return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{escape(title)}</title><style>{STYLE}</style>
<h1>{escape(title)}</h1>
<img src="Initial.png" alt="The initial state"> <img src="Final.png" alt="The final state">
<h2>Species</h2><table><tr><th>Name<th>Stages<th>At first<th>At last
{species}</table>
<h2>Population</h2>{self._chart()}
<h2>Events</h2><table><tr><th>Generation<th>Event
{happenings}</table></html>
""".encode(errors="replace")
