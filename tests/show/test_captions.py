"""What captions say, for how long, and where."""

from dataclasses import replace

import pytest

from lifesaver.ecosystem.files.collection import about, built_in_ecosystems
from lifesaver.engine.cells import Box
from lifesaver.patterns.gallery import gallery
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.program import Program
from lifesaver.show.scenes.rule_starts import TOURED
from lifesaver.show.scenes.soup.soups import soup_scene
from lifesaver.show.text import caption as captions
from tests.support.show import context_for

SENTENCE = "Corderships draw apart, so that the loop between them always has room for one more glider."
BUILT_IN = {
    "patterns": {entry.name: entry.description for entry in gallery()},
    "rules": {name: start.description for name, start in TOURED.items()},
    "ecosystem": {name: about(folder) for name, folder in built_in_ecosystems().items()},
}


@pytest.mark.parametrize("kind", BUILT_IN)
def test_a_caption_says_the_plain_sentence(monkeypatch, kind):
    said = []
    paragraph = captions.paragraph
    monkeypatch.setattr(captions, "paragraph", lambda text, *rest: said.append(text) or paragraph(text, *rest))
    director = Director(Program(Settings(scenes=(kind,)), 1), 400, 240)
    director.advance(0)
    assert BUILT_IN[kind][director.scene.skip_entry.name] in said
    assert all(captions._opening_sentences(sentence) == sentence for sentence in BUILT_IN[kind].values())


@pytest.mark.parametrize(
    ("notes", "sentence"),
    [
        ("The first known\ngun.\nhttps://example.org/gun.html\n", "The first known gun."),
        (f"{SENTENCE} {SENTENCE}", SENTENCE),
        ("x = 3, y = 4", ""),
    ],
)
def test_of_a_files_notes_only_whole_sentences_are_shown(notes, sentence):
    assert captions._opening_sentences(notes) == sentence


@pytest.mark.parametrize("size", [(1280, 720), (240, 400)])
def test_a_long_sentence_is_wrapped_and_stays_longer(size):
    short, long = (captions.caption(context_for(size=size), "Loop", "", notes) for notes in ("", SENTENCE))
    assert len(long(5)[-1].mask) > 2.5 * len(short(5)[-1].mask)
    assert (short(13), long(13)[-1].opacity) == ([], long(5)[-1].opacity)
    assert all(Box(0, 0, *size).grown(-8).holds(long(seconds)[-1].box) for seconds in (2, 16))


@pytest.mark.parametrize("busy", [Box(0, 0, 640, 180), Box(0, 180, 640, 180), Box(0, 0, 380, 360)])
def test_a_caption_goes_where_nothing_happens(busy):
    area = tuple(
        100 * edge / side for edge, side in zip((*busy[:2], busy.right, busy.bottom), (640, 360) * 2, strict=True)
    )
    [cells] = soup_scene(context_for(Settings(area=area, glow=0)), "random").layers()
    for seed in range(4):
        shown = captions.caption(context_for(seed=seed), "Pulsar", "John Conway")
        assert not shown(3, [replace(cells, area=Box(0, 0, 640, 360))])[-1].box.overlap(busy)


def test_a_caption_leaves_an_edge_to_the_clock():
    for seed in range(4):
        context = context_for(Settings(overlay=("clock",), clock_place="bottom-left"), seed=seed)
        assert captions.caption(context, "Pulsar", "")(3)[-1].top < 60
