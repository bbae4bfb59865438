#!/usr/bin/env python3
"""Fill corpus/ with first inputs and dictionaries, made from the cases, the examples and the docs."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORPUS = Path(__file__).resolve().parent / "corpus"
COMMAND = re.compile(
    r"\b(rpn|tictactoe|circle|columns|reflow|partitions|mhing) ([^\n)]*)"
)
EDGES = [
    *[
        "0",
        "-1",
        "64",
        "65",
        "255",
        "65536",
        "4294967296",
        "9223372036854775807",
        "-9223372036854775808",
    ],
    *[
        "18446744073709551615",
        "1e9999999",
        "1e-400",
        "1e19",
        "0.1",
        "1/3",
        "9999-12-31",
    ],
    *[
        "\r\n",
        "\r",
        "\t",
        "\f",
        "\x1b",
        "\x9b",
        "\xa0",
        "\ufeff",
        "\u202e",
        "\u0301",
        "\u00ad",
    ],
    *["漢", "İ", "ß", "−", "≤", "“", "😀", '"""\n', '\n"""', "@file\n", "@file.csv\n"],
]


def scripts() -> Iterator[str]:
    for path in ROOT.glob("tests/cases/*.txt"):
        for case in path.read_text().splitlines():
            yield case.rsplit(" => ", 1)[0].replace(" ⏎ ", "\n")
    for pattern in ("examples/*.*", "benches/races/programs/*.rpn"):
        yield from (path.read_text() for path in ROOT.glob(pattern))
    for path in ROOT.glob("docs/*.md"):
        for block in re.findall(r"```reckon\n(.*?)```", path.read_text(), re.DOTALL):
            yield "\n".join(re.findall(r"^[>.] (.*)", block, re.MULTILINE))


def with_file(arguments: str) -> str:
    """A solver target's input: the arguments, then the text of the file that they name."""
    name = re.search(r"@\S*?([\w.-]+)(?:\s|$)", arguments)
    files = list(ROOT.glob(f"examples/data/{name[1]}")) if name else []
    return arguments + "\n" + (files[0].read_text(errors="replace") if files else "")


def small_loop(script: str) -> str:
    """A script that ends soon and is compiled: its large counts are cut, and a lone line is repeated."""
    script = re.sub(r"\b\d{2,}(?= (times|for|range|repeat|->))", "12", script)
    return script if "\n" in script else f"3 times {{ [{script}] print }}"


def main() -> None:
    seeds: defaultdict[str, list[str]] = defaultdict(list)
    for script in scripts():
        seeds["source"].append(script)
        seeds["native"].append(small_loop(script))
        seeds["data"] += re.findall(r'["`]([^"`]+)["`]', script)
        seeds["edits"].append(script + "§0205x §0319\n")
        for command, arguments in COMMAND.findall(script):
            target = "pages" if command in ("columns", "reflow") else command
            seeds[target] += [with_file(arguments), f"@file\n{arguments}"]
    seeds["pages"] += [
        "@file\n" + page.read_text()[:3000]
        for page in ROOT.glob("tests/reflow/pages/*.txt")
    ]
    for pattern in ("*.csv", "*.dmn"):
        seeds["tables"] += [path.read_text() for path in ROOT.glob(f"examples/data/{pattern}")]
    seeds["data"] += [path.read_text(errors="replace")[:600] for path in ROOT.glob("examples/data/*.csv")]
    seeds["data"] += (ROOT / "examples/data/orders.jsonl").read_text().splitlines()
    (CORPUS / "tables").mkdir(parents=True, exist_ok=True)
    for book in ROOT.glob("tests/partitions/books/*"):
        (CORPUS / "tables" / book.name).write_bytes(book.read_bytes())
    for target, inputs in seeds.items():
        (CORPUS / target).mkdir(parents=True, exist_ok=True)
        for text in inputs:
            (CORPUS / target / hashlib.sha1(text.encode()).hexdigest()).write_text(text)
        words = Counter(
            word
            for text in inputs
            for word in set(text.split())
            if len(word.encode()) < 16
        )
        entries = EDGES + [f" {word} " for word, _ in words.most_common(500)]
        lines = (
            '"' + "".join(f"\\x{byte:02x}" for byte in entry.encode()) + '"\n'
            for entry in entries
        )
        (CORPUS / f"{target}.dict").write_text("".join(lines))


if __name__ == "__main__":
    main()
