"""The steps about scoring: count the 胡, and pick the 主精."""

from functools import cached_property
from typing import Final

from pydantic import TypeAdapter

from recorder.hands.groups import FULL_SIZE, Hand
from recorder.scoring.hu_table import BLACK_DUIS_PER_HU, is_black_dui, main_jing_choices, points_for
from recorder.scoring.partial_hand import count_so_far
from recorder.scoring.scorer import Tally, jing_held, score, wild_choices
from recorder.wording.score_text import (
    explain_bonus,
    explain_group,
    explain_main_jing,
    explain_points,
    name_group,
)
from schemas.cards import CHARACTER, FLOWERED, WILD, sort_cards
from schemas.errors import IllegalError, UnreadableError
from schemas.events import Count
from schemas.lesson_steps import CountHuStep, Jing, MainJingStep
from schemas.messages import Joined, Message
from schemas.rules import Rules
from tutorials.grading.arrangements import all_tallies, annotated, loose_stacks, recounted
from tutorials.grading.contents import CountHuContent, MainJingContent
from tutorials.grading.group_counts import GroupCounts, explain_parts, mark_parts
from tutorials.grading.layout import as_held, laid_out
from tutorials.grading.task import RIGHT, Task, Verdict, Worked, hand_of
from tutorials.grading.wrong_counts import explain_wrong_hu, explain_wrong_points
from tutorials.markup import cards_markup

#: With fewer groups than this, only their total is asked.
_BY_GROUP_FROM: Final = 3


def _not_a_jing(character: str, rules: Rules) -> Message | None:
    if character in rules.setup.jing:
        return None
    return Message("{card} is a 精 only under 五精 rules (jing).", card=character)


class CountHuTask(Task[CountHuStep, int]):
    """An answer is a total or, where `boxes` is not 0, a list of that many figures."""

    reader = TypeAdapter(Count)
    counts_hu = True

    @cached_property
    def hand(self) -> Hand:
        return hand_of(self.step.hand, self.rules)

    @cached_property
    def tallies(self) -> list[Tally]:
        step = self.step
        if self.hand.size != FULL_SIZE and step.ask == "points":
            raise IllegalError(Message("Only a whole hand of 26 cards has points."))
        if step.main_jing and (fault := _not_a_jing(step.main_jing, self.rules)):
            raise IllegalError(fault)
        found = all_tallies(self.hand, self.rules, step.main_jing, step.on_discard)
        if step.main_jing not in (None, found[0].main_jing):
            raise IllegalError(Message("A whole hand decides its own 主精, so none can be set."))
        return found

    @property
    def bonus_possible(self) -> bool:
        return self.tallies[0].bonus > 0

    @property
    def boxes(self) -> int:
        """One for each group and one for the extra of black 对, or 0 if only a total is asked."""
        groups = len(self.tallies[0].groups)
        by_group = self.step.grouped and self.step.ask == "hu" and groups >= _BY_GROUP_FROM
        return groups + self.bonus_possible if by_group else 0

    def question(self) -> Message:
        if self.step.ask == "points":
            return Message("How many points does this hand win?")
        return Message("How many 胡 is this?")

    def shown(self) -> CountHuContent:
        step, best = self.step, self.tallies[0]
        hand, stacks = best.hand, loose_stacks(best)
        if not step.grouped:
            hand, cards = self.hand, sort_cards(self.hand.cards)
            stacks = tuple(cards[at : at + 4] for at in range(0, len(cards), 4))
        return {
            "ask": step.ask,
            "main_jing": step.main_jing,
            "on_discard": step.on_discard,
            "grouped": step.grouped,
            "doubles": best.main_jing is not None,
            "bonus_possible": self.bonus_possible,
            "by_group": self.boxes > 0,
            "laid_again": step.grouped and best.regrouping is not None,
            **laid_out(hand, stacks),
        }

    def usual_hints(self) -> list[Message]:
        best = self.tallies[0]
        hints = []
        if best.regrouping and not self.step.grouped:
            hints.append(
                Message("This hand counts most with its face-down melds laid again (换统).")
            )
        if self.hand.size == FULL_SIZE and best.main_jing:
            hints.append(explain_main_jing(best, self.rules))
        scoring = sorted((group for group in best.groups if group.hu), key=lambda g: -g.hu)
        if len(scoring) > 1:
            names = Joined(map(name_group, scoring))
            hints += [
                Message("Only these groups score: {groups}.", groups=names),
                explain_group(scoring[0], self.rules),
            ]
        elif any(card in FLOWERED or card == WILD for card in self.hand.all_cards):
            hints.append(
                Message("Ask three things: which kind of group, which colour, any flowers?")
            )
        else:
            hints.append(Message("Ask two things: which kind of group, and which colour?"))
        if best.bonus:
            hints.append(explain_bonus(best))
        if self.step.ask == "points":
            hints.append(Message("The hand counts {hu} 胡.", hu=best.hu))
            if self.rules.points != "ladder":
                hints.append(explain_points(self.rules))
        return hints

    def read(self, given: object) -> int:
        if not (self.boxes and isinstance(given, list | tuple)):
            return super().read(given)
        if len(given) != self.boxes:
            raise UnreadableError(
                Message("Give the total, or {n} figures: one for each box, in order.", n=self.boxes)
            )
        return GroupCounts(list(map(super().read, given)))

    def matches(self, answer: int, written: int) -> bool:
        """Slips that cancel out do not earn the author's reply to the right total."""
        return answer == written and (answer not in self.answers() or self.judge(answer).right)

    def judge(self, answer: int) -> Verdict:
        if isinstance(answer, GroupCounts):
            marked = mark_parts(answer.parts, self.tallies)
            if all(marked.marks):
                return Verdict(True, RIGHT, marks=marked.marks)
            reply = explain_parts(answer.parts, marked, self.hand, self.rules)
            return Verdict(False, reply, marks=marked.marks)
        return self._judge_total(answer)

    def _judge_total(self, answer: int) -> Verdict:
        (right,) = self.answers()
        if answer == right:
            return Verdict(True, RIGHT)
        explain = explain_wrong_points if self.step.ask == "points" else explain_wrong_hu
        if reply := explain(answer, self.hand, self.tallies, self.rules):
            return Verdict(False, reply)
        way = Message("That is too many.") if answer > right else Message("That is too few.")
        return Verdict(False, Joined([way, self._where_to_look(answer > right)], "sentences"))

    def _where_to_look(self, over: bool) -> Message:
        groups, bonus = self.tallies[0].groups, self.tallies[0].bonus
        worthless = [
            group
            for group in groups
            if not (
                group.hu or (bonus and is_black_dui(group.kind, group.characters[0], self.rules))
            )
        ]
        if over and worthless:
            return Message(
                "Nothing is counted for: {groups}.", groups=Joined(map(name_group, worthless))
            )
        highest = max(groups, key=lambda group: group.hu)
        if len(groups) == 1:
            return Message("Count the {group} again.", group=name_group(highest))
        again = Message(
            "Count each group again, beginning with the {group}.", group=name_group(highest)
        )
        extra = Message("Then add 1 for every {n} black 对.", n=BLACK_DUIS_PER_HU)
        return Joined([again, extra], "sentences") if bonus else again

    def answers(self) -> list[int]:
        hu = self.tallies[0].hu
        return [points_for(hu, self.rules) if self.step.ask == "points" else hu]

    def worked(self) -> Worked:
        best = self.tallies[0]
        text = Message("It counts {hu} 胡.", hu=best.hu)
        return Worked(self.answers()[0], text, annotated(self.hand, best, self.rules))


class MainJingTask(Task[MainJingStep, str]):
    reader = TypeAdapter(Jing)
    counts_hu = True

    @cached_property
    def hand(self) -> Hand:
        return hand_of(self.step.hand, self.rules)

    @cached_property
    def tallies(self) -> list[Tally]:
        """The hand under each 主精 that it may have, highest count first."""
        hand, rules = self.hand, self.rules
        found = []
        if hand.size == FULL_SIZE and score(hand, rules).round:
            found = all_tallies(hand, rules)
        else:
            for wilds_as in wild_choices(hand.cards.count(WILD), rules):
                cards = (*(c for c in hand.cards if c != WILD), *(f"花{c}" for c in wilds_as))
                tally = count_so_far(Hand(cards, hand.melds), rules).tally
                mains = main_jing_choices(jing_held(hand, wilds_as, rules), rules)
                found += [recounted(tally, main, rules) for main in mains]
        if found[0].main_jing is None:
            raise IllegalError(explain_main_jing(found[0], rules))
        return sorted(found, key=lambda tally: -tally.hu)

    def question(self) -> Message:
        return Message("Which 精 is this hand's 主精?")

    def shown(self) -> MainJingContent:
        self.answers()  # Raises if the hand has no 主精.
        return {"names": self.rules.setup.jing, **as_held(self.hand, self.rules)}

    def usual_hints(self) -> list[Message]:
        if self.rules.main_jing == "best_score":
            return [Message("Under these rules, take the 精 that scores the most when doubled.")]
        jing = Joined(cards_markup([each]) for each in self.rules.setup.jing)
        return [Message("Count each of {jing}, flowered or not, melds too.", jing=jing)]

    def impossible(self, answer: str) -> Message | None:
        return _not_a_jing(answer, self.rules)

    def read(self, given: object) -> str:
        answer = super().read(given)
        if fault := self.impossible(answer):
            raise UnreadableError(fault)
        return answer

    def judge(self, answer: str) -> Verdict:
        if answer in self.answers():
            return Verdict(True, RIGHT)
        best = self.tallies[0]
        held = best.jing_held[self.rules.setup.jing.index(answer)]
        if own := next((tally for tally in self.tallies if tally.main_jing == answer), None):
            reply = Message(
                "With {jing} doubled the hand counts {hu} 胡. Another 精 may be 主精 here, "
                "and scores more.",
                jing=answer,
                hu=own.hu,
            )
        elif not held:
            reply = Message("The hand holds no {jing}.", jing=answer)
        else:
            loose = [CHARACTER[card] for card in self.hand.cards]
            reply = Message(
                "The hand holds {n} of {jing}, and more of another.", n=held, jing=answer
            )
            if self.hand.melds and loose.count(answer) >= loose.count(best.main_jing or ""):
                reply = Joined([reply, Message("Cards in melds are counted too.")], "sentences")
            flowered = f"花{best.main_jing}" in self.hand.all_cards
            if flowered and self.hand.all_cards.count(best.main_jing) <= held:
                reply = Joined([reply, Message("Flowered cards are counted too.")], "sentences")
        return Verdict(False, reply)

    def answers(self) -> list[str]:
        most = self.tallies[0].hu
        return list(dict.fromkeys(t.main_jing or "" for t in self.tallies if t.hu == most))

    def worked(self) -> Worked:
        return Worked(self.answers()[0], explain_main_jing(self.tallies[0], self.rules))
