/** The table's pictures: how the game ended, and the match's scores. */
import { api } from "../../../ui/static/api.js";
import { localDate, pictureButton } from "../../../ui/static/pictures.js";
import { t } from "../../../ui/static/words.js";
import { game, page } from "./connection.js";

function choices() {
  const { match, result } = game;
  const asked = { table_id: page.id, query: localDate() };
  const ending = result && { label: t("The ending"), make: () => api("GET /tables/{table_id}/pictures/ending", asked) };
  const scores = match && { label: t("The scores"), make: () => api("GET /tables/{table_id}/pictures/scores", asked) };
  return match && match.game > 1 && match.game === match.games ? [scores, ending] : [ending, scores];
}

export const tablePictureButton = () => pictureButton(choices);
