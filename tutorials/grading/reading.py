"""Steps that ask nothing of the engine: text, a walk through a record, and multiple choice."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from recorder.game.replay import state_at
from recorder.hands.groups import FULL_SIZE
from schemas import limits
from schemas.errors import IllegalError
from schemas.events import Count
from schemas.lesson_steps import ChoiceStep, TextStep, WalkStep
from schemas.messages import Joined, Message
from schemas.reading import Json
from tutorials.grading.arrangements import annotated, best_tally
from tutorials.grading.contents import TextContent, WalkContent
from tutorials.grading.layout import as_held
from tutorials.grading.task import RIGHT, Task, Verdict, Worked, check_seat, hand_of


class TextTask(Task[TextStep, None]):
    @property
    def counts_hu(self) -> bool:
        return self.step.scored or super().counts_hu

    def shown(self) -> TextContent:
        step = self.step
        hand = hand_of(step.hand, self.rules, needed=step.scored)
        if step.scored:
            tally = best_tally(hand, self.rules)
            return {"cards": step.cards, "score": annotated(hand, tally, self.rules)}
        layout = as_held(hand, self.rules)
        return {"cards": step.cards, "piles": layout["piles"], "melds": layout["melds"]}


class WalkTask(Task[WalkStep, None]):
    def question(self) -> Message:
        return Message("Step through this game.")

    def shown(self) -> WalkContent:
        step = self.step
        record = self.record(step.record, max(step.start, step.end or 0))
        check_seat(step.seat, self.rules)
        end = len(record.events) - 1 if step.end is None else step.end
        if end < step.start:
            raise IllegalError(Message("The walk ends before it starts."))
        state_at(record, end)
        for caption in step.captions:
            if not step.start <= caption.event <= end:
                raise IllegalError(
                    Message("The caption at event {n} is outside the walk.", n=caption.event)
                )
        captions = {caption.event: caption.text.message for caption in step.captions}
        return {
            "record": record,
            "seat": step.seat,
            "start": step.start,
            "end": end,
            "captions": captions,
        }


class ChoiceTask(Task[ChoiceStep, tuple[int, ...]]):
    """An answer is the numbers of the options picked, from 0."""

    reader = TypeAdapter(
        Annotated[tuple[Count, ...], Field(min_length=1, max_length=limits.STEP_ITEMS)]
    )

    @property
    def counts_hu(self) -> bool:
        in_options = any("胡" in each.text.zh + each.text.en for each in self.step.options)
        whole = hand_of(self.step.hand, self.rules, needed=False).size >= FULL_SIZE - 1
        return in_options or whole or super().counts_hu

    def question(self) -> Message:
        return Message("Which is right?")

    def shown(self) -> Json:
        step = self.step
        if len(step.options) < 2 or not all(option.text for option in step.options):
            raise IllegalError(Message("A choice needs at least two options, each with words."))
        if not self._right():
            raise IllegalError(Message("No option is marked as right."))
        options = [option.text.message for option in step.options]
        hand = as_held(hand_of(step.hand, self.rules, needed=False), self.rules)
        return {"options": options, "several": step.several, **hand}

    def _right(self) -> list[int]:
        return [at for at, option in enumerate(self.step.options) if option.right]

    def usual_hints(self) -> list[Message]:
        wrong = [option for option in self.step.options if not option.right]
        if len(wrong) < 2:
            return []
        return [Message("You can rule out: {option}", option=wrong[-1].text.message)]

    def judge(self, answer: tuple[int, ...]) -> Verdict:
        options, picked = self.step.options, sorted(set(answer))
        if picked[-1] >= len(options):
            raise IllegalError(Message("There is no such option."))
        if len(picked) > 1 and not self.step.several:
            raise IllegalError(Message("Pick just one option."))
        for option in (options[at] for at in picked):
            if not option.right:
                usual = Message("Not this one: {option}", option=option.text.message)
                return Verdict(False, option.reply.message if option.reply else usual)
        if not self.step.several:
            reply = options[picked[0]].reply
            return Verdict(True, reply.message if reply else RIGHT)
        if missing := len(self._right()) - len(picked):
            return Verdict(
                False,
                Message.plural(
                    "Right so far, but {n} more option is right too.",
                    "Right so far, but {n} more options are right too.",
                    missing,
                ),
            )
        return Verdict(True, RIGHT)

    def answers(self) -> list[tuple[int, ...]]:
        return [tuple(self._right())] if self.step.several else [(at,) for at in self._right()]

    def worked(self) -> Worked:
        texts = [self.step.options[at].text.message for at in self._right()]
        right = Joined(texts, "statements")
        return Worked(self.answers()[0], Message("Answer: {answer}", answer=right))
