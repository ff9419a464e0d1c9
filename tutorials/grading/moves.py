"""The step in which a learner chooses a move in a position."""

from functools import cached_property

from pydantic import TypeAdapter

from recorder import review
from recorder.game.replay import state_at
from recorder.game.view import View, view
from recorder.hands.groups import FULL_SIZE
from recorder.hands.notation import parse_cards, parse_saved_hand
from schemas.cards import sort_cards
from schemas.errors import IllegalError
from schemas.events import Action, Discard
from schemas.lesson_parts import Move
from schemas.lesson_steps import MoveStep
from schemas.match import NOBODY_PAYS
from schemas.messages import Joined, Message
from tutorials.grading.contents import MoveContent, MoveOption
from tutorials.grading.positions import state_for_hand
from tutorials.grading.task import RIGHT, Task, Verdict, Worked


def move_of(action: Action) -> Move:
    return Move.model_validate(action.model_dump(include=set(Move.model_fields)))


class MoveTask(Task[MoveStep, Move]):
    """Every move that the review does not call a mistake is right."""

    reader = TypeAdapter(Move)

    @cached_property
    def view(self) -> View:
        """What the seat that decides can see."""
        step, paying = self.step, NOBODY_PAYS
        if step.record:
            record = self.record(step.record, step.event)
            state = state_at(record, step.event)
            paying = record.paying
        else:
            hand = parse_saved_hand(step.hand, (FULL_SIZE - bool(step.offered),), self.rules)
            held = hand.all_cards + parse_cards(step.offered or "", hand.all_cards, self.rules)
            thrown = parse_cards(step.seen, held, self.rules)
            state = state_for_hand(hand, thrown, step.offered, self.rules)
        if state.actor is not None and state.known_actor is None:
            raise IllegalError(
                Message("Not all of this player's cards were noted, so the move cannot be asked.")
            )
        seen = view(state, state.known_actor, paying)
        if len(seen.actions) < 2:
            raise IllegalError(Message("Nobody has a choice to make in this position."))
        return seen

    @cached_property
    def judgement(self) -> review.Judgement:
        return review.judge(self.view)

    def legal_moves(self) -> list[Move]:
        return [move_of(action) for action in self.view.actions]

    def question(self) -> Message:
        if self.view.offered:
            return Message("{card} was discarded. What do you do?", card=self.view.offered)
        if all(action.type == "discard" for action in self.view.actions):
            return Message("Which card do you discard?")
        return Message("What do you do?")

    def shown(self) -> MoveContent:
        moves: list[MoveOption] = [
            {"move": move_of(action).model_dump(mode="json"), "name": review.name_action(action)}
            for action in self.view.actions
        ]
        whole = bool(self.step.record)
        seen = () if whole else sort_cards(parse_cards(self.step.seen, (), self.rules))
        return {"view": self.view, "whole": whole, "seen": seen, "moves": moves}

    def usual_hints(self) -> list[Message]:
        if self.view.offered:
            return [Message("Picture the hand after claiming: what is gained, and what breaks?")]
        return [Message("Set the finished groups aside. Which card does the least for the rest?")]

    def matches(self, answer: Move, written: Move) -> bool:
        same_cards = written.cards is None or sort_cards(written.cards) == sort_cards(
            answer.cards or ()
        )
        return answer.type == written.type and written.card in (None, answer.card) and same_cards

    def _actions(self, move: Move) -> list[Action]:
        return [action for action in self.view.actions if self.matches(move_of(action), move)]

    def impossible(self, answer: Move) -> Message | None:
        if self._actions(answer):
            return None
        return Message("That is not one of the choices in this position.")

    def read(self, given: object) -> Move:
        """A meld given without its cards means the first legal meld of that kind."""
        move = super().read(given)
        if move.type == "discard" and move.card is None:
            raise IllegalError(Message("No card is picked."))
        if fault := self.impossible(move):
            raise IllegalError(fault)
        return move_of(self._actions(move)[0])

    def judge(self, answer: Move) -> Verdict:
        action = self._actions(answer)[0]
        verdict = self.judgement.verdict(action)
        if self.step.only_accepted and not verdict.is_mistake:
            return Verdict(False, Message("That can be played, but it is not what is asked here."))
        if verdict.is_mistake:
            return Verdict(False, verdict.objection, plans=verdict.own_plans)
        # The worked answer follows, and gives the reason for the best move.
        if review.same_action(action, self.judgement.hint().action):
            return Verdict(True, RIGHT)
        return Verdict(True, Joined([RIGHT, verdict.text], "sentences"), plans=verdict.plans)

    def answers(self) -> list[Move]:
        if self.step.only_accepted:
            return []
        first = self.judgement.hint().action
        others = (each.action for each in self.judgement.near_best if each.action is not first)
        return [move_of(action) for action in (first, *others)]

    def check_answers(self) -> None:
        # The coach's own best is right by definition, so a check need not wait for the coach.
        if self.step.only_accepted and not self.step.accept:
            raise IllegalError(Message("Only the listed answers are right, and none is listed."))

    def worked(self) -> Worked:
        self.check_answers()
        moves = (*self.answers(), *self.step.accept)
        right = [action for move in moves for action in self._actions(move)]
        if not right:
            raise IllegalError(Message("That is not one of the choices in this position."))
        why = None if self.step.only_accepted else self.judgement.hint()
        plans = why.plans if why else ()
        # A move that is shown beside the best is the next to be named.
        shown = [plan.action for plan in plans]
        right[1:] = sorted(right[1:], key=lambda action: action not in shown)
        best, *others = {review.name_action(action): action for action in right}.items()
        parts = [Message("The move: **{move}**.", move=best[0])]
        if others:
            parts.append(Message("Also right: {moves}.", moves=_listed(dict(others))))
        text = Joined(parts, "sentences")
        answer = move_of(right[0]).model_dump(mode="json")
        return Worked(answer, Joined([text, why.text], "paragraphs") if why else text, plans=plans)


def _listed(moves: dict[Message, Action]) -> Message:
    """The moves by their names, with the discards last and as one."""
    names = [name for name, action in moves.items() if not isinstance(action, Discard)]
    if cards := [action.card for action in moves.values() if isinstance(action, Discard)]:
        names.append(Message("discarding {cards}", cards=Joined(cards)))
    return Joined(names)
