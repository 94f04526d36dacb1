"""Record what a release writes and answers, so that test_release.py can hold later versions to it.

    python -m tests.release.record CHECKOUT tests/release/VERSION

It runs on Linux, and runs nothing of the release but its command line. The files that only the dialog writes,
dialog.ini and Own look.ini, are saved from the dialog.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from tests.release.results import cells_digest, flags_in, ini_values, table_digests

COMMANDS = ["", "settings", "render", "evolve", "edit", "icon", "ecosystem", "install", "uninstall", "doctor", "watch"]
EVERY_SETTING = [
    *("--cell-size=7", "--density=41.5", "--cells=900", "--area=5,10,95,90", "--no-wrap", "--max-age=250"),
    *("--speed=12.5", "--rule=B36/S23", "--lonely=1", "--birth=4", "--crowd=5", "--form=outlined", "--coloring=age"),
    *("--color=gold", "--background=#102030", "--palette=orchid", "--trails=0.5", "--no-fades", "--fps=25"),
    *("--no-save-battery", "--no-captions", "--scenes=soup,text", "--soups=mirrored,bursts", "--ending=standstill"),
    *("--scene-seconds=45", "--text=Grüße ; 1 # 2|Life", "--clock-format=12h", "--pattern-folder=patterns"),
    *("--skip-patterns=Gosper glider gun|acorn.rle", "--ecosystem-folder=pond", "--skip-ecosystems=Spirals|The hunt"),
    *("--monitors=span", "--idle-seconds=90", "--glow=80", "--camera=still", "--no-easing", "--renderer=software"),
    *("--presets=calm|embers", "--overlay=clock,date", "--hold-seconds=2.5", "--skip-rules=Day & Night|Seeds"),
    *("--depth=always", "--brightness=70", "--night-hours=22:30-06:00", "--night-brightness=15", "--blank-after=45"),
    *("--clock-place=top-left", "--clock-size=large", "--control-keys", "--own-palettes=gold, teal|navy, #ff6a88"),
    *("--picture-folder=pond", "--rule-folder=patterns"),
]
ACORN = "#N Acorn\n#O Charles Corderman\n#C Seven cells.\nx = 7, y = 3\nbo$3bo$2o2b3o!"
SAVED_PATTERNS = {
    "acorn.rle": "",
    "acorn.rle.gz": "",
    "acorn-105.lif": "--format life105",
    "acorn-106.lif": "--format life106",
    "acorn.cells": "",
    "acorn.mc": "",
    "highlife.cells": "--rule B36/S23",
    "highlife.mc": "--rule B36/S23",
    "highlife-106.lif": "--rule B36/S23 --format life106",
    "hexagonal.rle": "--rule B2/S34H --generations 3",
    "cross.rle": "--rule B13/S012V --generations 9",
    "generations.rle": "--rule B2/S345/C4 --generations 12",
    "generations.rle.gz": "--rule 2/13/60 --generations 45",
    "generations.mc": "--rule 2/13/60 --generations 45",
    "wide.rle": "--rule R2,C30,M0,S2..5,B3..4,NC --generations 28",
    "wide.mc": "--rule R2,C30,M0,S2..5,B3..4,NC --generations 28",
    "isotropic.lif": "--rule B3/S2-i34q",
    "klein.mc": "--rule 345/2/4:K30*,20",
    "torus.rle": "--size 31x20 --wrap",
    "plane.rle": "--size 30x21",
    "wireworld.rle": "--rule WireWorld --generations 1",
    "langtons-loops.mc": "--rule Langtons-Loops --generations 1",
}
MARKED = "x = 9, y = 3, rule = LifeHistory\n.A3BD.2F$2.C4B2F$2AE2.2D!"
MARKED_PATTERNS = ["history.rle", "history.mc"]
EVOLVE_FLAGS = [
    *("", "--generations 77", "--generations 300 --size 41x30 --wrap", "--size 40x31 --no-wrap"),
    *("--generations 90 --max-age 5", "--rule B3/S238:T48,32 --generations 200", "--rule B2/S34H:T20,20"),
]
POND = {
    "Lookout": "grid,neighbors,territory,width,height,wrap,cell_size,seed\nsquare,8,rectangle,24,17,yes,3,5",
    "Fate": "birth,death\n2 3 4,0 6 7 8",
    "Species": "species,color,two_sexes\nFrog,#44cc66,yes\n'=Pike,#ff6644,no",
    "Development": "species,stage,lifetime\nFrog,egg,1\nFrog,larva,1\nFrog,pupa,1\nFrog,adult,9\nFrog,old,2\n"
    "'=Pike,adult,3",
    "FeedChain": "predator,predator_stage,prey,prey_stage,takes_cell\n'=Pike,,Frog,egg,yes\nFrog,adult,'=Pike,,no",
    "Intoxication": "species,generations\n'=Pike,3",
    "Random": "probability,state,species,stage,sex\n0.1,inhabited,Frog,adult,female\n0.1,inhabited,Frog,adult,male\n"
    "0.2,inhabited,'=Pike,adult,\n0.02,deserted,,,",
    "Pattern": "cx,cy,ux,uy,vx,vy,i_from,i_to,j_from,j_to,k_from,k_to,k_step,state\n"
    "0,0,5,0,0,4,-1,1,-1,1,0,1,1,unlivable",
}


class Release:
    def __init__(self, checkout, scratch):
        self.checkout, self.scratch, self.home = checkout, scratch, scratch / "home"
        self.home.mkdir()

    def run(self, *arguments, folder=None, **variables):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.home), "PYTHONPATH": str(self.checkout)}
        command = [sys.executable, "-P", "-m", "lifesaver", *map(str, arguments)]
        done = subprocess.run(command, cwd=folder or self.scratch, env=environment | variables, capture_output=True)
        assert b"unexpected" not in done.stderr, done.stderr
        return done.stdout.decode()


def record_settings(release, out):
    shown = release.run("settings", "--show", *EVERY_SETTING)
    (out / "every-setting.ini").write_text(shown, "utf-8")
    shutil.copy(release.checkout / "config/lifesaver.ini", out / "default.ini")
    help_text = " ".join(release.run("render", "--help", COLUMNS="9999").split())
    choices = re.findall(r"(--[a-z-]+) X (?:(?! --).)*?\(one (?:or more )?of ([^)]+)\)", help_text)
    presets = sorted(path.stem for path in release.checkout.glob("config/presets/*.ini"))
    return {
        "flags": {command: sorted(flags_in(release.run(*command.split(), "--help"))) for command in COMMANDS},
        "every setting": EVERY_SETTING,
        "choices": {flag: values.partition(", or ")[0].split(", ") for flag, values in choices},
        "presets": {name: ini_values(release.run("settings", "--show", "--preset", name))["rule"] for name in presets},
    }


def record_patterns(release, out):
    folder = out / "patterns"
    (release.scratch / "seed.rle").write_text(ACORN)
    for name, flags in SAVED_PATTERNS.items():
        release.run("evolve", "seed.rle", "--generations", 30, *flags.split(), "--output", folder / name)
    (release.scratch / "marked.rle").write_text(MARKED)
    for name in MARKED_PATTERNS:
        release.run("evolve", "marked.rle", "--generations", 0, "--output", folder / name)
    with zipfile.ZipFile(folder / "several.zip", "w") as archive:
        for name in "acorn.mc", "torus.rle":
            archive.write(folder / name, name)
    reports, cells, stored = {}, {}, {}
    for flags in EVOLVE_FLAGS:
        names = [name for name in SAVED_PATTERNS if flags or not name.startswith("wide")]  # Those fill the plane.
        lines = release.run("evolve", *names, "several.zip", "--json", *flags.split(), folder=folder)
        reports[flags] = [report for report in map(json.loads, lines.splitlines()) if "error" not in report]
    for name in SAVED_PATTERNS:
        release.run("evolve", folder / name, "--generations", 50, "--output", "later.rle")
        cells[name] = cells_digest(release.scratch / "later.rle")
    for name in *SAVED_PATTERNS, *MARKED_PATTERNS:
        release.run("evolve", folder / name, "--generations", 0, "--output", "same.rle")
        stored[name] = cells_digest(release.scratch / "same.rle")
    return {"evolve": reports, "cells after 50": cells, "cells as stored": stored}


def record_ecosystems(release, out):
    (release.scratch / "pond").mkdir()
    for part, text in POND.items():
        (release.scratch / "pond" / f"{part}.csv").write_text(text)
    assert release.run("ecosystem", "run", "pond", "--generations", 15, "--output", out / "pond")
    built_in = sorted(path.name for path in release.checkout.glob("config/ecosystems/*"))
    runs = []
    for number, arguments in enumerate([["pond"], ["pond", "--resume"], *([name] for name in built_in)]):
        results = release.scratch / f"results-{number}"
        line = release.run("ecosystem", "run", *arguments, "--generations", 15, "--output", results, folder=out)
        runs.append({"arguments": arguments, "says": line.rpartition(": ")[2], "tables": table_digests(results)})
    return {"ecosystem runs": runs}


def record_history(release, out):
    for scene in "patterns", "rules", "ecosystem":
        release.run("render", "--scenes", scene, "--scene-seconds", 3, "--size", "320x200", "--output", "a.png")
    shutil.copy(release.home / ".cache/lifesaver/shown.json", out)


def record_installs(release, out):
    """The folders' own paths are replaced by placeholders."""
    (release.home / ".xscreensaver").write_text("mode: random\nprograms: \\\n  maze -root \\n\n")
    release.run("install", "--watcher", "--select", XDG_CURRENT_DESKTOP="GNOME")
    release.run("install", "--system", DESTDIR=str(out / "system"))
    shutil.copytree(release.home, out / "home", ignore=shutil.ignore_patterns(".cache", "state"))
    dot_file_digest = hashlib.sha256((release.home / ".xscreensaver").read_bytes()).hexdigest()
    placeholders = {str(release.home): "@HOME@", sys.executable: "/opt/python", dot_file_digest: "@DIGEST@"}
    for path in (*(out / "home").rglob("*"), *(out / "system").rglob("*")):
        if path.is_file() and path.suffix != ".png":
            text = path.read_text("utf-8")
            for real, placeholder in placeholders.items():
                text = text.replace(real, placeholder)
            path.write_text(text, "utf-8")


def main(checkout, out):
    out.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        release = Release(checkout, Path(scratch))
        answers = record_settings(release, out) | record_patterns(release, out) | record_ecosystems(release, out)
        record_history(release, out)
        record_installs(release, out)
    (out / "answers.json").write_text(json.dumps(answers, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
