from replay_web.platform.features import Feature
from replay_web.teach.classes import class_table, merging, pupil_routes, routes, teacher_routes
from replay_web.teach.classes.deal_comparison import DealComparison

CLASSES = Feature(
    __package__,
    blueprints=[routes.blueprint, pupil_routes.blueprint, teacher_routes.blueprint],
    slots=[
        *("course_actions", "home_resume", "learn", "lesson_actions", "lesson_end"),
        *("my_table_actions", "table_elsewhere", "teach"),
    ],
    page_data=[DealComparison],
    before_merge=merging.join_stays,
    class_tables=class_table.PUPILS_TABLES,
)
