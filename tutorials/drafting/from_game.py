"""A whole lesson from one game: its turning points as questions, then its final score."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from recorder.bots.players import BotName, default_title, display_names
from recorder.game.replay import states
from recorder.game.view import View, view
from recorder.review import Decision, GameReview, Judgement, name_action, same_action
from recorder.review.turning_points import Standing, TurningPoint
from recorder.wording.event_text import tell
from recorder.wording.noted_text import explain_noted_win
from recorder.wording.score_text import explain_result
from schemas import limits
from schemas.cards import sort_cards
from schemas.events import Discard
from schemas.lesson import Lesson
from schemas.lesson_steps import Step, WalkStep
from schemas.messages import Joined, Language, Message
from schemas.record import Record
from tutorials.drafting.attachments import attach_record, new_lesson, put_together
from tutorials.drafting.game_notes import LEAD_IN, may_praise, seat_of
from tutorials.drafting.key_decisions import key_decisions, wrong_choices
from tutorials.drafting.positions import winning_hand
from tutorials.drafting.step_kinds import new_step
from tutorials.grading.moves import move_of

_MOST_TURNING_POINTS: Final = 2
_LEAST_CHANCE_CHANGE: Final = 0.05
_MOST_NOTES: Final = 40


def lesson_from_game(record: Record, review: GameReview, lang: Language) -> Lesson:
    """Draft a lesson in `lang` only, since a translation would go stale as the teacher edits it."""
    writer = _StepWriter(record, review, lang)
    middle = sorted(writer.middle_steps(), key=lambda moment: moment[0])
    steps = [writer.opening(), *_merge_walks(step for _, step in middle), *writer.ending()]
    title = record.title or default_title(display_names(record.players))
    summary = Message("Make this game's key decisions yourself, and see how it ended.")
    outline = new_lesson(
        title=writer.localized(title, limits.TITLE_CHARACTERS),
        summary=writer.localized(summary),
        rules=record.rules,
        steps=[step.model_copy(update={"id": f"s{n}"}) for n, step in enumerate(steps, 1)],
    )
    return put_together(outline, [writer.attachment])


def _merge_walks(steps: Iterable[Step]) -> list[Step]:
    """Merge consecutive walk steps of one seat whose events overlap or touch."""
    joined: list[Step] = []
    for step in steps:
        last = joined[-1] if joined else None
        if (
            isinstance(last, WalkStep)
            and isinstance(step, WalkStep)
            and last.seat == step.seat
            and step.start <= (last.end or 0) + 1
        ):
            captions = (*last.captions, *step.captions)
            joined[-1] = last.model_copy(update={"end": step.end, "captions": captions})
        else:
            joined.append(step)
    return joined


def _escape_markdown(name: str) -> str:
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(name.split()))


def _cards_markup(cards: list[str]) -> str:
    return f"[[{' '.join(sort_cards(cards))}]]"


class _StepWriter:
    """Writes the steps of a lesson about one reviewed game."""

    def __init__(self, record: Record, review: GameReview, lang: Language) -> None:
        self.record, self.review, self.lang = record, review, lang
        self.attachment = attach_record(record)
        self.states = list(states(record))
        names = display_names(record.players)
        chosen = (name.name if isinstance(name, BotName) else name for name in names)
        self.names = [_escape_markdown(n) if isinstance(n, str) else n for n in chosen]

    def localized(self, text: Message | str, most: int | None = None) -> dict[str, str]:
        """A lesson's text field in the lesson's language, cut to `most` characters."""
        return {self.lang: (text if isinstance(text, str) else text.render(self.lang))[:most]}

    def sentences(self, *parts: Message | None) -> dict[str, str]:
        return self.localized(Joined(filter(None, parts), "sentences"))

    def opening(self) -> Step:
        text = Message(
            "{names} played this game, and {dealer} dealt. "
            "You will take their seats at the moments that mattered. "
            "You see only what the player could see.",
            names=Joined(self.names),
            dealer=self.names[self.states[0].dealer],
        )
        return new_step("text", text=self.localized(text))

    def middle_steps(self) -> Iterator[tuple[int, Step]]:
        """The questions, notes and turning points, each with a key to sort it by.

        The key is twice the event's index, less one for a question, which so comes before a
        walk that shows its answer.
        """
        notes = [note for note in self.record.notes if note.event < len(self.states)][:_MOST_NOTES]
        asked = {note.event + 1 for note in notes if note.ask}
        graded = [decision for seat in self.review.seats for decision in seat.graded]
        # The coach must not mark wrong what the author goes on to praise.
        disputed = [d for d in graded if d.is_mistake and may_praise(notes, d, self.record)]
        chosen = key_decisions(self.review, left_out=disputed)
        questions = [each for each in graded if each in chosen or each.event in asked]
        # Where a noted game leaves out passes, a step can ask only the first seat's decision.
        questions = [q for q in questions if self.states[q.event - 1].known_actor == q.seat]
        questions.sort(key=lambda decision: decision.event)
        yield from ((2 * q.event - 1, self._question(q, q in disputed)) for q in questions)
        for note in notes:
            if note.text.strip():
                seat = seat_of(note, self.record)
                if seat in self.review.unreviewed:
                    # Open hands would show what the next question's player could not see.
                    seat = next((q.seat for q in questions if q.event > note.event), None)
                walk = self._walk(note.event, seat, text={}, caption=self.localized(note.text))
                yield 2 * note.event, walk
        turns = filter(self._worth_watching, self.review.turning_points)
        for turn in sorted(turns, key=lambda turn: -abs(turn.swing))[:_MOST_TURNING_POINTS]:
            yield 2 * turn.event, self._turning_point_walk(turn)

    def _question(self, decision: Decision, disputed: bool) -> Step:
        """If `disputed`, the move that was played is accepted although the coach faults it."""
        seen = view(self.states[decision.event - 1], decision.seat, self.record.paying)
        name = self.names[decision.seat]
        discarding = all(isinstance(action, Discard) for action in seen.actions)
        text = self.sentences(
            Message("You are {name}.", name=name),
            self._describe_last_event(seen),
            Message("Which card do you discard?") if discarding else Message("What do you do?"),
        )
        action = decision.candidates[decision.played].action
        told = {"name": name, "move": name_action(action)}
        if disputed:
            happened = Message("In the game {name} chose this: {move}. The coach differs.", **told)
        elif decision.is_mistake:
            happened = Message("In the game {name} went wrong here: {move}.", **told)
        elif decision.grade == "best":
            happened = Message("In the game {name} chose well: {move}.", **told)
        else:
            happened = Message("In the game {name} chose this: {move}. It is sound too.", **told)
        # The worked answer may already set the best move against this one.
        compared = Judgement(seen, decision.candidates).hint().plans
        untold = decision.is_mistake and not any(same_action(p.action, action) for p in compared)
        return new_step(
            "move",
            record=self.attachment.key,
            event=decision.event - 1,
            text=text,
            accept=[move_of(action)] if disputed else [],
            hints=[self.localized(hint) for hint in self._hints(decision)],
            explanation=self.sentences(happened, decision.text if untold else None),
        )

    def _describe_last_event(self, seen: View) -> Message | None:
        last = seen.history[-1]
        if last.seat == seen.seat:
            drawn = last.type == "draw"
            return Message("You have drawn {card}.", card=last.cards[0]) if drawn else None
        return tell(last, self.names) if last.type == "discard" else None

    def _hints(self, decision: Decision) -> Iterator[Message]:
        best = decision.candidates[0]
        if not isinstance(best.action, Discard):
            yield Message("Picture the hand after each choice. Which is nearer a good win?")
            return
        yield Message("Set the complete groups aside. Which of the rest helps the hand least?")
        others = [each.action for each in wrong_choices(decision)]
        if cards := [action.card for action in others if isinstance(action, Discard)][:2]:
            yield Message(
                "Choose among these: {cards}", cards=_cards_markup([best.action.card, *cards])
            )

    def _standings_around(self, turn: TurningPoint) -> tuple[Standing, Standing]:
        steps = self.review.steps
        before, after = steps[turn.event - 1][turn.seat], steps[turn.event][turn.seat]
        assert before is not None, "Only a seat that is reviewed has turning points."
        assert after is not None
        return before, after

    def _worth_watching(self, turn: TurningPoint) -> bool:
        """Whether luck noticeably changed the chance of winning.

        Turning points of other causes are left out, since showing them would give away the
        answer to a question.
        """
        before, after = self._standings_around(turn)
        moved = (after.chance - before.chance) * (1 if turn.swing > 0 else -1)
        return turn.cause in ("ready", "good_draw", "lost_cards") and moved >= _LEAST_CHANCE_CHANGE

    def _turning_point_walk(self, turn: TurningPoint) -> Step:
        before, after = self._standings_around(turn)
        waits = [wait.card for wait in after.waits]
        caption = self.sentences(
            Message(
                "{what}: the chance of winning goes from {before:.0%} to {after:.0%}.",
                what=turn.tell(self.names),
                before=before.chance,
                after=after.chance,
            ),
            Message("The winning cards are {cards}", cards=_cards_markup(waits)) if waits else None,
        )
        text = Message("The game is about to turn. Watch {name}.", name=self.names[turn.seat])
        return self._walk(turn.event, turn.seat, text=self.localized(text), caption=caption)

    def _walk(
        self, event: int, seat: int | None, text: dict[str, str], caption: dict[str, str]
    ) -> Step:
        return new_step(
            "walk",
            record=self.attachment.key,
            start=max(0, event - LEAD_IN),
            end=event,
            seat=seat,
            text=text,
            captions=[{"event": event, "text": caption}],
        )

    def ending(self) -> Iterator[Step]:
        last = self.states[-1]
        if last.winner is None or last.result is None or last.result.tally is None:
            text = Message("Here is where the game stopped, with every hand open.")
            caption = Message("Nobody won. Who came nearest, and what did they lack?")
            if not self.record.complete:
                text = Message("Here is where the game stopped, with every card that was noted.")
                caption = (last.unchecked and explain_noted_win(last)) or caption
            yield self._walk(
                len(self.states) - 1, None, self.localized(text), self.localized(caption)
            )
            return
        name, hand = self.names[last.winner], winning_hand(last)
        if hand["rules"] == self.record.rules:
            hand["rules"] = None
        # With one 精 in the hand there is nothing to choose. A 点炮 can change which is 主精.
        if sum(map(bool, last.result.tally.jing_held)) > 1 and not hand["on_discard"]:
            text = Message("{name} won with this hand. Which 精 is its 主精?", name=name)
            yield new_step(
                "main_jing", hand=hand["hand"], rules=hand["rules"], text=self.localized(text)
            )
        hint = Message("Count each group, double what the 主精 scores, and add them up.")
        yield new_step(
            "count_hu",
            text=self.localized(Message("How many 胡 did {name} win with?", name=name)),
            hints=[self.localized(hint)],
            explanation=self.localized(explain_result(last.result, self.record.rules)),
            **hand,
        )
