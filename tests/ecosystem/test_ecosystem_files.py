import csv
import io
import os
import re
from argparse import Namespace
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from lifesaver.cli.dispatch import dispatch
from lifesaver.ecosystem.conditions import name_key
from lifesaver.ecosystem.files import writing
from lifesaver.ecosystem.files.collection import about
from lifesaver.ecosystem.files.quick_png import quick_png
from lifesaver.ecosystem.files.reading import load_ecosystem
from lifesaver.editing.files.ecosystem_folder import setup_files
from lifesaver.errors import LifesaverError
from lifesaver.paint.pixels import as_rgb
from tests.ecosystem.test_ecosystem import ecosystems, random_cells
from tests.support.programs import lifesaver

FOLDER = {
    "Lookout": "grid,neighbors,width,height,wrap,seed\nhex,6,31,20,yes,7\n",
    "Fate": "birth,death\n2 3,6\n",
    "Species": "species,color,two_sexes\nRenard é,#ff6a3d,no\n<b>,gold,yes\n",
    "Development": "species,stage,lifetime\nRenard é,adult,4\nRenard é,old,3\n<b>,egg,1\n<b>,adult,9\n",
    "FeedChain": "predator,predator_stage,prey,prey_stage,takes_cell\nRenard é,adult,<b>,egg,yes\n",
    "Intoxication": "species,generations\nRenard é,2\n",
    "Random": "probability,species,stage\n0.3,<b>,adult\n",
    "Pattern": "ux,vy,i_from,i_to,j_from,j_to,k_from,k_to\n7,6,-1,1,-1,1,0,3\n",
}
SPREADSHEETS = {
    "semicolons": lambda text: text.replace(",", ";").replace("0.3", "0,3").encode(),
    "tabs in utf-16": lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "whole numbers as fractions": lambda text: re.sub(
        r"(?<![0-9a-f.])([0-9]+)(?![0-9a-f.])", r"\1.0", text.replace("yes", "1")
    ).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "capitals": lambda text: (
        (text.partition("\n")[0].upper().replace("_", " ") + "\n" + text.partition("\n")[2])
        .replace("adult", "Adult")
        .replace("yes", "TRUE")
        .encode()
    ),
    "empty rows": lambda text: ("\n,,\n" + text.replace("\n", "\n,,,\n\n")).encode(),
    "title": lambda text: f"Species\nMy experiment, 2026\n\n{text}".encode(),
    "quotes and spaces": lambda text: "\n".join(
        ", ".join(f'"{cell}"' for cell in line.split(",")) for line in text.splitlines()
    ).encode(),
}


def folder_with(path, save=str.encode, **changes):
    path.mkdir(parents=True, exist_ok=True)
    for part, text in (FOLDER | changes).items():
        if text is not None:
            (path / f"{part}.csv").write_bytes(save(text))
    return path


def run(folder, output, generations, *options):
    return lifesaver("ecosystem", "run", folder, "--generations", generations, "--output", output, *options)


def run_in_this_process(folder, output, generations, *options):
    words = "ecosystem", "run", folder, "--generations", generations, "--output", output, *options
    assert dispatch([str(word) for word in words]) == 0


def table(path):
    return list(csv.DictReader(io.StringIO(path.read_text("utf-8-sig"))))


@pytest.mark.parametrize("form", SPREADSHEETS)
def test_spreadsheet_forms_read_like_clean_files(tmp_path, form):
    clean, saved = (
        load_ecosystem(folder_with(tmp_path / n, s)) for n, s in (("a", str.encode), ("b", SPREADSHEETS[form]))
    )
    assert (saved.conditions, saved.fills) == (clean.conditions, clean.fills)
    assert len(clean.conditions.links) == 1


@pytest.mark.parametrize(
    ("part", "text", "message"),
    [
        ("Fate", None, "has no Fate.csv"),
        ("Fate", "birth,death\n\n2 7,", "Fate.csv, row 3: birth on 7 .*only 6"),
        ("Fate", "birth,death\n2,3,4", "Fate.csv, row 2: .*more cells"),
        ("Fate", "2 3,6", "Fate.csv, row 1: there is no header"),
        ("Fate", "birth,survival\n3,2 3", "Fate.csv, row 1: .*did you mean death"),
        ("Lookout", "grid,Width (cells)\nhex,5", "Lookout.csv, row 1: .*did you mean width"),
        ("Lookout", "grid,widht\nhex,5", "Lookout.csv, row 1: .*did you mean width"),
        ("Lookout", "width,height\n99999,99999", r"Lookout.csv, row 2: .*2\^28"),
        ("Lookout", "grid,territory,wrap\nhex,hexagon,yes", "Lookout.csv, row 2: .*cannot wrap"),
        ("Species", "species\nfox\nFOX", "Species.csv, row 3: .*same name"),
        ("Species", "species\n" + "\n".join(f"s{n}" for n in range(17)), "Species.csv, row 18: .*16"),
        ("Development", "species,stage,lifetime\n<b>,adult,0", "Development.csv, row 2: .*skips every stage"),
        ("FeedChain", "predator,prey\nwolf,<b>", "FeedChain.csv, row 2: predator: 'wolf' is not among"),
        ("Intoxication", "species,generations\n<b>,-2", "Intoxication.csv, row 2: generations = '-2' should be"),
        pytest.param("Pattern", "cx\n1" + " " * 100_000 + "1", "row 2: cx is past the limit", id="long"),
        ("Pattern", "k_to\n7", "Pattern.csv, row 2: k should"),
        ("Initial", "x,y,stage\n0,0,egg", "Initial.csv, row 2: .*skips the stage egg"),
    ],
)
def test_a_bad_file_is_named_with_its_row_and_cause(tmp_path, part, text, message):
    with pytest.raises(LifesaverError, match=message):
        load_ecosystem(folder_with(tmp_path, **{part: text}))


names = st.text(
    st.sampled_from("=+-@',;\"\t 1a") | st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=6
)


@settings(max_examples=15)
@given(
    ecosystems(),
    st.lists(
        names.map(lambda n: n.replace("\t", "").strip()).filter(bool), min_size=16, max_size=16, unique_by=name_key
    ),
)
def test_what_is_saved_reads_back_and_no_name_becomes_a_formula(tmp_path, conditions, names):
    named = tuple(replace(species, name=name) for species, name in zip(conditions.species, names, strict=False))
    conditions = replace(conditions, species=named)
    cells = random_cells(conditions, 1)
    writing.write_files(
        tmp_path, writing.condition_files(conditions) | writing.state_file("Final", cells, 5, conditions)
    )
    loaded = load_ecosystem(tmp_path, resume=True)
    assert loaded.conditions == conditions
    assert np.array_equal(loaded.start()[0], cells)
    assert not any(row["species"][0] in "=+-@" for row in table(tmp_path / "Species.csv"))


def check_refused_or_saved_whole(folder, copy):
    try:
        ecosystem = load_ecosystem(folder)
    except LifesaverError:
        return
    copy.mkdir(exist_ok=True)
    for name, data in setup_files(ecosystem).items():
        (copy / name).write_bytes(data)
    saved = load_ecosystem(copy)
    assert (saved.conditions, saved.fills) == (ecosystem.conditions, ecosystem.fills)


@settings(max_examples=60)
@given(
    st.sampled_from(list(FOLDER)), st.integers(0, 90), st.integers(0, 6), st.text('0123456789-,;"\n\0 %.e', max_size=9)
)
def test_a_mangled_table_is_refused_or_else_saved_whole(tmp_path, part, at, removed, added):
    folder = folder_with(tmp_path / "in", **{part: FOLDER[part][:at] + added + FOLDER[part][at + removed :]})
    check_refused_or_saved_whole(folder, tmp_path / "out")


def test_fifty_saved_and_fifty_more_equal_a_hundred(tmp_path):
    folder = folder_with(tmp_path / "in")
    run_in_this_process(folder, tmp_path / "all", 100)
    run_in_this_process(folder, tmp_path / "half", 50)
    run_in_this_process(tmp_path / "half", tmp_path / "resumed", 50, "--resume")
    (tmp_path / "half/Final.csv").replace(tmp_path / "half/Initial.csv")
    run_in_this_process(tmp_path / "half", tmp_path / "renamed", 50)
    finals = [table(tmp_path / name / "Final.csv") for name in ("all", "resumed", "renamed")]
    assert finals[0] == finals[1] == finals[2]
    assert finals[0][0]["generation"] == "100"


def test_a_run_writes_every_file_and_keeps_earlier_results(tmp_path):
    folder, out = folder_with(tmp_path / "in"), tmp_path / "out"
    assert run(folder, out, 10).returncode == 0
    expected = {f"{part}.csv" for part in (*FOLDER, "Initial", "Final", "Process")}
    assert {path.name for path in out.iterdir()} == expected | {"Initial.png", "Final.png", "Log.html"}
    process = table(out / "Process.csv")
    assert [row["status"] for row in process] == ["waiting", *["started"] * 9, "interrupted"]
    assert int(process[-1]["living"]) == sum(row["state"] == "inhabited" for row in table(out / "Final.csv"))
    assert (255, 215, 0) in {color for _, color in Image.open(out / "Initial.png").getcolors(9999)}
    log = (out / "Log.html").read_text("utf-8")
    assert ("&lt;b&gt;" in log, "<b>" in log, log.count("<polyline")) == (True, False, 2)
    refused = run(folder, out, 3)
    assert (refused.returncode, "--force" in refused.stderr, table(out / "Process.csv")) == (1, True, process)
    run_in_this_process(folder, out, 3, "--force")


@pytest.mark.parametrize(
    ("cells", "ending", "rows"),
    [("0,0", "perished", 2), ("0,0\n0,1\n1,0\n1,1", "steady", 2), ("-1,0\n0,0\n1,0", "periodic", 3)],
)
def test_a_run_stops_when_the_game_is_over(tmp_path, capsys, cells, ending, rows):
    writing.write_files(
        tmp_path, {"Fate.csv": b"birth,death\n3,0 1 4 5 6 7 8", "Initial.csv": f"x,y\n{cells}".encode()}
    )
    run_in_this_process(tmp_path, tmp_path / "out", 1000)
    assert ending in capsys.readouterr().out
    assert [row["status"] for row in table(tmp_path / "out/Process.csv")][rows - 1 :] == [ending]


def test_nothing_is_written_for_a_bad_folder(tmp_path):
    done = run(folder_with(tmp_path / "in", Initial="x,y\nfive,1"), tmp_path / "out", 5)
    assert (done.returncode, done.stderr.count("\n"), (tmp_path / "out").exists()) == (1, 1, False)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no pipes here")
def test_a_pipe_in_the_folder_is_not_waited_for(tmp_path):
    for name in "Initial.csv", "About.txt":
        os.mkfifo(tmp_path / name)
    assert about(folder_with(tmp_path)) == ""
    with pytest.raises(LifesaverError, match=r"Initial\.csv"):
        load_ecosystem(tmp_path)


def test_a_run_into_its_own_folder_keeps_the_users_notes(tmp_path):
    noted = "My fate\nbirth,death\n2 3,6\n"
    run_in_this_process(folder_with(tmp_path, Fate=noted), tmp_path, 2, "--force")
    assert ((tmp_path / "Fate.csv").read_text(), len(table(tmp_path / "Process.csv"))) == (noted, 3)


def test_a_file_that_appears_during_a_run_is_not_replaced(tmp_path, monkeypatch):
    from lifesaver.cli.commands import ecosystem

    theirs = tmp_path / "Log.html"
    monkeypatch.setattr(ecosystem, "prepare_kernels", lambda wait: theirs.write_text("theirs"))
    arguments = Namespace(
        folder=folder_with(tmp_path / "in"), output=tmp_path, generations=2, resume=False, force=False
    )
    with pytest.raises(LifesaverError, match="changed during the run"):
        ecosystem.run(arguments)
    assert theirs.read_text() == "theirs"


@pytest.mark.parametrize(
    ("part", "text", "message"),
    [
        ("Fate", "born,death\n3,6", "no column 'born'; did you mean birth"),
        ("Fate", "b,death\nB3,6", "no column 'b'; did you mean birth"),
        ("Fate", "birth,\n3,0 1", "column 2 has no heading; did you mean death"),
        ("Fate", "birth,death\n3,01", "death = '01' should"),
        ("Fate", "birth;death\n3;6,0", "death = '6,0' should"),
        ("Lookout", "cols,rows,wrap\n20,20,yes", "no column 'cols'; did you mean width"),
        ("Lookout", "cols,rows\n20,20", "'cols,rows' names none"),
        ("Lookout", "size,wrap\n20x20,yes", "no column 'size'"),
        ("Lookout", "width,height,joined\n20,20,yes", "no column 'joined'; did you mean wrap"),
        ("Species", "species,hue\nRenard é,red\n<b>,gold", "no column 'hue'; did you mean color"),
        ("Intoxication", "species,duration\n<b>,3", "no column 'duration'; did you mean generations"),
        ("Random", "probability,animal\n0.1,<b>", "no column 'animal'; did you mean species"),
        ("Initial", "x,y,gen\n0,0,5", "no column 'gen'; did you mean generation"),
        ("Initial", "x,y\n0,0\n\n0,0,1", "row 4: it has more cells"),
        ("Initial", "x,y\n0,0\n0,", "row 3: y is missing"),
    ],
)
def test_no_default_is_taken_for_what_was_misnamed_or_mistyped(tmp_path, part, text, message):
    with pytest.raises(LifesaverError, match=message):
        load_ecosystem(folder_with(tmp_path, **{part: text}))


def test_columns_of_notes_change_nothing(tmp_path):
    plain = {"Lookout": "width\n20", "Initial": "x,y\n0,0\n1,1"}
    noted = {"Lookout": "width,Trial no.,\n20,3,too small", "Initial": "weight,x,y,\n4,0,0,nose\n,,,mine\n5,1,1"}
    clean, mine = (load_ecosystem(folder_with(tmp_path / name, **t)) for name, t in (("a", plain), ("b", noted)))
    assert mine.conditions == clean.conditions
    assert np.array_equal(mine.start()[0], clean.start()[0])


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("initial", ["x,y,why\n0,0,nose\n1,0,\n0,1,\n", "x,y\n0,0\n1,0\n0,1\n", None])
def test_runs_into_its_own_folder_leave_the_inputs_as_they_are(tmp_path, initial):
    before = contents(folder_with(tmp_path, Initial=initial))
    run_in_this_process(tmp_path, tmp_path, 2)
    run_in_this_process(tmp_path, tmp_path, 2, "--force", "--resume")
    after = contents(tmp_path)
    assert before.items() <= after.items()
    assert after.keys() - before.keys() == {"Final.csv", "Process.csv", "Initial.png", "Final.png", "Log.html"}
    assert table(tmp_path / "Final.csv")[0]["generation"] == "4"


def test_force_replaces_no_ecosystem_and_no_notes_of_the_users(tmp_path, capsys):
    mine, out = folder_with(tmp_path / "mine"), tmp_path / "out"
    run_in_this_process(mine, mine, 1)
    run_in_this_process(mine, out, 1)
    (out / "Final.csv").write_text("x,y,\n0,0,the founder\n")
    for source, output, message in (out, mine, "a file of yours"), (out, out, "notes"), (mine, out, "notes"):
        before = contents(output)
        assert dispatch(["ecosystem", "run", str(source), "--output", str(output), "--force", "--resume"]) == 1
        assert (message in capsys.readouterr().err, contents(output)) == (True, before)


def test_the_description_is_copied(tmp_path):
    (folder_with(tmp_path / "in") / "about.TXT").write_bytes(b"Caf\xe9 pond\r\n")
    for options in [], ["--force"]:
        run_in_this_process(tmp_path / "in", tmp_path / "out", 1, *options)
    assert (tmp_path / "out/About.txt").read_bytes() == b"Caf\xe9 pond\r\n"


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_a_failed_run_leaves_the_old_results_whole(tmp_path, monkeypatch, capsys, failing):
    folder, out = folder_with(tmp_path / "in"), tmp_path / "out"
    run_in_this_process(folder, out, 1)
    (out / "Fate.csv").unlink()
    before, calls, real = contents(out), count(), getattr(os, failing)

    def fail_once(*arguments):
        if next(calls) == 12:
            raise OSError("No space left on device")
        return real(*arguments)

    monkeypatch.setattr(os, failing, fail_once)
    other = folder_with(tmp_path / "other", Lookout="width,height\n9,9")
    assert dispatch(["ecosystem", "run", str(other), "--generations", "3", "--output", str(out), "--force"]) == 1
    assert ("no file was changed" in capsys.readouterr().err, contents(out)) == (True, before)


def test_a_cell_outside_the_territory_is_named_with_its_row(tmp_path):
    with pytest.raises(LifesaverError, match=r"row 4: \(99, 0\) is outside"):
        load_ecosystem(folder_with(tmp_path, Lookout=None, Initial="x,y\n0,0\n\n99,0"))


@pytest.mark.parametrize("shape", [(1, 1), (32, 5), (70, 33)])
def test_a_quick_png_holds_every_pixel(shape):
    pixels = np.random.default_rng(0).integers(2**32, size=shape, dtype=np.uint32)
    data = quick_png(pixels)
    Image.open(io.BytesIO(data)).verify()
    assert np.array_equal(Image.open(io.BytesIO(data)), as_rgb(pixels))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_about_is_cut_between_letters(tmp_path, encoding):
    (tmp_path / "About.txt").write_text("a" + "\N{FROG FACE}" * 3000, encoding)
    assert about(tmp_path) == "a" + "\N{FROG FACE}" * 1999


def test_a_table_that_is_no_text_is_named(tmp_path):
    (tmp_path / "Fate.csv").write_bytes(b"birth,death\n3,0\x81\x8d\n")
    with pytest.raises(LifesaverError, match=r"Fate\.csv: it is not text"):
        load_ecosystem(tmp_path)


def test_any_writer_backs_up_a_table_that_mixes_encodings(tmp_path):
    mixed = "species\nGrüße\n".encode() + "Café\n".encode("cp1252")
    (tmp_path / "Species.csv").write_bytes(mixed)
    writing.write_files(tmp_path, {"Species.csv": b"species\nFox\n"})
    assert (tmp_path / "Species.csv.bak").read_bytes() == mixed
