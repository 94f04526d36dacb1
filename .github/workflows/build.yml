name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged # The tests of screensaver hosts make private mounts.
    timeout-minutes: 45
    env:
      LIFESAVER_REQUIRE_PACKAGES: "1"
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git python3-venv
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "*"
      - run: bash .ci/linux
      - run: bash .ci/wheel
      - run: .venv/bin/pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist/*.whl

  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            build: python packaging/windows/build.py
            package: dist/windows/Lifesaver-Setup.exe
          - os: macos-latest
            build: python packaging/macos/build.py --bundle-python arm64 --bundle-python x86_64
            package: dist/macos/*.zip
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - uses: mamba-org/setup-micromamba@v2
      - run: python run.py test -n 2
      - run: ${{ matrix.build }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ runner.os }}
          path: ${{ matrix.package }}
