#!/usr/bin/env bash
# Runs the manual's commands and every workspace in a built Linux app, which must keep what it compiles.
# Usage: packaging/check_app.sh APP_FOLDER [TEXT [SCREENSHOT_FOLDER]]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
app=$(realpath "${1:?Usage: check_app.sh APP_FOLDER [TEXT [SCREENSHOT_FOLDER]]}")/ngramstudio
text=$(realpath "${2:-$root/docs/examples/train.txt}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pictures=$(realpath "${3:-$work}")
export NGRAMSTUDIO_HOME="$work/home"

status=0
try() { if "$@" >/dev/null; then echo "works: ${*#"$app"}"; else echo "FAILS: $*"; status=1; fi; }

# shellcheck disable=SC2329  # the examples call it
ngramstudio() { try "$app" "$@" </dev/null; }
for page in "$root"/docs/*.md; do
  cd "$work" && rm -rf examples && cp -r "$root/docs/examples" . && cd examples
  while IFS= read -r example; do
    eval "$example"
  done < <(sed -e ':a' -e '/\\$/{N;s/\\\n//;ba}' "$page" | sed -n 's/^\$ ngramstudio /ngramstudio /p')
done

try "$app" estimators

workspaces=$(sed -sn '/^WORKSPACE = /{n;s/[ ",]//gp}' "${app%/*}"/_internal/ngramstudio/ui/workspaces/*.py)
for name in ${workspaces:?}; do
  try env QT_QPA_PLATFORM=xcb xvfb-run -a -s "-screen 0 1920x1080x24" \
    "$app" "$text" --workspace "$name" --context "of the" --screenshot "$pictures/$name.png"
done

cd "$root/docs"
"$app" predict the --train examples/train.txt >/dev/null
log=$(NUMBA_DEBUG_CACHE=1 "$app" predict the --train examples/train.txt)
if ! grep -q "data loaded" <<<"$log" || grep -q "data saved" <<<"$log"; then
  echo "FAILS: a second start compiles again"
  status=1
fi
exit $status
