"""The contest for 主精, followed one character at a time.

Its state is one integer: the greatest strength so far, plus CHOSEN once a 主精 is chosen.
"""

from typing import Final

from recorder.solver.compiling import kernel

CHOSEN: Final = 8
STRONGEST: Final = CHOSEN - 1


@kernel
def contest_after(contest: int, strength: int, main: int, more_jing: bool) -> int:
    """The contest after a character that is or is not made 主精, or -1 if the rules forbid that.

    No other 精 may be stronger than the 主精, and a hand with any 精 must have one.
    """
    if main and (strength == 0 or strength < contest):
        return -1
    if contest & CHOSEN and strength > contest - CHOSEN:
        return -1
    contest = strength | CHOSEN if main else max(contest, strength)
    if more_jing:
        return contest
    return -1 if 0 < contest < CHOSEN else 0
