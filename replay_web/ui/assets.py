"""Scripts and styles under an address that changes with them, so browsers keep them for good."""

import hashlib
import json
from functools import cache
from pathlib import Path

from replay_web.platform.features import PACKAGE_FOLDER, features
from schemas.cards import PINYIN
from schemas.messages import Language, catalogue_paths, read_catalogue
from tutorials import glossary


@cache
def asset_files() -> dict[str, Path]:
    """Every static file by its path in the package. Addresses mirror that, so imports resolve."""
    folders = (feature.folder / "static" for feature in features())
    files = (path for folder in folders for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(PACKAGE_FOLDER).as_posix(): path for path in files}


@cache
def assets_version() -> str:
    digest = hashlib.sha256()
    for path in (*asset_files().values(), *catalogue_paths(), Path(glossary.__file__)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


@cache
def asset(path: str) -> str:
    """The address of `FEATURE/NAME`, a file in that feature's static folder."""
    owner, name = path.split("/", 1)
    (folder,) = (feature.folder for feature in features() if feature.name == owner)
    file = (folder / "static" / name).relative_to(PACKAGE_FOLDER).as_posix()
    if file not in asset_files():
        raise LookupError(f"There is no asset {path}.")
    return f"/assets/{assets_version()}/{file}"


@cache
def words_script(lang: Language) -> str:
    """What scripts need of a language: their own messages, the glossary and the cards' pinyin."""
    scripts = "".join(
        path.read_text(encoding="utf-8") for path in asset_files().values() if path.suffix == ".js"
    ).replace("\\", "")
    messages = {
        english: chinese
        for path in (catalogue_paths() if lang == "zh" else ())
        if path.is_relative_to(PACKAGE_FOLDER)
        for english, chinese in read_catalogue(path).items()
        if english in scripts
    }
    words = {
        "messages": messages,
        "terms": {
            term.word: [term.pinyin, term.meaning.render(lang)] for term in glossary.GLOSSARY
        },
        "notTerms": glossary.ORDINARY_WORDS,
        "pinyin": PINYIN,
    }
    return f"globalThis.huapaiWords = {json.dumps(words, ensure_ascii=False)};\n"
