name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py lint

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-latest, python: "3.11" }
          - { system: windows-latest, python: "3.12" }
          - { system: macos-latest, python: "3.12" }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: pip install playwright && playwright install --with-deps chromium
      - run: python packaging/run.py test
      - run: python packaging/run.py wheel

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A bundle needs a glibc as new as the one that it was built with, so this is the oldest Ubuntu.
        system: [ubuntu-22.04, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python packaging/run.py bundle
      - name: Pack it, since an artifact keeps neither links nor the right to run
        run: tar -C dist -czf "dist/juggler-console-$RUNNER_OS-$RUNNER_ARCH.tar.gz" juggler-console
      - uses: actions/upload-artifact@v4
        with:
          name: juggler-console-${{ runner.os }}
          path: dist/*.tar.gz
          if-no-files-found: error

  installer:
    runs-on: windows-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: choco install nsis --yes --no-progress
      - run: python packaging/run.py installer
      - name: Install it, run it, and see that uninstalling leaves a league alone
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $folder = "$env:LOCALAPPDATA\Programs\Juggler Console"
          Start-Process -Wait -FilePath (Resolve-Path dist\*-setup.exe).Path -ArgumentList /S
          & "$folder\juggler.exe" --self-test
          & "$folder\juggler.exe" record --db "$folder\club.juggler" Ana Bo
          Start-Process -Wait -FilePath "$folder\Uninstall.exe" -ArgumentList /S
          if (Test-Path "$folder\juggler.exe") { throw "The program is still there." }
          if (-not (Test-Path "$folder\club.juggler")) { throw "The league is gone." }
      - uses: actions/upload-artifact@v4
        with:
          name: juggler-console-Windows
          path: dist/*-windows-*
          if-no-files-found: error
