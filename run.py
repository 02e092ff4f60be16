"""Sets N-gram Studio up in `.venv` on first use, then runs it.

python run.py [ARGUMENTS]    open the window, or run a command
python run.py test           run the tests
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
HOME = ROOT / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What Qt needs from a Linux system: library, and its Debian package.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_libraries() -> None:
    missing = [library for library in LIBRARIES if not loads(library)]
    if not missing:
        return
    print("The window needs these system libraries:", *missing, file=sys.stderr)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if all(map(shutil.which, [*sudo, "apt-get"])):
        packages = " ".join(LIBRARIES[library] for library in missing).split()
        for command in ["update", "-qq"], ["install", "-y", "-qq", *packages]:
            subprocess.run([*sudo, "apt-get", *command], stdout=sys.stderr, check=False)


def install(extra: str) -> None:
    """Install once, and again when the requirements have changed or their Python has gone."""
    constraints = ROOT / "constraints.txt"
    wanted = (ROOT / "pyproject.toml").read_bytes() + constraints.read_bytes() + bytes(ROOT)
    stamp = HOME / f"installed{extra}-{hashlib.sha256(wanted).hexdigest()[:12]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {HOME} …", file=sys.stderr)
    if sys.platform == "linux":
        install_system_libraries()
    if not (PYTHON.exists() and PYTHON.with_stem("pip").exists()):
        venv.create(HOME, clear=True, with_pip=True, symlinks=os.name != "nt")
    # Compiling Qt or LLVM would fail slowly, where a missing wheel fails at once.
    pip = [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check"]
    pip += ["--only-binary", ":all:", "-e", f".{extra}"]
    if subprocess.call([*pip, "-c", constraints.name], cwd=ROOT, stdout=sys.stderr):
        print("The tested versions did not install here. Trying the newest …", file=sys.stderr)
        if subprocess.call(pip, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed. See above, and docs/installing.md for platforms.")
    # pip compiles what it copies, but not an editable package.
    subprocess.call([PYTHON, "-m", "compileall", "-q", "ngramstudio"], cwd=ROOT, stdout=sys.stderr)
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first that an old Python meets)
        sys.exit("N-gram Studio needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        os.environ["PYTHONUTF8"] = "1"  # the tests' files are UTF-8 on every system
        whole = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        command = [str(PYTHON), "-m", "pytest", *(arguments[1:] or whole)]
    else:
        install("")
        # -P: a random.py among the user's files must not hide Python's own.
        command = [str(PYTHON), "-P", "-m", "ngramstudio", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the program answers Ctrl-C itself
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
