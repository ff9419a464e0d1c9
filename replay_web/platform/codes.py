"""Short codes that people read out and type: of a table, a class or a pupil."""

import unicodedata

from replay_web.platform.storage.columns import new_id


def new_code(length: int = 8) -> str:
    """A random code of five bits a letter. Under the rate limit, eight take decades to guess."""
    return new_id()[:length].upper()


def tidy_code(typed: str) -> str:
    """A code as it is stored, from any case, width and spacing."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    # A code has neither 1 nor L, so both are a misread I.
    plain = plain.replace("1", "I").replace("L", "I")
    return "".join(letter for letter in plain if letter.isascii() and letter.isalnum())


def spaced(code: str) -> str:
    """A code as it is shown, in fours."""
    return " ".join(code[at : at + 4] for at in range(0, len(code), 4))
