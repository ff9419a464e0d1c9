"""The steps about reading a face: name the pictured card, and find the named one."""

from functools import cached_property
from random import Random
from typing import Any, Final, TypeVar

from pydantic import TypeAdapter

from schemas.cards import CHARACTER, FACES, FLOWERED, WILD, Card, is_red
from schemas.errors import IllegalError
from schemas.lesson_steps import FindCardStep, NameCardStep
from schemas.messages import Joined, Message
from tutorials.faces.features import PORTRAITS
from tutorials.grading.contents import FindCardContent, NameCardContent
from tutorials.grading.task import RIGHT, Task, Verdict, Worked

CardStep = TypeVar("CardStep", NameCardStep, FindCardStep)

_USUAL_OPTIONS: Final = 4
_SAME_CHARACTER: Final = Message("The character is right, but mind the flower.")


class _CardTask(Task[CardStep, str]):
    reader = TypeAdapter(Card)

    @cached_property
    def options(self) -> list[str]:
        """The card and its distractors, in an order that is the same at every visit."""
        step: CardStep = self.step
        chance = Random(f"{step.id} {step.card} {step.kind}")
        options = list(dict.fromkeys((step.card, *step.options)))
        if not step.options:
            same_ink: list[str] = [face for face in FACES if is_red(face) == is_red(step.card)]
            chance.shuffle(same_ink)
            candidates = dict.fromkeys((step.card, *PORTRAITS[step.card].look_alikes, *same_ink))
            options = list(candidates)[:_USUAL_OPTIONS]
        if len(options) < 2:
            raise IllegalError(Message("The options need at least one other card."))
        chance.shuffle(options)
        return options

    def describe(self, face: str) -> Message:
        portrait = PORTRAITS[face]
        return portrait.tip if self.step.tip else portrait.shape

    def impossible(self, answer: str) -> Message | None:
        if answer in self.options:
            return None
        return Message("{card} is not among the options.", card=answer)

    def judge(self, answer: str) -> Verdict:
        if fault := self.impossible(answer):
            raise IllegalError(fault)
        if answer == self.step.card:
            return Verdict(True, RIGHT)
        return Verdict(False, self.wrong_reply(answer), (self.step.card, answer))

    def wrong_reply(self, answer: str) -> Message:
        raise NotImplementedError

    def flower_slip(self, answer: str) -> Message | None:
        """How a flowered card is told from a plain one, if one was taken for the other."""
        card = self.step.card
        if WILD in (card, answer) or (card in FLOWERED) == (answer in FLOWERED):
            return None
        if self.step.tip:
            return Message("A flowered card has blue corners, and its name begins with 花.")
        return Message(
            "A flowered card has blue corners and a plant in the middle, and its name begins "
            "with 花."
        )

    def answers(self) -> list[str]:
        return [self.step.card]

    def worked(self) -> Worked:
        card = self.step.card
        return Worked(card, Message("This is {card}.", card=card), cards=(card,))


class NameCardTask(_CardTask[NameCardStep]):
    """The learner sees one card, and answers with its name."""

    def question(self) -> Message:
        return Message("Which card is this?")

    def shown(self) -> NameCardContent:
        card = self.step.card
        return {
            "secret": [card],
            "described": [self.describe(card)],
            "names": self.options,
            "tip": self.step.tip,
        }

    def usual_hints(self) -> list[Message]:
        return [self.describe(self.step.card)]

    def wrong_reply(self, answer: str) -> Message:
        card, flowers = self.step.card, self.flower_slip(answer)
        said = Message("That is not {card}, which looks like this: [[{card}]]", card=answer)
        if not flowers:
            return Joined([said, self.describe(answer)], "sentences")
        this = (
            Message("This card is flowered.")
            if card in FLOWERED
            else Message("This card has no flower.")
        )
        if CHARACTER[card] == CHARACTER[answer]:
            return Joined([_SAME_CHARACTER, this, flowers], "sentences")
        return Joined([said, self.describe(answer), this, flowers], "sentences")


class FindCardTask(_CardTask[FindCardStep]):
    """The pictures have no names, so a learner may answer with the place of one, from 0."""

    def question(self) -> Message:
        return Message("Find {card}.", card=self.step.card)

    def shown(self) -> FindCardContent:
        return {
            "secret": self.options,
            "described": [self.describe(face) for face in self.options],
            "card": self.step.card,
            "tip": self.step.tip,
        }

    def usual_hints(self) -> list[Message]:
        return [self.describe(self.step.card)]

    def read(self, given: Any) -> str:
        if type(given) is not int:
            return super().read(given)
        if not 0 <= given < len(self.options):
            raise IllegalError(Message("There is no such option."))
        return self.options[given]

    def wrong_reply(self, answer: str) -> Message:
        card, flowers = self.step.card, self.flower_slip(answer)
        said = Message("That one is {card}. Look for this:", card=answer)
        if not flowers:
            return Joined([said, self.describe(card)], "sentences")
        wanted = (
            Message("Look for a flowered card.")
            if card in FLOWERED
            else Message("Look for a card with no flower.")
        )
        if CHARACTER[card] == CHARACTER[answer]:
            said = Message("That one is {card}.", card=answer)
            return Joined([_SAME_CHARACTER, said, wanted, flowers], "sentences")
        return Joined([said, self.describe(card), wanted], "sentences")

    def worked(self) -> Worked:
        return super().worked()._replace(answer=self.options.index(self.step.card))
