# Builds the wheels, the Typst package and the site. From the main branch, it publishes the site.
name: bindings

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  modules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: sudo apt-get install -y pigz && npm install --global binaryen@121
      - run: src/bindings/build site typst
      - uses: actions/upload-artifact@v4
        with:
          name: typst
          path: target/dist/typst
      # Every wheel holds this, for `render -o game.html`.
      - uses: actions/upload-artifact@v4
        with:
          name: game
          path: target/dist/site/blank.html
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/dist/site

  wheels:
    needs: modules
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      # The examples are built in, and must have the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - uses: actions/download-artifact@v5
        with:
          name: game
          path: target/game
      - uses: PyO3/maturin-action@v1
        env:
          TAQUIN_GAME: target/game/blank.html
        with:
          args: --release --locked --out target/dist
          rust-toolchain: stable
          manylinux: auto
          docker-options: -e TAQUIN_GAME
      - name: Try the wheel
        shell: bash
        working-directory: target/dist
        run: |
          python -m pip install --no-index ./*.whl
          python -c "import taquin; assert taquin.example('hordern/c27d').solve().length == 81"
          taquin render hordern/c27d -o game.html
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: target/dist/*.whl

  site:
    needs: modules
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
