"""The order of the scenes, and the user's folders in it."""

import os
import threading
import zipfile
from argparse import Namespace
from dataclasses import replace
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from lifesaver.cli.program import program_from
from lifesaver.ecosystem.files.collection import built_in_ecosystems
from lifesaver.patterns.files import PatternFile
from lifesaver.patterns.gallery import gallery
from lifesaver.settings.schema import Settings
from lifesaver.show.director import Director
from lifesaver.show.playlist.playlist import Playlist
from lifesaver.show.playlist.rotation import Rotation, ShowHistory
from lifesaver.show.program import Program
from lifesaver.show.scenes.patterns import gallery_pattern, picker
from lifesaver.show.scenes.rule_starts import TOURED
from lifesaver.system import places
from lifesaver.system.background import in_background
from tests.support.programs import wait_for
from tests.support.show import context_for

SIZE = (160, 90)
PATTERNS = Settings(scenes=("patterns",))
WHOLE_GALLERY = tuple(entry.name for entry in gallery())


@pytest.fixture(autouse=True)
def own_history(tmp_path_factory, monkeypatch):
    """It lies in the cache, which the tests share."""
    path = tmp_path_factory.mktemp("history") / "shown.json"
    monkeypatch.setattr(places, "show_history", lambda: path)


def playlist_for(settings, seed=None):
    return Playlist(Program(settings, seed), np.random.default_rng(seed))


def titles(settings, count, seed=None):
    playlist = playlist_for(settings, seed)
    return [playlist.next_scene(*SIZE).title for _ in range(count)]


def test_calm_follows_busy_and_every_kind_has_turns():
    playlist = playlist_for(Settings(), seed=1)
    scenes = [playlist.next_scene(*SIZE) for _ in range(36)]
    assert sum(scene.is_busy for scene in scenes) > 3
    assert not any(first.is_busy and second.is_busy for first, second in pairwise(scenes))
    shown = {scene.title for scene in scenes}
    for names in (
        WHOLE_GALLERY,
        TOURED,
        [f"{kind} soup" for kind in Settings().soups],
        ["The hunt", "Labyrinth", "Rival hives", "Fairy rings"],
    ):
        assert shown & set(names)


def test_busy_scenes_follow_each_other_when_there_are_no_others():
    assert len(set(titles(Settings(scenes=("ecosystem",)), 6))) == 6


def test_no_rule_returns_until_the_rest_have_had_their_turn_across_starts():
    skipped = tuple(name.upper() for name in list(TOURED)[12:])
    starts = [titles(Settings(scenes=("rules",), skip_rules=skipped), 4) for _ in range(6)]
    shown = [title for start in starts for title in start]
    assert set(shown[:12]) == set(list(TOURED)[:12])
    assert shown[12:] == shown[:12]


def test_no_pattern_returns_across_starts():
    few = [entry.name for entry in gallery() if entry.kind == "oscillator"][:8]
    settings = replace(PATTERNS, skip_patterns=tuple(set(WHOLE_GALLERY) - set(few)))
    assert sorted(titles(settings, 1)[0] for _ in few) == sorted(few)


def test_a_seeded_show_neither_reads_nor_writes_the_history():
    settings = Settings(scenes=("patterns", "rules", "ecosystem"))
    first = titles(settings, 8, seed=3)
    assert not places.show_history().exists()
    titles(settings, 8)
    assert titles(settings, 8, seed=3) == first


@pytest.mark.parametrize("content", [b"", b"[1]", b'{"rules": 3}', b"\xff\x00", b"[" * 100_000])
def test_a_damaged_history_is_begun_afresh(tmp_path, content):
    (tmp_path / "shown.json").write_bytes(content)
    ShowHistory(tmp_path / "shown.json").record("rules", "Maze")
    assert ShowHistory(tmp_path / "shown.json").shown("rules") == ["Maze"]


def test_turns_go_on_where_the_history_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    rotation = Rotation("rules", ShowHistory(tmp_path / "file" / "shown.json"), np.random.default_rng(0))
    assert sorted(rotation.take(dict.fromkeys("abcdef", False), calm=False) for _ in range(6)) == list("abcdef")


def test_the_users_ecosystems_take_part_and_bad_ones_are_logged(tmp_path):
    for name, text in {"plain": "birth,death\n3,0 1 4 5 6 7 8", "bad": "birth,death\n0,"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "fate.csv").write_text(text)
    first, *others = built_in_ecosystems()
    chosen = Settings(scenes=("ecosystem",), ecosystem_folder=str(tmp_path), skip_ecosystems=tuple(others))
    assert set(titles(chosen, 8)) == {first, "plain"}
    assert places.log_file().read_text().count("fate.csv, row 2") == 1


def test_presets_take_turns_and_any_may_begin():
    def soups(seed):
        playlist = Playlist(Program(Settings(presets=("ecosystems", "classic")), seed), np.random.default_rng(seed))
        return tuple(playlist.next_scene(320, 180).title.endswith("soup") for _ in range(3))

    assert {soups(seed) for seed in range(4)} == {(False, True, False), (True, False, True)}


def test_the_users_patterns_are_shown_and_bad_ones_logged_once(tmp_path):
    places.user_patterns().mkdir(parents=True)
    (places.user_patterns() / "mine.cells").write_text("OOO")
    with zipfile.ZipFile(tmp_path / "set.zip", "w") as archive:
        for name, text in {"a/good": "bo$2bo$3o!", "skipped": "3o!", "bad": "3o?!"}.items():
            archive.writestr(f"{name}.rle", text)
    skipped = ("skipped.rle", *WHOLE_GALLERY)
    settings = replace(PATTERNS, pattern_folder=str(tmp_path / "set.zip"), skip_patterns=skipped)
    assert set(titles(settings, 8)) == {"mine", "good"}
    assert places.log_file().read_text().count("bad.rle, line 1") == 1


@pytest.mark.parametrize("stalls_in", ["listing", "reading"])
@pytest.mark.parametrize("skipped", [(), WHOLE_GALLERY], ids=["with the gallery", "alone"])
def test_a_stalled_folder_holds_up_no_scene(tmp_path, monkeypatch, stalls_in, skipped):
    (tmp_path / "mine.rle").write_text("3o!")
    answers = threading.Event()

    def open_slowly():
        answers.wait(60)
        return (tmp_path / "mine.rle").open("rb")

    def list_slowly(_folder):
        if stalls_in == "listing":
            answers.wait(60)
        yield "mine.rle", PatternFile("mine.rle", open_slowly)

    monkeypatch.setattr(picker, "user_files", list_slowly)
    program = Program(replace(PATTERNS, skip_patterns=skipped, scene_seconds=1, fades=False), 1, worker=in_background)
    director = Director(program, *SIZE)

    def title():
        director.advance(0.5)
        return director.scene and director.scene.title

    assert wait_for(title, "a scene meanwhile") != "mine"
    answers.set()
    wait_for(lambda: title() == "mine", "the user's pattern")


@pytest.mark.parametrize(
    "settings",
    [
        Settings(scenes=("text",), text=" | "),
        Settings(scenes=("text",), text="\U0010fffd"),
        Settings(scenes=("rules",), skip_rules=tuple(TOURED)),
        replace(PATTERNS, pattern_folder="/no/such", skip_patterns=WHOLE_GALLERY),
    ],
)
def test_a_scene_that_cannot_be_shown_gives_way_to_a_soup(settings):
    assert titles(settings, 1)[0].endswith(" soup")
    assert "passing over" in places.log_file().read_text()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
@pytest.mark.parametrize(("text", "title"), [("3o!", "slow"), ("3o?!", "soup")])
def test_a_soup_plays_until_a_slow_chosen_pattern_is_read(tmp_path, text, title):
    path = tmp_path / "slow.rle"
    os.mkfifo(path)
    program = program_from(Namespace(pattern=path), Settings(), may_wait=False)
    director = Director(program, *SIZE)
    for _ in range(4):
        director.advance(0.5)
    assert director.scene.title == "plain soup"
    path.write_text(text)
    wait_for(
        lambda: director.advance(0.1) or (director.scene.title != "plain soup" and title in director.scene.title),
        "the next scene",
    )
    assert title == "slow" or "slow.rle, line 1" in places.log_file().read_text()


def test_a_thumbnail_never_shows_life_in_life():
    assert titles(Settings(scenes=("life-in-life",)), 1)[0].endswith(" soup")


def test_the_line_puffer_comes_at_a_new_width_each_time(monkeypatch):
    captions = []
    monkeypatch.setattr(gallery_pattern, "caption", lambda context, name, author, _notes: captions.append(name) or [])
    others = tuple(name for name in WHOLE_GALLERY if name != "Line puffer")
    context = context_for(Settings(camera="still"), SIZE)
    for _ in range(3):  # Each is a new start with the same seed, so only the history tells them apart.
        scene = picker.scenes(replace(PATTERNS, skip_patterns=others), np.random.default_rng(1))(context)
        assert captions[-1] == scene.title
    assert len({int(caption.removeprefix("Line puffer of width ")) for caption in captions}) == 3


@pytest.mark.parametrize("turns_in_a_start", [1, 8, len(WHOLE_GALLERY)])
def test_giants_are_far_apart(monkeypatch, turns_in_a_start):
    monkeypatch.setattr(picker, "gallery_scene", lambda context, entry, rivals: SimpleNamespace(entry=entry))
    random, context = np.random.default_rng(1), context_for()
    shown = []
    for turn in range(len(gallery())):
        if turn % turns_in_a_start == 0:
            next_entry = picker.scenes(PATTERNS, random)
        shown.append(next_entry(context).entry)
    turns = [turn for turn, entry in enumerate(shown) if entry.is_giant]
    assert set(shown) == set(gallery())
    assert min(np.diff(turns)) > picker.TURNS_BETWEEN_GIANTS


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("scenes", [("soup",), ("rules",), ("ecosystem",), ("soup", "patterns", "rules")])
def test_monitors_open_with_different_scenes_and_palettes(scenes, seed):
    program = Program(Settings(scenes=scenes), seed)
    opened = [Playlist(program, np.random.default_rng(seed), screen).next_scene(*SIZE) for screen in range(3)]
    assert len({scene.title for scene in opened}) == len({scene.look.palette for scene in opened}) == 3


def test_any_of_several_looks_may_open_but_not_on_two_monitors(tmp_path):
    for color in "red", "blue":
        (tmp_path / color).write_text(f"color = {color}")
    settings = Settings(scenes=("soup",), presets=(str(tmp_path / "red"), str(tmp_path / "blue")))
    openings = set()
    for seed in range(8):
        program = Program(settings, seed)
        playlists = [Playlist(program, np.random.default_rng(seed), screen) for screen in range(2)]
        openings.add(tuple(playlist.next_scene(*SIZE).look.color for playlist in playlists))
    assert openings == {((255, 0, 0), (0, 0, 255)), ((0, 0, 255), (255, 0, 0))}
