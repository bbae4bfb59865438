#!/usr/bin/env python3
"""Types into a real REPL, and prints its screen as the picture in the README.

usage: docs/screenshot.py target/release/reckon > docs/repl.svg
It needs tmux, and `pip install rich`.
"""

import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

COLUMNS = 72
ENTERED = ["1/3 1/4 +", "2 sqrt 1e40 + 1e40 -", '60mph "km/h" to']
PREVIEWED = "90min *"

# Rich's own template fetches a font.
TEMPLATE = """\
<svg width="600" viewBox="0 0 {width} {height}" xml:space="preserve" xmlns="http://www.w3.org/2000/svg">
<style>text {{ font: {char_height}px Menlo, Consolas, "DejaVu Sans Mono", monospace }}
{styles}</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}{matrix}</g>
</svg>
"""


def capture(reckon: Path, home: str) -> str:
    """The screen, with its colour codes, after the typing."""

    def tmux(*arguments: str) -> str:
        server = ["tmux", "-u", "-f", "/dev/null", "-S", f"{home}/socket"]
        return subprocess.check_output([*server, *arguments], encoding="utf-8")

    def press(*keys: str) -> None:
        tmux("send-keys", *keys)
        time.sleep(1)

    tmux("new-session", "-d", "-x", str(COLUMNS), "-y", "40", "-e", f"XDG_STATE_HOME={home}",
         str(reckon), "--no-init", "--color", "always")
    try:
        time.sleep(1)
        for line in ENTERED:
            press("-l", line + "\r")
        press("-l", PREVIEWED)
        return tmux("capture-pane", "-p", "-e").rstrip()
    finally:
        tmux("kill-server")


def draw(screen: str) -> str:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi(screen))
    svg: str = console.export_svg(title="reckon", theme=MONOKAI, code_format=TEMPLATE, unique_id="repl")
    return svg


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(draw(capture(Path(sys.argv[1]).resolve(), scratch)), end="")
