"""The patterns that the editor offers as stamps, and the search among them."""

import re

from lifesaver.patterns.gallery import GalleryEntry, basics, gallery

FIRST = (
    "Glider",
    "Lightweight spaceship",
    "Middleweight spaceship",
    "Heavyweight spaceship",
    "Block",
    "Blinker",
    "Eater 1",
    "Gosper glider gun",
)
# What builders say for these words of a name.
SHORT_NAMES = {
    "Lightweight spaceship": ("lwss", "xwss"),
    "Middleweight spaceship": ("mwss", "xwss"),
    "Heavyweight spaceship": ("hwss", "xwss"),
    "Gosper glider gun": ("ggg",),
    "Eater 1": ("fishhook",),
    "Eater 5": ("twit",),
    "Pentadecathlon": ("pd",),
    "Queen bee shuttle": ("qbs",),
    "Twin bees shuttle": ("tbs",),
    "Traffic light": ("tl",),
    "Honey farm": ("hf",),
    "Beehive": ("hive",),
    "Herschel": ("h",),
    "B-heptomino": ("b",),
    "Pi-heptomino": ("pi",),
    "R-pentomino": ("r",),
    "Block-laying switch engine": ("blse",),
    "Figure eight": ("figure 8", "fig 8"),
}


def stamps() -> list[GalleryEntry]:
    parts = sorted(basics(), key=lambda entry: entry.name)
    entries = [entry for entry in (*parts, *gallery()) if entry.kind != "giant"]
    return sorted(entries, key=lambda entry: FIRST.index(entry.name) if entry.name in FIRST else len(FIRST))


def matching(entries: list[GalleryEntry], query: str) -> list[int]:
    """The indices of the entries that have every word. The one of that very name is first, then those of like names."""
    words = [_squeezed(word) for word in query.split()]

    def has_all(text: str) -> bool:
        return all(word in text for word in words)

    ranks = {}
    for index, entry in enumerate(entries):
        names = _names(entry)
        period = f"p{entry.period}" if entry.period else ""
        about = map(_squeezed, f"{entry.kind} {entry.discoverer} {entry.description}".split())
        text = " ".join([*names, _squeezed(entry.kind), *about])
        if all(word == period or word in text for word in words):
            ranks[index] = "".join(words) not in names, not has_all(" ".join(names))
    return sorted(ranks, key=ranks.__getitem__)


def _names(entry: GalleryEntry) -> list[str]:
    shortened = [
        entry.name.replace(long, short)
        for long, shorts in SHORT_NAMES.items()
        for short in shorts
        if long in entry.name
    ]
    return [_squeezed(name) for name in (entry.name, *shortened)]


def _squeezed(text: str) -> str:
    """So that eater2 finds Eater 2, and koks finds Kok's galaxy."""
    return re.sub(r"[\W_]", "", text.casefold())
