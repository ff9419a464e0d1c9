/** Set phrases among friends: choosing one, and showing and speaking what is said. */
import { el, find, icon } from "../../../ui/static/dom.js";
import { openDialog, toast } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { amongFriends, game, page, sayPhrase } from "./connection.js";
import { speak } from "./speech.js";
import { showPhrase } from "./table_board.js";

/** @import { TablePhrase } from "openapi" */

/** @type {(string | undefined)[] | undefined} By player, when the last phrase that was shown was said. */
let heard;

export const maySpeak = () => amongFriends() && game.player !== null && !game.players[game.player].gone;

export function choosePhrase() {
  const buttons = Object.entries(page.phrases).map(([phrase, text]) => {
    const onclick = () => {
      chooser.close();
      sayPhrase({ phrase: /** @type {TablePhrase["phrase"]} */ (phrase) });
    };
    return el("button", { class: "button", type: "button", onclick }, text);
  });
  const chooser = openDialog(t("Say something"), el("div", { class: "phrases" }, buttons));
}

/** For the lobby and the result, which have no row of tools. */
export function phraseButton() {
  const label = t("Say something");
  const attributes = { class: "button square phrase-button", type: "button", "aria-label": label, title: label };
  return el("button", { ...attributes, onclick: choosePhrase }, icon("chat"));
}

/** Show what has been said since the last view. A reload repeats nothing. */
export function hearPhrases() {
  const before = heard;
  heard = game.players.map(({ said }, index) => said?.at ?? before?.[index]);
  game.players.forEach(({ label, said }, index) => {
    if (!said || !before || said.at === before[index]) return;
    const line = t("{name}: {phrase}", { name: label, phrase: said.text });
    if (find(".live").hidden) toast(line);
    else showPhrase(index, said.text, line);
    speak(said.text, document.documentElement.lang);
  });
}
