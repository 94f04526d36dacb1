"""What build.py makes for macOS. None of it can run here, so it is read."""

import importlib.util
import os
import plistlib
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from lifesaver import __version__
from lifesaver.paint.gpu import sources as shaders
from tests.macos import macho
from tests.support.bundles import missing_from
from tests.support.needs import need
from tests.support.x11 import colored

ARCHITECTURES = ["arm64", "x86_64"]
ROOT = Path(__file__).parents[2]


def plist(bundle):
    return plistlib.loads((bundle / "Contents/Info.plist").read_bytes())


def binary_of(bundle):
    return bundle / "Contents/MacOS" / plist(bundle)["CFBundleExecutable"]


def objdump(binary, architecture, *options):
    return subprocess.check_output(["llvm-objdump", "--macho", f"--arch={architecture}", *options, binary], text=True)


@pytest.fixture
def bundle(dist):
    return dist / "Lifesaver.saver"


def test_plists(dist, bundle):
    assert plist(bundle)["CFBundlePackageType"] == "BNDL"
    assert plist(bundle)["CFBundleShortVersionString"] == __version__
    for app in dist / "Lifesaver Settings.app", bundle / "Contents/Resources/Lifesaver Settings.app":
        assert plist(app)["CFBundlePackageType"] == "APPL"
        assert plist(app)["CFBundleIdentifier"] != plist(bundle)["CFBundleIdentifier"]
        assert plist(app)["LSArchitecturePriority"][0] == "arm64"
        assert os.access(binary_of(app), os.X_OK)
        assert colored(np.asarray(Image.open(app / "Contents/Resources" / plist(app)["CFBundleIconFile"]))[..., :3])


@pytest.mark.parametrize(("name", "size"), [("thumbnail.png", (90, 58)), ("thumbnail@2x.png", (180, 116))])
def test_thumbnails(bundle, name, size):
    image = Image.open(bundle / "Contents/Resources" / name)
    assert image.size == size
    assert colored(np.asarray(image)) > size[0] * size[1] / 10


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_binary_is_a_signed_bundle_that_macos_would_load(bundle, architecture):
    code = macho.slices(binary_of(bundle).read_bytes())[architecture]
    assert code.file_type == macho.MH_BUNDLE
    assert "{}.{}".format(*code.oldest_macos()) == plist(bundle)["LSMinimumSystemVersion"]
    segments = code.segments()
    assert (segments["__TEXT"][0], segments["__DATA"][0]) == (5, 3)  # r-x and rw-
    assert "__DATA_CONST" not in segments or segments["__DATA_CONST"][1] & macho.SG_READ_ONLY
    assert all(re.match("/usr/lib/|/System/Library/Frameworks/", path) for path in code.paths(macho.LOAD_DYLIB))
    assert code.signature_flags() & macho.CS_ADHOC
    assert macho.Slice(code.data[:5000] + bytes([code.data[5000] ^ 1]) + code.data[5001:]).signature_flags() is None


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_principal_class_is_a_screen_saver_view(bundle, architecture):
    binary, name = binary_of(bundle), plist(bundle)["NSPrincipalClass"]
    assert f"_OBJC_CLASS_$_{name}\n" in objdump(binary, architecture, "--exports-trie")
    classes = objdump(binary, architecture, "--objc-meta-data")
    assert re.search(rf"_OBJC_CLASS_\$_{name}\n.*\n\s*superclass \w+ _OBJC_CLASS_\$_ScreenSaverView\n", classes)
    assert re.search(r"ScreenSaver\s+_OBJC_CLASS_\$_ScreenSaverView\n", objdump(binary, architecture, "--bind"))
    for method in "initWithFrame:isPreview:", "drawRect:", "hasConfigureSheet", "configureSheet":
        assert f"-[{name} {method}]" in classes


def test_the_shaders_are_standard_glsl(tmp_path):
    """Apple's compiler takes nothing else, and Mesa's forgives some faults."""
    sources = [shaders.shader_source(path.stem) for path in shaders.FOLDER.iterdir() if "void main" in path.read_text()]
    assert len(sources) > 15
    for source in sources:
        path = tmp_path / ("shader.vert" if "gl_Position" in source else "shader.frag")
        path.write_text(source)
        subprocess.run([need("glslangValidator", "glslang-tools"), path], check=True)


@pytest.fixture(scope="module", params=ARCHITECTURES)
def unpacked(request, dist, tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Jo's $HOME downloads"
    archive = dist / f"Lifesaver-{__version__}-macos-{request.param}.zip"
    subprocess.run(["unzip", "-q", archive, "-d", folder], check=True)
    yield request.param, folder / "Lifesaver"
    shutil.rmtree(folder)


def python_in(folder):
    return folder / "Lifesaver.saver/Contents/Resources/python"


def test_every_binary_in_the_zip_fits_the_mac_and_finds_its_libraries(unpacked):
    architecture, folder = unpacked
    binaries = [path for path in folder.rglob("*") if path.is_file() and macho.is_macho(path)]
    assert {"Lifesaver", "python3", "libllvmlite.dylib", "libtk8.6.dylib"} <= {path.name for path in binaries}
    assert not [path for path in folder.rglob("*.so") if path not in binaries]
    for path in binaries:
        code = macho.slices(path.read_bytes())[architecture]
        assert code.oldest_macos() <= (12, 0), path
        assert architecture == "x86_64" or code.signature_flags() is not None, path
        searched = [*code.paths(macho.RPATH), str(python_in(folder) / "lib")]  # The last is the interpreter's.
        for library in code.paths(macho.LOAD_DYLIB):
            places = [library.replace("@rpath", each).replace("@loader_path", str(path.parent)) for each in searched]
            is_inside = any(Path(each).is_file() and each.startswith(str(folder)) for each in places)
            assert is_inside or library.startswith(("/usr/lib/", "/System/Library/")), f"{path} needs {library}"


def test_the_zip_holds_the_program_and_a_license_for_each_part(unpacked):
    _, folder = unpacked
    python = python_in(folder)
    (site,) = python.glob("lib/python3.*/site-packages")
    assert (python / "lib/tcl8.6/init.tcl").is_file()
    assert (python / "lib/tk8.6/tk.tcl").is_file()
    assert missing_from(site / "lifesaver") == []
    assert os.access(python / "bin/python3", os.X_OK)
    wheels = [wheel.name for wheel in metadata.distributions(path=[str(site)])]
    assert {"moderngl", "python-bidi"} <= set(wheels)
    for name in "python", "tk", "libffi", "sdl2", "sdl2_ttf", "freetype", "harfbuzz", "libpng", "brotli", *wheels:
        texts = [path.read_bytes().lower() for path in (python.with_name("Licenses") / name).iterdir()]
        assert any(b"warrant" in text for text in texts), name
    assert not [path for path in site.glob("*.dist-info/*.*") if bytes(ROOT) in path.read_bytes()]


def test_the_program_needs_no_module_that_the_zip_leaves_out(unpacked, tmp_path, monkeypatch):
    """This Python stands in for the zip's, without the extension modules that the zip lacks."""
    _, folder = unpacked
    optional = ["_curses", "_hashlib", "_sqlite3", "_ssl", "readline", "_ctypes", "_tkinter", "zlib"]
    lacking = [name for name in optional if not list(python_in(folder).glob(f"lib/*/lib-dynload/{name}.*"))]
    for path in Path(importlib.util.find_spec("pygame").origin).parent.glob("*.so"):
        name = path.name.partition(".")[0]
        if not list(python_in(folder).glob(f"lib/*/site-packages/pygame/{name}.*")):
            lacking.append(f"pygame.{name}")
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules.update(dict.fromkeys({lacking}))")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{ROOT}")
    source = """
import importlib, pkgutil, re, lifesaver
from lifesaver.jit import compiler, filling
for module in pkgutil.walk_packages(lifesaver.__path__, "lifesaver."):
    if not re.search("windows|__main__", module.name):
        importlib.import_module(module.name)
assert compiler.object_code(filling.all_kernels()[0])
"""
    subprocess.run([sys.executable, "-c", source], check=True, timeout=120)
