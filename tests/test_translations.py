from collections import defaultdict

from schemas.messages import catalogue_paths, read_catalogue
from scripts.translations import placeholders, wanted


def test_every_message_has_its_chinese_and_no_catalogue_holds_more():
    for path, entries in wanted().items():
        known = read_catalogue(path) if path.exists() else {}
        used = {form for forms in entries for form in forms}
        assert used == set(known), f"{path}: run python scripts/translations.py"


def test_the_chinese_has_the_placeholders_of_the_english():
    for path, entries in wanted().items():
        for forms in entries:
            chinese = read_catalogue(path)[forms[-1]]
            assert placeholders(chinese) == placeholders(forms[-1]), forms


def test_one_english_has_one_chinese():
    found = defaultdict(set)
    for path in catalogue_paths():
        for english, chinese in read_catalogue(path).items():
            found[english].add(chinese)
    assert {english: texts for english, texts in found.items() if len(texts) > 1} == {}
