"""Puts the static site together from the page of `taquin play` and the built modules."""

import argparse
import base64
import json
import re
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
# The two folders are served as one.
PAGE = {
    path.name: path.read_text(encoding="utf-8")
    for folder in (ROOT / "src/play/page", HERE / "page")
    for path in sorted(folder.iterdir())
}
STYLE = '<link rel="stylesheet" href="style.css">'
SCRIPT = '<script type="module" src="main.js"></script>'
# Each policy holds a page to its promise that it sends nothing anywhere.
SITE_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "connect-src 'self'; img-src 'self' data:"
)
GAME_POLICY = (
    "default-src 'none'; script-src data: 'unsafe-inline' 'wasm-unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src data:"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder to fill, which has the packed modules")
    site: Path = parser.parse_args().site
    files = {
        name: PAGE[name] for name in [*scripts("site.js"), "style.css", "site.css", "icon.svg"]
    }
    files["index.html"] = index()
    files["blank.html"] = blank((site / "game.wasm.gz").read_bytes())
    files["licenses.txt"] = licenses()
    for name, text in files.items():
        (site / name).write_bytes(text.encode())


def index() -> str:
    """The site's page. It asks for all that the first board needs at once."""
    head = [
        '<link rel="stylesheet" href="site.css">',
        '<link rel="preload" href="board.wasm.gz" as="fetch" crossorigin>',
        *(f'<link rel="modulepreload" href="{n}">' for n in scripts("site.js") if n != "worker.js"),
        '<script type="module" src="site.js"></script>',
    ]
    return replaced(page("site", SITE_POLICY), SCRIPT, "\n  ".join(head))


def blank(module: bytes) -> str:
    """A game with all in it but its puzzles. `src/play/bundle.rs` fills it."""
    # A script that is a data URL has no folder, so it finds the others through an import map.
    imports = {
        f"page/{name}": data_url("text/javascript", PAGE[name].replace('"./', '"page/'))
        for name in scripts("single.js")
    }
    tail = [
        '<script id="bundle" type="application/json">"no puzzles yet"</script>',
        f'<script id="module" type="text/plain">{base64.b64encode(module).decode()}</script>',
        f'<script type="importmap">{json.dumps({"imports": imports})}</script>',
        '<script type="module">import "page/single.js";</script>',
        f'<script id="licenses" type="text/plain">\n{licenses()}</script>',
        "</body>",
    ]
    html = replaced(page("game", GAME_POLICY), SCRIPT, "")
    html = replaced(html, STYLE, f"<style>\n{PAGE['style.css']}</style>")
    html = replaced(html, '"icon.svg"', f'"{data_url("image/svg+xml", PAGE["icon.svg"])}"')
    return replaced(html, "</body>", "\n".join(tail))


def page(home: str, policy: str) -> str:
    html = replaced(PAGE["index.html"], 'data-home="play"', f'data-home="{home}"')
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    return replaced(html, "<title>", f"{meta}\n  <title>")


def scripts(entry: str) -> list[str]:
    """A script, and all that it leads to."""
    found = [entry]
    for name in found:
        named = re.findall(r'"\./([\w-]+\.js)"', PAGE[name])
        found.extend(other for other in dict.fromkeys(named) if other not in found)
    return found


def licenses() -> str:
    paths = [ROOT / "LICENSE-MIT", *sorted((ROOT / "docs/licenses").iterdir())]
    return "\n\n".join(path.read_text(encoding="utf-8") for path in paths)


def data_url(content_type: str, text: str) -> str:
    return f"data:{content_type};base64,{base64.b64encode(text.encode()).decode()}"


def replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise SystemExit(f"index.html no longer has {old}")
    return text.replace(old, new)


if __name__ == "__main__":
    main()
