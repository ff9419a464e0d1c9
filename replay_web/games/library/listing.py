"""Games and import results as the library's page and the API give them."""

from recorder.bots.players import marked_name
from replay_web.games.library.api_models import ListedGame, RecordFault, UploadedRecord
from replay_web.games.library.demos import demo_games, readers_title, shown_title
from replay_web.games.library.importing import Imported
from replay_web.games.library.models import Game
from replay_web.platform.storage.database import db
from schemas.errors import HuapaiError


def listed_game(game: Game) -> ListedGame:
    return ListedGame(
        id=game.id,
        title=game.title,
        label=readers_title(game),
        shown_title=shown_title(game),
        players=game.plain_names,
        played_at=game.shown_time.isoformat(),
        result=game.result,
        winner=game.winner,
        winner_name=None if game.winner is None else marked_name(game.names[game.winner]),
        hu=None if game.winner is None else game.hu,
        points=game.points,
        shared=game.shared,
        deleted=game.deleted_at is not None,
    )


def listed_demos() -> list[ListedGame]:
    return [listed_game(game) for game in demo_games(db())]


def record_fault(fault: HuapaiError | None) -> RecordFault | None:
    return RecordFault(code=fault.code, message=fault.message, event=fault.event) if fault else None


def uploaded_record(result: Imported) -> UploadedRecord:
    return UploadedRecord(
        file=result.file, status=result.status, id=result.id, fault=record_fault(result.fault)
    )
