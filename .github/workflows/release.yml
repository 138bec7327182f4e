# Builds the command and an abi3 wheel for each platform, and runs both before keeping them.
name: Release builds

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: The command, with its completions
        run: |
          cargo install --locked --path crates/cli --root dist --no-track
          test "$(dist/bin/hotstrat eval 'domineering(2,3)')" = '{2|-1/2}'
          for shell in bash zsh fish powershell; do dist/bin/hotstrat completions $shell > dist/hotstrat.$shell; done
          cp README.md LICENSE-* dist
          tar -czf hotstrat-${{ matrix.os }}.tar.gz -C dist .
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out wheels --target-dir target/wheel
          manylinux: auto
      - name: The wheel, outside the checkout
        run: |
          pip install wheels/*.whl
          cd "$RUNNER_TEMP"
          python -c "import hotstrat; assert str(hotstrat.Game('domineering(2,3)')) == '{2|-1/2}'"
      - uses: actions/upload-artifact@v4
        with:
          name: hotstrat-${{ matrix.os }}
          path: |
            hotstrat-*.tar.gz
            wheels/*.whl
