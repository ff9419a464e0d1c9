"""Bring each folder's zh.po in line with its code, and list what still needs Chinese.

    python scripts/translations.py [FOLDER…] [--fill FILE]

FILE is a JSON object from English to Chinese, or `-` for standard input.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import click
from babel.messages.extract import extract_from_file

from schemas.messages import PACKAGES, ROOT, catalogue_paths, read_catalogue

_METHODS = {".py": "python", ".html": "jinja2.ext:babel_extract", ".js": "javascript"}
_KEYWORDS = {"Message": None, "_": None, "t": None, "plural": (1, 2)}
_HEADER = 'msgid ""\nmsgstr "Language: zh\\nContent-Type: text/plain; charset=utf-8\\n"\n'
# A feature's templates and scripts share the catalogue of its Python.
_ASSET_FOLDERS = ("templates", "static")

Forms = tuple[str, ...]


def catalogue_for(source: Path) -> Path:
    parts = source.relative_to(ROOT).parts[:-1]
    end = next((at for at, part in enumerate(parts) if part in _ASSET_FOLDERS), len(parts))
    return ROOT.joinpath(*parts[:end], "zh.po")


def messages_in(source: Path) -> Iterator[Forms]:
    options = {"parse_template_string": True, "silent": "false"}
    found = extract_from_file(_METHODS[source.suffix], source, _KEYWORDS, options=options)
    for _, text, _, _ in found:
        yield (text,) if isinstance(text, str) else tuple(text)


def wanted(folders: tuple[Path, ...] = ()) -> dict[Path, list[Forms]]:
    """For each catalogue, the English that its folder's code uses."""
    catalogues: dict[Path, list[Forms]] = {}
    for folder in folders or [ROOT / package for package in PACKAGES]:
        sources = [path for path in folder.rglob("*") if path.suffix in _METHODS]
        for source in sorted(sources):
            path = catalogue_for(source)
            if not folders or path.parent == folder:
                catalogues.setdefault(path, []).extend(messages_in(source))
    return {path: sorted(set(forms)) for path, forms in catalogues.items()}


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{(\w+)", text))


def _entry(forms: Forms, chinese: str) -> str:
    keys = ("msgid", "msgstr") if len(forms) == 1 else ("msgid", "msgid_plural", "msgstr[0]")
    return "".join(
        f"{key} {json.dumps(text, ensure_ascii=False)}\n"
        for key, text in zip(keys, (*forms, chinese), strict=True)
    )


@click.command(help=__doc__)
@click.argument(
    "folders", nargs=-1, type=click.Path(exists=True, resolve_path=True, path_type=Path)
)
@click.option("--fill", type=click.File(encoding="utf-8"))
def main(folders: tuple[Path, ...], fill: IO[str] | None) -> None:
    given = json.load(fill) if fill else {}
    known = {
        english: zh for path in catalogue_paths() for english, zh in read_catalogue(path).items()
    }
    missing = {}
    for path, entries in wanted(folders).items():
        others = [read_catalogue(other) for other in catalogue_paths() if other != path]
        lines = [_HEADER]
        for forms in entries:
            # Words that another folder also uses keep that folder's Chinese.
            offers = (texts.get(form) for texts in (*others, given, known) for form in forms)
            chinese = next(filter(None, offers), "")
            lines.append(_entry(forms, chinese))
            if not chinese:
                missing[forms[-1]] = ""
        if entries:
            path.write_text("\n".join(lines), encoding="utf-8")
        else:
            path.unlink(missing_ok=True)
    if missing:
        click.echo(json.dumps(missing, ensure_ascii=False, indent=0))
        sys.exit(1)


if __name__ == "__main__":
    main()
