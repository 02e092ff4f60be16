name: Tests and apps

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  platform:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        id: install
        run: python run.py test --version
      - name: Test
        run: python run.py test
      - name: Build the app
        id: build
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          python packaging/build.py
          dist/ngramstudio/ngramstudio predict "the ferry came" --train docs/examples/train.txt
          if [ "$RUNNER_OS" = Linux ]; then export QT_QPA_PLATFORM=offscreen; fi
          dist/ngramstudio/ngramstudio --screenshot window.png
          # An artifact would lose the files' permissions and links.
          tar -czf app.tar.gz -C dist .
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: ngramstudio-${{ matrix.system }}
          path: |
            app.tar.gz
            window.png
