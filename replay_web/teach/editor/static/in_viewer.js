/** The editor's buttons in the viewer. */
import { game, place } from "../../../games/viewer/static/replay.js";
import { addPosition } from "./add_position.js";
import { wire } from "./buttons.js";
import { startFromGame } from "./starting.js";

wire("#make-lesson", () => startFromGame(game.id));
wire("#add-position", () => addPosition({ game: game.id, event: place.step, seat: place.seat }));
