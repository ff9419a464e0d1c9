"""Reviews, trends and practice. The coach's figures and the exercises are free to change."""

from tests.compatibility.samples import RECORD, REVIEW
from tests.compatibility.transcript import under

TRENDS = {
    "same": "games wins mean_hu mean_points recent earlier reviewed pending",
    "types": "accuracy habits latest",
}
WORKED = "answer html explanation? score? cards"


def review(visit):
    me, other = visit.visitor(), visit.visitor()
    me("GET /trends", **TRENDS)
    me.make("game", "POST /records", RECORD)
    me("GET /records/{game}/review", same="stage review", types="progress")
    me.refused("GET /records/{game}/review/4/0")
    other.refused("POST /records/{game}/review")
    me("POST /records/{game}/review", types="stage progress review?")
    me.wait_for_review("{game}")
    me(
        "GET /records/{game}/review",
        same="stage review.seats.*.name review.seats.*.decisions.*.event review.steps.*.*.distance",
        types=f"progress {under('review', REVIEW)}",
    )
    me("POST /records/{game}/review", {"unknown": 1}, same="stage", types="review")
    me("GET /records/{game}/review/4/0", same="grade objection", types="loss reason")
    me("GET /records/{game}/review/4/12", types="grade loss reason objection?")
    me.refused("GET /records/{game}/review/4/99")
    me.refused("GET /records/{game}/review/0/0")

    me("PUT /records/{game}/seat", {"seat": None}, same="seat")
    me("PUT /records/{game}/seat", {"seat": 2}, same="seat")
    me.refused("PUT /records/{game}/seat", {"seat": 3})
    me.refused("PUT /records/{game}/seat", {})
    other.refused("PUT /records/{game}/seat", {"seat": 0})
    me("GET /trends", **TRENDS)
    me("POST /trends/reviews", **TRENDS)
    me.open("/records/{game}?review=2", "/records/trends")
    me.make("puzzle", "POST /practice", {"topic": "puzzles"})
    me("GET /practice/{puzzle}", types="id topic level? title origin? review? missed step")
    me.make("draft", "POST /drafts", {"game": visit.ids["game"]})


def practice(visit):
    me = visit.visitor()
    me("POST /practice", {"topic": "missed"}, same="id")
    for topic in ("round", "count", "waits", "discard"):
        me.make(topic, "POST /practice", {"topic": topic, "level": 1, "after": None})
        me(
            f"GET /practice/{{{topic}}}",
            same="topic level missed",
            types="id title origin? review? step.kind",
        )
    me("POST /practice", {"topic": "count", "level": "2", "after": "count-2-7"}, types="id")
    me("GET /practice/count-1-7", same="id topic level")
    me("POST /practice/count-1-7/hint", {"number": 0}, types="html")
    me("POST /practice/count-1-7/hint", types="html")
    right = me("POST /practice/count-1-7/reveal", types=WORKED)["answer"]
    me("GET /practice/count-1-7", same="missed")
    me("POST /practice/count-1-7/answer", {"answer": right + 1}, same="right worked", types="html")
    me("POST /practice/count-1-7/answer", {"answer": right}, same="right", types="html worked")
    me("GET /practice", types="missed own_puzzles " + under("levels.*", "topic level tried right"))
    me.refused("POST /practice", {})
    me.refused("POST /practice", {"topic": "count", "level": 99})
    me.refused("POST /practice/count-1-7/hint", {"number": 99})
    me.refused("POST /practice/count-1-7/answer", {"answer": "many"})
    me.refused("GET /practice/nothing")
    me.open("/learn/practice", "/learn/practice/count-1-7")
