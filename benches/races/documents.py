"""Reading a PDF, against pdftotext."""

import random
import string
import textwrap
import zlib
from pathlib import Path

from common import FOLDER, Race, Races

PAGES = 1000
ROWS = 60


def page_content(lines: list[str], number: int) -> bytes:
    """Two columns and a page number. Each word is kerned, as a typesetting program would."""
    parts = [f"BT /F 9 Tf 300 30 Td ({number}) Tj ET"]
    for at, line in enumerate(lines):
        x = 60 + 256 * (at // ROWS) + (12 if line.startswith(" ") else 0)
        words = " -300 ".join(f"({word[:2]}) 10 ({word[2:]})" for word in line.split())
        parts.append(f"BT /F 9 Tf {x} {740 - 11 * (at % ROWS)} Td [{words}] TJ ET")
    return zlib.compress("\n".join(parts).encode("cp1252"))


def document(contents: list[bytes]) -> bytes:
    kids = b" ".join(b"%d 0 R" % (4 + 2 * at) for at in range(len(contents)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>>>" % (len(contents), kids),
        b"<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>",
    ]
    for content in contents:
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(content), content))
    file, table = bytearray(b"%PDF-1.4\n"), bytearray()
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(file)
        file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    end = b"xref\n0 %d\n0000000000 65535 f \n%strailer<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n"
    return bytes(file) + end % (size, bytes(table), size, len(file))


def letter_counts(text: bytes) -> list[int]:
    """pdftotext keeps the line breaks and the page numbers, so only the letters can agree."""
    return [text.count(letter) for letter in string.ascii_letters.encode()]


def reflow(rng: random.Random, work: Path) -> Race:
    prose = (FOLDER.parents[1] / "tests/reflow/pages/tide-mill.expected").read_text().splitlines()
    paragraphs = [text.split() for text in prose if text.endswith(".")]
    lines: list[str] = []
    while len(lines) < 2 * ROWS * PAGES:
        # A line that came back at the top of nearby pages would be a running head.
        first, *words, last = rng.choice(paragraphs)
        lines += textwrap.wrap(" ".join([first, *rng.sample(words, len(words)), last]), 60, initial_indent="   ")
    path = work / "pages.pdf"
    path.write_bytes(document([page_content(lines[2 * ROWS * at:2 * ROWS * (at + 1)], at + 1) for at in range(PAGES)]))
    return Race(["-e", f"reflow @{path}"], ["pdftotext", str(path), "-"], essence=letter_counts)


RACES: Races = {"reflow": reflow}
