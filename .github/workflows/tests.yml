name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      OMP_NUM_THREADS: "1"
      PYTHONUTF8: "1"
      SRDEMO_DEVICE: cpu
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements*.txt
      - name: Keep the base model between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/huggingface/hub
          key: hub-${{ runner.os }}-${{ hashFiles('models/*/card.json') }}

      - name: Install nginx, LaTeX and torch's CPU build
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends nginx texlive-pictures texlive-latex-extra
          pip install --no-deps --index-url https://download.pytorch.org/whl/cpu "$(grep '^torch==' requirements.txt)"
      - name: Find Chrome on macOS
        if: runner.os == 'macOS'
        run: echo 'SRDEMO_CHROMIUM=/Applications/Google Chrome.app/Contents/MacOS/Google Chrome' >> "$GITHUB_ENV"
      - name: Find Chrome on Windows
        if: runner.os == 'Windows'
        run: echo 'SRDEMO_CHROMIUM=C:/Program Files/Google/Chrome/Application/chrome.exe' >> "$GITHUB_ENV"
      - run: pip install -r requirements-dev.txt

      # macOS runners list an MPS device that cannot allocate memory, so they keep to the CPU.
      - run: pytest --numprocesses 2 --dist loadfile ${{ runner.os == 'macOS' && '--ignore tests/gpu' || '' }}
      - name: Lint
        if: runner.os == 'Linux'
        run: ruff check . && ruff format --check . && mypy && lint-imports
