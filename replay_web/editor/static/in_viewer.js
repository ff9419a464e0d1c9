/** The editor's buttons in the viewer. */
import { find } from "../../site/static/dom.js";
import { attempt } from "../../site/static/ui.js";
import { game, place } from "../../viewer/static/replay.js";
import { addPosition } from "./add_position.js";
import { startFromGame } from "./starting.js";

const [make, add] = [find("#make-lesson"), find("#add-position")];
make.addEventListener("click", () => attempt(make, () => startFromGame(game.id)));
add.addEventListener("click", () => attempt(add, () => addPosition({ game: game.id, event: place.step, seat: place.seat })));
