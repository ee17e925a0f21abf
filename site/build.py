"""Builds dist/site: Dantian as static files. It needs npm.

Pyodide's version is in package.json, and the libraries' are in constraints.txt.
"""

import json
import re
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dantian.core.registry import game_names, load_game
from dantian.pages.rendering import game_file, game_files

HERE = Path(__file__).parent
ROOT = HERE.parent
WORK, SITE = ROOT / "dist" / "site-work", ROOT / "dist" / "site"

LIBRARIES = """alembic annotated-doc annotated-types anyio chardet et-xmlfile fastapi idna imagesize
    jinja2 mako markdown-it-py mdurl openpyxl opentelemetry-api platformdirs pydantic pydantic-core
    sqlalchemy starlette typing-extensions typing-inspection""".split()  # noqa: SIM905
FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
PYODIDE = "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"
NEEDLESS = re.compile(
    r"""^bin/ | /testing/ | \.(pyi|pyx|pxd|c|so)$ | \.dist-info/(RECORD|direct_url.json|sboms/)
    | ^pydantic/v1/ | ^alembic/templates/ | ^sqlalchemy/(orm|dialects/(mssql|mysql|oracle))/
    | ^dantian/(cli|discord|notify|pages/static)/
    | ^(unittest|_pyrepl)/ | ^(pdb|pydoc|doctest)\.py""",
    re.VERBOSE,
)


def run(*command):
    subprocess.run(list(map(str, command)), check=True)


def install(*what):
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"
    run(*pip, "-c", ROOT / "constraints.txt", "--target", WORK / "python", *what)


def fetch():
    """Again only when a pinned version has changed."""
    pins = b"".join(p.read_bytes() for p in (HERE / "package.json", ROOT / "constraints.txt"))
    stamp = WORK / sha256(pins + " ".join(LIBRARIES).encode()).hexdigest()
    if not stamp.exists():
        shutil.rmtree(WORK, ignore_errors=True)
        WORK.mkdir(parents=True)
        shutil.copy(HERE / "package.json", WORK)
        run(shutil.which("npm"), "install", "--silent", "--prefix", WORK)
        install(*FOR_PYODIDE, "--only-binary", ":all:", *LIBRARIES)
        install("markupsafe")  # it has no such wheel, and runs without its compiled part
        stamp.touch()
    install("--upgrade", ROOT)


def copy_pages():
    """The pages' own files lie where the server has them, so the engine need not serve them."""
    shutil.copytree(HERE / "public", SITE)
    shutil.copytree(ROOT / "src/dantian/pages/static", SITE / "app/static")
    for game in map(load_game, game_names()):
        folder = SITE / "app/static/games" / game.name
        folder.mkdir(parents=True)
        for name in (name for name in game_files(game) if not name.endswith(".html")):
            (folder / name).write_text(game_file(game, name), encoding="utf-8")


def copy_pyodide():
    pyodide = WORK / "node_modules/pyodide"
    (SITE / "pyodide").mkdir()
    for name in PYODIDE:
        shutil.copy(pyodide / name, SITE / "pyodide")
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    (SITE / "pyodide/pyodide-lock.json").write_text(json.dumps(lock))


def pack(target, files):
    """As source, which is far smaller than bytecode. A device compiles it only once."""
    with ZipFile(SITE / target, "w") as archive:
        for name, data in files:
            if not NEEDLESS.search(name):
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


def pack_python():
    with ZipFile(WORK / "node_modules/pyodide/python_stdlib.zip") as standard:
        pack("pyodide/python_stdlib.zip", ((n, standard.read(n)) for n in standard.namelist()))
    folder = WORK / "python"
    shutil.copy(next(folder.glob("pydantic_core/*.so")), SITE / "pydantic_core.wasm")
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    files = ((f"{n}/", b"") if p.is_dir() else (n, p.read_bytes()) for n, p in paths.items())
    pack("python.zip", files)


def list_files():
    """The service worker holds every file's digest, so any change makes it a new version."""
    worker = SITE / "service-worker.js"
    paths = (path for path in sorted(SITE.rglob("*")) if path.is_file())
    contents = {path.relative_to(SITE).as_posix(): path.read_bytes() for path in paths}
    files = {name: [len(data), sha256(data).hexdigest()] for name, data in contents.items()}
    version = sha256(json.dumps(files).encode()).hexdigest()[:12]
    del files[worker.name]
    built = f"const BUILD = {json.dumps({'version': version, 'files': files})};\n"
    worker.write_text(built + worker.read_text(encoding="utf-8"), encoding="utf-8")


if __name__ == "__main__":
    if not shutil.which("npm"):
        sys.exit("The site takes Pyodide from npm. Install Node.js, which brings it.")
    fetch()
    shutil.rmtree(SITE, ignore_errors=True)
    copy_pages()
    copy_pyodide()
    pack_python()
    list_files()
    print(f"The site is in {SITE}")
