/** The viewer's pictures: the position as a question, the game's ending, and whatever a plug-in adds. */
import { endingPicture } from "../../library/static/game_menu.js";
import { api } from "../../../ui/static/api.js";
import { localDate, pictureButton } from "../../../ui/static/pictures.js";
import { t } from "../../../ui/static/words.js";
import { game, lastStep, place, timeline } from "./replay.js";

/** @import { PictureChoice } from "../../../ui/static/pictures.js" */

/** @type {() => PictureChoice | undefined} */
let plugged = () => undefined;

/** @param {typeof plugged} choice A plug-in's picture of what it shows now, if any. It comes first. */
export function offerPicture(choice) {
  plugged = choice;
}

function choices() {
  const { step, seat, ended } = place;
  const variation = game.variation ? { variation: game.variation } : {};
  const query = { ...localDate(), ...variation, step, seat };
  const question = !timeline.seats[timeline.steps[step].seats[seat][1]].unknown && {
    label: t("Which to throw?"),
    make: () => api("GET /records/{game_id}/pictures/question", { game_id: game.id, query }),
  };
  const ending = (ended || !question) && endingPicture(game.id, variation);
  return step === lastStep ? [ending, plugged(), question] : [plugged(), question, ending];
}

export const viewerPictureButton = () => pictureButton(choices);
