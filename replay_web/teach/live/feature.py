from replay_web.platform.features import Feature
from replay_web.teach.live import held_back, phone_routes, rooms, teacher_routes

LIVE = Feature(
    __package__,
    blueprints=[teacher_routes.blueprint, phone_routes.blueprint, held_back.blueprint],
    slots=["class_actions", "lesson_actions", "teach", "viewer_teach"],
    clean_up=[rooms.delete_old_rooms],
)
