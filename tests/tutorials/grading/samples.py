"""Small lessons, and answers to any step."""

from random import Random

from recorder.bots import load_bot
from recorder.game.engine import apply
from recorder.game.view import view
from recorder.review import hint
from tutorials.grading import lesson_from_json, task_of

#: 圆 with 18 胡: 五 is 主精, and its 坎 is 14.
HAND = "上大人 可知礼 化三千 七十土 八九子 孔乙己 五花五别杠 二四 对:六六六"


def lesson_file(*steps, **fields):
    numbered = [{"id": f"s{n}"} | step for n, step in enumerate(steps)]
    head = {"format": "huapai-lesson", "version": 1, "title": {"en": "Sample", "zh": "示例"}}
    return head | {"steps": numbered} | fields


def task(kind, records=None, **step):
    lesson = lesson_from_json(lesson_file({"kind": kind} | step, records=records or {}))
    return task_of(lesson, lesson.steps[0])


def wrong_answers(task):
    """Some answers that a learner could give on the page, and that are not right."""
    shown, right = task.present(), task.worked().answer
    match shown["kind"]:
        case "name_card" | "main_jing":
            offers = shown["names"]
        case "find_card":
            offers = range(len(shown["secret"]))
        case "choice":
            offers = [[at] for at in range(len(shown["options"]))]
        case "pick_group":
            cards, size = shown["cards"], shown["size"]
            offers = [cards[at : at + size] for at in range(len(cards) - size + 1)]
        case "arrange":
            cards = [card for pile in right for card in pile]
            cards = cards[1:] + cards[:1]
            offers = [[cards[at : at + 3] for at in range(0, len(cards), 3)]]
        case "count_hu":
            offers = [right + 1, max(right - 1, 0)]
        case "move":
            offers = [each["move"] for each in shown["moves"]]
    return [answer for answer in offers if not task.grade(answer).right]


def follow_hints(seen, chance):
    return hint(seen).action


def play_out(task, player, seed=0):
    """The events of a play step's game, with `player` in the learner's seat."""
    state, chance, bot = task.start.copy(), Random(seed), load_bot(task.step.opponents)
    while (seat := state.actor) is not None:
        apply(state, (player if seat == task.step.seat else bot)(view(state, seat), chance))
    return state.events
