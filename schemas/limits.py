"""Limits on the size of every input. docs/limits.md lists each with its reason."""

from typing import Final

MIB: Final = 1 << 20

HAND_CHARACTERS: Final = 2_000
NAME_CHARACTERS: Final = 100
TITLE_CHARACTERS: Final = 200
NOTE_CHARACTERS: Final = 20_000
#: Rendered in one answer. A file may hold far more than its reader could wait for.
MARKDOWN_CHARACTERS: Final = 100_000
JSON_DEPTH: Final = 64
JSON_VALUES: Final = 400_000

RECORD_BYTES: Final = 4 * MIB
RECORD_EVENTS: Final = 1_000
RECORD_NOTES: Final = 2_000
NOTE_HIGHLIGHTS: Final = 112
NOTE_VARIATIONS: Final = 20

REQUEST_BYTES: Final = 64 * MIB
QR_BYTES: Final = 1_500
JSON_BODY_BYTES: Final = 1 * MIB
#: A rate limit for one address is this many times one visitor's, so a class never meets it.
VISITORS_PER_ADDRESS: Final = 100
#: A visitor's storage quota, unless the host sets another. 100,000 games are about 600 MB.
QUOTA_BYTES: Final = 4096 * MIB

LESSON_BYTES: Final = 16 * MIB
LESSON_STEPS: Final = 200
LESSON_RECORDS: Final = 200
LESSON_PICTURES: Final = 50
LESSON_PICTURE_BYTES: Final = 1 * MIB
#: Of a step's hints, options, accepted answers and replies, each.
STEP_ITEMS: Final = 40
ANSWER_BYTES: Final = 16 * 1024

MATCH_GAMES: Final = 100
#: The largest whole number that a browser holds exactly.
TABLE_SEED: Final = 2**53 - 1

ZIP_FILES: Final = 20_000
ZIP_UNPACKED_BYTES: Final = 512 * MIB
WAITING_IMPORT_BYTES: Final = 256 * MIB
SEARCH_CHARACTERS: Final = 200
PASSWORD_CHARACTERS: Final = 200
WRONG_PASSWORDS_PER_MINUTE: Final = 5
WRONG_CODES_PER_MINUTE: Final = 60

PHOTO_BYTES: Final = 40 * MIB
#: A phone's 108-megapixel mode is the largest that people bring.
PHOTO_PIXELS: Final = 110_000_000
#: Only JPEG can be decoded at a smaller size; other formats take their whole size in memory.
UNSHRUNK_PIXELS: Final = 52_000_000
DECK_BYTES: Final = 32 * MIB
DECK_PICTURE_BYTES: Final = 1 * MIB
FACE_PIXELS: Final = 8_000_000
USER_DECKS: Final = 100

COURSE_LESSONS: Final = 200
CLASS_PUPILS: Final = 500
CLASS_TASKS: Final = 500
TASK_ROUNDS: Final = 20
PDF_PAGES: Final = 200
PAD_GAMES: Final = 500
NOTEBOOK_LINES: Final = 300
