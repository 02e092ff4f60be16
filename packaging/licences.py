"""Gathers the licence texts of everything in the app, from the packages' own metadata."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

_TEXTS = Path(__file__).with_name("texts")  # those that the wheels name but do not hold
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|sboms/", re.IGNORECASE)


def gather(binaries: Iterable[str], folder: Path) -> None:
    shutil.copytree(_TEXTS, folder, dirs_exist_ok=True)
    packages = _required("ngramstudio") | {"pyinstaller": distribution("pyinstaller")}
    index = [f"Python {sys.version.split()[0]}: PSF-2.0"]
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    for text in filter(Path.exists, (home / "LICENSE.txt" for home in homes)):
        _copy(text, folder / "python" / text.name)
    for name, package in sorted(packages.items()):
        index.append(f"{name} {package.version}: {_licence_name(package)}")
        for file in package.files or ():
            if _LICENCE_FILE.search(str(file)) and file.suffix not in {".py", ".pyc"}:
                inside = file.parts[2 if file.parts[1] == "licenses" else 1 :]
                _copy(Path(file.locate()), folder.joinpath(name, *inside))
    for name in sorted(_debian_packages(binaries)):
        index.append(f"{name}: see {name}/copyright")
        _copy(Path("/usr/share/doc", name, "copyright"), folder / name / "copyright")
    (folder / "INDEX.txt").write_text("\n".join(index) + "\n", encoding="utf-8")


def _required(name: str) -> dict[str, Distribution]:
    package = distribution(name)
    found = {package.name.lower(): package}
    for requirement in map(Requirement, package.requires or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            found |= _required(requirement.name)
    return found


def _licence_name(package: Distribution) -> str:
    fields = package.metadata
    classifiers = fields.get_all("Classifier", [])
    classified = [line.split(" :: ")[-1] for line in classifiers if line.startswith("License")]
    return fields.get("License-Expression") or ", ".join(classified) or fields["License"]


def _debian_packages(binaries: Iterable[str]) -> set[str]:
    """The packages that the system's libraries in the app came from."""
    libraries = [Path(path) for path in binaries if path.startswith(("/lib", "/usr/lib"))]
    if not libraries:
        return set()
    if not shutil.which("dpkg"):
        print("Add the licences of these system libraries:", *libraries, file=sys.stderr)
        return set()
    patterns = [f"*/{library.parent.name}/{library.name}" for library in libraries]
    owners = subprocess.check_output(["dpkg", "--search", *patterns], text=True)
    return {line.split(":")[0] for line in owners.splitlines()}


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
