/** The editor's buttons in the viewer. */
import { game, place } from "../../../games/viewer/static/replay.js";
import { addPosition } from "./add_position.js";
import { enableButton } from "./buttons.js";
import { startFromGame } from "./start_draft.js";

enableButton("#make-lesson", () => startFromGame(game.id));
enableButton("#add-position", () => addPosition({ game: game.id, event: place.step, seat: place.seat }));
