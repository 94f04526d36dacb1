"""Gathering the licenses of what the program bundles, from the packages that it was made of."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from layout import HERE, PYTHON, ROOT, SITE_PACKAGES, VERSION

NOT_BUNDLED = {"altgraph", "openssl", "packaging", "pefile", "pip", "pywin32-ctypes", "setuptools", "ucrt"}
_LICENSE_FILE = re.compile(r"licen[cs]e|copying|l?gpl\.txt", re.IGNORECASE)


@dataclass(frozen=True)
class Component:
    name: str
    version: str
    texts: dict[str, Path]  # By the name that each is to have.


def _conda_packages() -> Iterator[Component]:
    for path in (PYTHON / "conda-meta").glob("*.json"):
        record = json.loads(path.read_bytes())
        folder = Path(record["extracted_package_dir"], "info", "licenses")
        texts = {"-".join(text.relative_to(folder).parts): text for text in folder.rglob("*") if text.is_file()}
        yield Component(record["name"], record["version"], texts)


def _wheels() -> Iterator[Component]:
    for wheel in metadata.distributions(path=[str(SITE_PACKAGES)]):
        files = [file for file in wheel.files or [] if _LICENSE_FILE.match(file.name)]
        texts = {"-".join(part for part in file.parts[1:] if part != "licenses"): Path(file.locate()) for file in files}
        yield Component(wheel.name, wheel.version, texts)


def collect(folder: Path) -> None:
    own = Component("lifesaver", VERSION, {"LICENSE.txt": ROOT / "LICENSE"})
    bundled = [each for each in (own, *_conda_packages(), *_wheels()) if each.name not in NOT_BUNDLED]
    for component in bundled:
        if not component.texts:
            sys.exit(f"{component.name} came with no license text; find it in {__file__}, or leave the package out.")
        (folder / component.name).mkdir(parents=True)
        for name, text in component.texts.items():
            shutil.copyfile(text, folder / component.name / name)
    versions = "".join(sorted(f"  {component.name} {component.version}\n" for component in bundled))
    (folder / "README.txt").write_text((HERE / "notice.txt").read_text("utf-8") + versions, "utf-8", newline="\r\n")
