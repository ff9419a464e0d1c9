from replay_web.platform.features import Feature
from replay_web.teach.live import (
    deal_routes,
    held_back,
    missed_routes,
    phone_routes,
    rooms,
    teacher_routes,
)

LIVE = Feature(
    __package__,
    blueprints=[
        teacher_routes.blueprint,
        phone_routes.blueprint,
        held_back.blueprint,
        deal_routes.blueprint,
        missed_routes.blueprint,
    ],
    slots=[
        "class_actions",
        "homework",
        "lesson_actions",
        "table_head",
        "teach",
        "viewer_head",
        "viewer_teach",
    ],
    clean_up=[rooms.delete_old_rooms],
)
