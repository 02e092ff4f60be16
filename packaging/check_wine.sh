#!/usr/bin/env bash
# Runs this checkout's tests with the Windows interpreter and the Windows wheels, under Wine.
# Needs micromamba, pip, and Debian's wine, wine64, binutils-mingw-w64-x86-64 and fonts-dejavu-core.
# Usage: packaging/check_wine.sh FOLDER [PYTEST_ARGUMENTS ...]
# FOLDER keeps Wine's prefix and the Windows Python for the next run.
set -euo pipefail
folder=$(realpath -m "${1:?Usage: check_wine.sh FOLDER [PYTEST_ARGUMENTS ...]}")
shift
cd "$(dirname "$0")/.."
python=$folder/python
packages=$python/Lib/site-packages

export WINEPREFIX=$folder/prefix WINEDEBUG=-all LC_ALL=C.UTF-8
# Wine's C runtime lacks functions that NumPy calls, and its debugger and installers wait for a click.
export WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d;mscoree=d;mshtml=d"
unset DISPLAY PYTHONPATH

# Python cannot start on the handles that Wine makes of a terminal or a file.
windows_python() { : | wine "$python/python.exe" "$@" 2>&1 | cat; }

install_python() {
  wine winecfg -v win10
  micromamba create --yes --quiet --prefix "$python" --platform win-64 --channel conda-forge python=3.11
}

install_packages() {
  # pip reads environment markers as Linux would, so it misses what only Windows needs.
  python3 -c "
import tomllib
project = tomllib.load(open('pyproject.toml', 'rb'))['project']
print(*project['dependencies'], *project['optional-dependencies']['test'], sep='\n')
" >"$folder/requirements.txt"
  python3 -m pip install --quiet --disable-pip-version-check --no-compile --upgrade --target "$packages" \
    --platform win_amd64 --python-version 3.11 --only-binary :all: \
    -c constraints.txt -r "$folder/requirements.txt" colorama tzdata pip setuptools
}

# Makes the library $1, whose exports are the lines "name = library.name" on standard input.
forward() {
  { echo EXPORTS; cat; } >"$folder/exports.def"
  x86_64-w64-mingw32-ld --shared -e 0 -o "$WINEPREFIX/drive_c/windows/system32/$1" "$folder/exports.def"
}

add_what_wine_lacks() {
  # Rust's standard library asks this one for random bytes.
  forward bcryptprimitives.dll <<<"ProcessPrng = advapi32.SystemFunction036"

  # Qt uses the ICU in Windows. icu4py's will do, but each of its names ends in its version.
  local system=$WINEPREFIX/drive_c/windows/system32 icu=("$packages"/icu4py.libs/icuuc*.dll) version
  version=$(basename "${icu[0]}" | grep -oP '^icuuc\K\d+')
  cp "$packages"/icu4py.libs/*.dll "$system"
  cp "${icu[0]}" "$system/icuuc$version.dll"
  x86_64-w64-mingw32-objdump -p "$packages/PySide6/Qt6Core.dll" | grep -oiP '\bucnv_\w+' | sort -u |
    sed "s/.*/& = icuuc$version.&_$version/" | forward icuuc.dll
}

mkdir -p "$folder"
[ -e "$python/python.exe" ] || install_python
stamp=$folder/installed-$(cat pyproject.toml constraints.txt | cksum | cut -d' ' -f1)
if [ ! -e "$stamp" ]; then
  install_packages
  add_what_wine_lacks
  touch "$stamp"
fi
if [ "$(readlink "$folder/checkout")" != "$PWD" ]; then
  windows_python -m pip install --quiet --no-index --no-deps --no-build-isolation --editable . \
    >"$folder/install.log" || { cat "$folder/install.log"; exit 1; }
  ln -sfn "$PWD" "$folder/checkout"
fi

cp /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold}.ttf "$WINEPREFIX/drive_c/windows/Fonts"
# Dask waits for the coarse ticks of Windows's clock, and Wine's clock has none.
cluster=tests/adaptation/test_clusters.py::test_the_recipes_run_on_a_local_cluster
PYTHONUTF8=1 windows_python -m pytest --deselect "$cluster" "$@"
