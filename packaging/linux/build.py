"""Build dist/linux/lifesaver_VERSION_ARCH.deb, for the Debian release and the processor of this machine.

Debian's numba and pygame are too old, so the package holds an environment of its own on Debian's Python.
"""

import argparse
import gzip
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
DIST = ROOT / "dist" / "linux"
DEBIANS_PYTHON = Path("/usr/bin/python3")
HOME = Path("/usr/lib/lifesaver")
COMMAND = [str(HOME / "bin/python"), "-I", "-m", "lifesaver"]
UNUSED = ("num*/**/tests", "llvmlite/tests", "pygame/tests", "pygame/examples", "pygame/docs", "*/direct_url.json")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def below(tree: Path, path: Path) -> Path:
    return tree / path.relative_to("/")


def put(path: Path, content: bytes | str, mode: int = 0o644) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    path.chmod(mode)


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def make_environment(tree: Path, python: str) -> Path:
    """Returns its site-packages."""
    home = below(tree, HOME)
    put(home / "pyvenv.cfg", f"home = {DEBIANS_PYTHON.parent}\ninclude-system-site-packages = false\n")
    interpreter = home / "bin/python"
    interpreter.parent.mkdir()
    interpreter.symlink_to(DEBIANS_PYTHON.with_name(f"python{python}"))
    pip = [sys.executable, "-m", "pip", "--python", str(interpreter), "--quiet", "--disable-pip-version-check"]
    options = ["--no-compile", "--no-warn-script-location", "--constraint", str(ROOT / "constraints.txt")]
    subprocess.run([*pip, "install", *options, str(ROOT)], check=True)
    for script in set(interpreter.parent.iterdir()) - {interpreter}:
        script.unlink()  # It names the folder that it was built in.
    shutil.copyfile(HERE / "debian/stock_list.py", home / "stock_list.py")
    return home / f"lib/python{python}/site-packages"


def trim_and_compile(tree: Path, site: Path) -> None:
    """Users cannot write bytecode there, and dpkg would not remove what root's runs wrote."""
    for pattern in UNUSED:
        for path in list(site.glob(pattern)):
            remove(path)
    options = ["-qf", "-j0", "--invalidation-mode", "unchecked-hash", "-s", str(tree), "-p", "/"]
    subprocess.run([str(DEBIANS_PYTHON), "-m", "compileall", *options, str(site)], check=True)


def put_host_files(tree: Path) -> None:
    from lifesaver.desktop.linux import host_files

    files = host_files.system_files(COMMAND, Path("/usr"))
    files[Path("/usr/bin/lifesaver")] = host_files.wrapper_script(COMMAND)
    for path, (content, is_executable) in files.items():
        put(below(tree, path), content, 0o755 if is_executable else 0o644)
    page = tree / "usr/share/man/man6/lifesaver.6"
    put(page.with_name("lifesaver.6.gz"), gzip.compress(page.read_bytes(), mtime=0))
    page.unlink()


def put_documents(tree: Path, site: Path) -> None:
    import copyright_file

    folder = tree / "usr/share/doc/lifesaver"
    put(folder / "copyright", copyright_file.text(site))
    for page in ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"):
        put(folder / page.relative_to(ROOT), page.read_bytes())


def put_control_files(tree: Path, facts: dict[str, str]) -> None:
    files = sorted(path for path in tree.rglob("*") if path.is_file() and not path.is_symlink())
    sums = [f"{hashlib.md5(path.read_bytes()).hexdigest()}  {path.relative_to(tree)}\n" for path in files]
    kibibytes = sum(path.stat().st_size // 1024 + 1 for path in files)
    control = Template((HERE / "debian/control").read_text("utf-8")).substitute(facts, size=kibibytes)
    put(tree / "DEBIAN/control", control)
    put(tree / "DEBIAN/md5sums", "".join(sums))
    for name, mode in ("triggers", 0o644), ("postinst", 0o755), ("prerm", 0o755):
        put(tree / "DEBIAN" / name, (HERE / "debian" / name).read_bytes(), mode)


def package_facts() -> dict[str, str]:
    from lifesaver import __version__

    minor = int(output_of(DEBIANS_PYTHON, "-c", "import sys; print(sys.version_info.minor)"))
    return {
        "version": __version__,
        "architecture": output_of("dpkg", "--print-architecture"),
        "python": f"3.{minor}",
        "next_python": f"3.{minor + 1}",
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not (shutil.which("dpkg-deb") and DEBIANS_PYTHON.exists()):
        sys.exit("Build the package on Debian or Ubuntu, with the package python3 installed.")
    sys.path.insert(1, str(HERE.parent / "common"))
    from environment import enter_environment

    enter_environment()
    os.umask(0o022)
    facts = package_facts()
    package = DIST / "lifesaver_{version}_{architecture}.deb".format_map(facts)
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        site = make_environment(tree, facts["python"])
        put_documents(tree, site)
        trim_and_compile(tree, site)
        put_host_files(tree)
        put_control_files(tree, facts)
        DIST.mkdir(parents=True, exist_ok=True)
        for older in DIST.glob("lifesaver_*.deb"):
            older.unlink()
        output_of("dpkg-deb", "--root-owner-group", "-Zzstd", "-z9", "--build", tree, package)
    print(f"{package}: {package.stat().st_size / 2**20:.0f} MiB")


if __name__ == "__main__":
    main()
