"""What each user stores, added up afresh from the rows, to check the running totals against."""

import json
from collections import Counter

from sqlalchemy import text

_STORED = (
    "SELECT owner_id, text FROM game_files JOIN games ON id = game_id WHERE deleted_at IS NULL",
    "SELECT owner_id, text FROM lesson_versions JOIN lessons ON id = lesson_id",
    "SELECT owner_id, text FROM drafts",
    "SELECT owner_id, content FROM attachments",
    "SELECT owner_id, picture FROM deck_faces JOIN decks d ON d.id = deck_id",
    "SELECT owner_id, picture FROM deck_photos JOIN decks d ON d.id = deck_id",
)


def checked_total(app):
    """Everyone's bytes together, after checking each user's running total."""
    sizes = Counter()
    with app.extensions["database"].connect() as connection:
        for query in _STORED:
            for owner, content in connection.execute(text(query)):
                sizes[owner] += len(content.encode() if isinstance(content, str) else content)
        notebooks = text("SELECT owner_id, CAST(content AS TEXT) FROM notebooks")
        for owner, content in connection.execute(notebooks):
            compact = json.dumps(json.loads(content), ensure_ascii=False, separators=(",", ":"))
            sizes[owner] += len(compact.encode())
        totals = connection.execute(text("SELECT user_id, size FROM storage_use WHERE size <> 0"))
        assert dict(totals.all()) == dict(sizes)
    return sizes.total()
