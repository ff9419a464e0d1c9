"""Undo: each change is remembered as the little that would take it back."""

from recorder.notebook.lines import Frozen, Jottings, Line, Setup


class Reversal(Frozen):
    """Put `lines` in place of those from `first` up to `end`, and any `setup` back."""

    first: int
    end: int
    lines: tuple[Line, ...]
    setup: Setup | None = None
    begun: bool

    def applied_to(self, now: Jottings) -> Jottings:
        lines = (*now.lines[: self.first], *self.lines, *now.lines[self.end :])
        return Jottings(setup=self.setup or now.setup, lines=lines, begun=self.begun)


def reversal(before: Jottings, after: Jottings) -> Reversal:
    old, new = before.lines, after.lines
    shorter = min(len(old), len(new))
    first = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    kept = next((n for n in range(shorter - first) if old[~n] != new[~n]), shorter - first)
    return Reversal(
        first=first,
        end=len(new) - kept,
        lines=old[first : len(old) - kept],
        setup=None if before.setup == after.setup else before.setup,
        begun=before.begun,
    )
