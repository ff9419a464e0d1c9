"""Where one learner stands in the course: what is finished, what they may skip, what is next."""

from typing import NamedTuple

from sqlalchemy.orm import Session

from replay_web.learn.lessons.editions import built_in
from replay_web.learn.lessons.learner import ALWAYS
from replay_web.learn.lessons.lesson_progress import ProgressSummary, next_up, progress_in_lessons
from replay_web.learn.lessons.placement import placement_edition
from tutorials.course import PRIOR_KNOWLEDGE, course, earlier_course


class CourseProgress(NamedTuple):
    lessons: list[ProgressSummary]
    #: Its `done` are the questions that were answered right, the last time that it was taken.
    placement: ProgressSummary
    #: Whether a lesson of the earlier course is finished.
    carried_over: bool

    @property
    def begun(self) -> bool:
        return any(each.updated_at or each.known for each in self.lessons)

    @property
    def up(self) -> ProgressSummary | None:
        """The lesson to go on with. After a placement check, the first that is to do."""
        return next_up(self.lessons, self.placement.updated_at or ALWAYS)

    def left_after(self, lesson_id: str) -> list[ProgressSummary]:
        """The lessons that are to do once this one is finished."""
        return [each for each in self.lessons if each.to_do and each.edition.id != lesson_id]

    def following(self, lesson_id: str) -> ProgressSummary | None:
        """The next lesson that the learner does not skip, unless this one ends the course."""
        ids = [each.edition.id for each in self.lessons]
        if lesson_id not in ids:
            return None
        this, *later = self.lessons[ids.index(lesson_id) :]
        if this.to_do and not self.left_after(lesson_id):
            return None
        return next((each for each in later if not each.known), None)


def course_progress(session: Session, user_id: str) -> CourseProgress:
    editions = [placement_edition(), *built_in().values()]
    placement, *lessons = progress_in_lessons(session, user_id, editions)
    by_id = {each.edition.id: each for each in lessons}
    finished = [name for name in earlier_course() if by_id[name].finished]
    known = {
        name
        for name, prior in PRIOR_KNOWLEDGE.items()
        if prior.is_shown_by(placement.done, finished) and not by_id[name].finished
    }
    lessons = [by_id[name]._replace(known=name in known) for name in course()]
    return CourseProgress(lessons, placement, bool(finished))
