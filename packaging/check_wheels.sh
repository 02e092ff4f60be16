#!/usr/bin/env bash
# Checks that the dependencies have wheels for Windows and macOS, and lists those wheels.
# Usage: packaging/check_wheels.sh [PYTHON_VERSION ...]
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# pip would read the markers as the Python that runs it does.
requirements() {
  python3 -c "
import tomllib
from pip._vendor.packaging.requirements import Requirement
for wanted in map(Requirement, tomllib.load(open('pyproject.toml', 'rb'))['project']['dependencies']):
    if not wanted.marker or wanted.marker.evaluate({'python_version': '$1'}):
        print(wanted.name, wanted.specifier)"
}

status=0
[ $# -gt 0 ] || set -- 3.11 3.12 3.13 3.14
for version in "$@"; do
  requirements "$version" >"$work/requirements.txt"
  for platform in win_amd64 macosx_15_0_arm64 macosx_15_0_x86_64; do
    download=(python3 -m pip download --quiet --disable-pip-version-check --only-binary :all:
      --platform "$platform" --python-version "$version" --dest "$work/wheels" -r "$work/requirements.txt")
    if "${download[@]}" -c constraints.txt 2>/dev/null; then
      echo "Python $version on $platform: complete"
    elif "${download[@]}"; then
      echo "Python $version on $platform: complete, but not in the pinned versions"
    else
      echo "Python $version on $platform: INCOMPLETE"
      [[ $platform = macosx*x86_64 ]] || status=1  # numba has stopped building for Intel Macs
    fi
  done
done
ls "$work/wheels"
exit $status
