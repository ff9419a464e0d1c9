"""A learner's answer as short text. It is its own module so that pages need not load reportlab."""


def short_answer(answer: object) -> str:
    """A number, a card, a group of cards, or piles of them, as somebody would write it down."""
    if not isinstance(answer, tuple):
        return str(answer)
    between = " " if any(isinstance(part, tuple) for part in answer) else ""
    return between.join(filter(None, map(short_answer, answer)))
