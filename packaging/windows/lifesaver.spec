# PyInstaller's recipe, which build.py runs in Windows Python: three programs that share one folder.

import struct
import sys
from fnmatch import fnmatch
from pathlib import Path

from PIL import Image
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.win32 import versioninfo

sys.dont_write_bytecode = True
sys.path[:0] = [SPECPATH, str(Path(SPECPATH).parent.parent)]

from layout import COPYRIGHT, HERE, ICON, ROOT, VERSION, VERSION_NUMBERS, WORK
from lifesaver.paint.stills.emblem import emblem

UNUSED_MODULES = [
    *("ssl", "_ssl", "_hashlib", "sqlite3", "_wmi", "setuptools", "pkg_resources", "packaging"),
    *("numba.tests", "numba.np.ufunc.tbbpool"),
    *("pygame.sndarray", "pygame.imageext", "pygame.pypm"),
]
UNUSED_FILES = [
    *("ucrtbase.dll", "api-ms-win-*"),  # Part of Windows 10.
    *("libogg*", "libopus*", "libwavpack*", "libxmp*", "portmidi.dll"),  # The mixer needs no codec for a beep.
    *("sdl2_image.dll", "libjpeg*", "libtiff*", "libwebp*", "libpng*"),  # Pillow has its own.
]
RT_STRING, US_ENGLISH, UTF16 = 6, 0x409, 1200


def own_modules() -> list[str]:
    """Commands and platforms are imported by name, where PyInstaller cannot follow."""
    paths = [path.relative_to(ROOT).with_suffix("") for path in (ROOT / "lifesaver").rglob("*.py")]
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.stem != "__main__"]


def own_data() -> list[tuple[str, str]]:
    """Whatever lies among the modules, such as shaders."""
    files = [path for path in (ROOT / "lifesaver").rglob("*") if path.is_file() and path.suffix not in (".py", ".pyc")]
    return [(str(path), str(path.parent.relative_to(ROOT))) for path in files]


def is_used(entry: tuple[str, str, str]) -> bool:
    path = Path(entry[0].lower())
    is_tcl_time_zone = "tzdata" in path.parts
    # pygame's hook adds a second copy of SDL at the top, which ctypes would load in place of the one that pygame uses.
    is_second_copy = len(path.parts) == 1 and Path(entry[1]).parent.name == "pygame"
    return not (is_tcl_time_zone or is_second_copy or any(fnmatch(path.name, pattern) for pattern in UNUSED_FILES))


def draw_icon() -> None:
    largest, *others = images = [Image.fromarray(emblem(size)) for size in (256, 64, 48, 32, 24, 16)]
    largest.save(ICON, sizes=[image.size for image in images], append_images=others)


def name_resource() -> str:
    """String 1, which Screen Saver Settings shows. Strings come in blocks of 16, each after its length."""
    strings = ["", "Lifesaver", *[""] * 14]
    path = WORK / "strings.bin"
    path.write_bytes(b"".join(struct.pack("<H", len(text)) + text.encode("utf-16-le") for text in strings))
    return f"{path},{RT_STRING},1,{US_ENGLISH}"


def version_resource(file_name: str) -> versioninfo.VSVersionInfo:
    facts = {
        "FileDescription": "Lifesaver",
        "FileVersion": VERSION,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": file_name,
        "ProductName": "Lifesaver",
        "ProductVersion": VERSION,
    }
    strings = [versioninfo.StringStruct(*fact) for fact in facts.items()]
    return versioninfo.VSVersionInfo(
        versioninfo.FixedFileInfo(VERSION_NUMBERS, VERSION_NUMBERS),
        [
            versioninfo.StringFileInfo([versioninfo.StringTable(f"{US_ENGLISH:04X}{UTF16:04X}", strings)]),
            versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [US_ENGLISH, UTF16])]),
        ],
    )


def program(name: str, file_name: str, *, console: bool) -> EXE:
    return EXE(
        archive,
        analysis.scripts,
        [] if console else [("X windowless", None, "OPTION")],
        name=name,
        exclude_binaries=True,
        console=console,
        disable_windowed_traceback=True,
        icon=str(ICON),
        version=version_resource(file_name),
        manifest=(HERE / "lifesaver.manifest").read_text("utf-8"),
        resources=[name_resource()],
    )


draw_icon()
# The kernels are found in these sources, and their cache is keyed on some.
sources = {"lifesaver": "pyz+py", "numba._version": "pyz+py", "llvmlite._version": "pyz+py"}
analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "config"), "lifesaver/config"), *own_data()],
    hiddenimports=[*own_modules(), "pygame.mixer_music"],  # The mixer imports that one from C.
    excludes=UNUSED_MODULES,
    module_collection_mode=sources,
)
archive = PYZ(analysis.pure)
COLLECT(
    program("saver", "Lifesaver.scr", console=False),
    program("lifesaverw", "lifesaverw.exe", console=False),
    program("lifesaver", "lifesaver.exe", console=True),
    list(filter(is_used, analysis.binaries)),
    list(filter(is_used, analysis.datas)),
    name="Lifesaver",
)
