/** The buttons under the hand, and the menu. */
import { api } from "../../../ui/static/api.js";
import { el, find } from "../../../ui/static/dom.js";
import { goTo } from "../../../ui/static/taps.js";
import { attempt, confirmed, openDialog } from "../../../ui/static/ui.js";
import { t } from "../../../ui/static/words.js";
import { saveArrangement } from "./arrangement.js";
import { ask } from "./coaching.js";
import { changeSeat, game, leaveTable, page, takeBack } from "./connection.js";
import { invitation } from "./lobby.js";
import { scoreSection } from "./match_score.js";
import { choosePhrase, maySpeak } from "./phrases.js";
import { tablePictureButton } from "./pictures.js";
import { soundsOn, switchSounds } from "./sounds.js";
import { speechOn, switchSpeech, watchVoices } from "./speech.js";

const menu = find("#table-menu", HTMLDialogElement);
/** @param {string} name */
const tool = (name) => find(`[data-tool="${name}"]`);
const [helpSwitch, soundSwitch, speechSwitch] = ["help", "sound", "speech"].map((name) =>
  find("input", HTMLInputElement, tool(name)),
);

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const HANDLERS = {
  arrange: () => saveArrangement({ arrange: true }),
  hint: (button) => ask("hint", button),
  why: (button) => ask("why", button),
  "take-back": (button) => attempt(button, () => takeBack({ version: game.version, skip_idle: true })),
  trustee: (button) => attempt(button, () => changeSeat({ trustee: !game.players[game.seat ?? 0].trustee })),
  say: choosePhrase,
  score: () => game.match && openDialog(t("Match score"), ...scoreSection(game.match), tablePictureButton()),
  invite: () => openDialog(t("Invite someone"), invitation()),
  history: (button) =>
    attempt(button, async () => {
      const view = await api("GET /tables/{table_id}", { table_id: page.id });
      const lines = view?.history.reverse().map((step) => el("li", {}, step.text));
      openDialog(t("The game so far"), el("ol", { reversed: true, class: "small" }, lines));
    }),
  leave: async () => {
    const sure = await confirmed(
      t("Give up my seat"),
      game.seat === null
        ? t("Your seat is free from the next game on. If you come back, your points are still yours.")
        : t("A bot plays the rest of this game for you, and its record comes to your library."),
      t("Leave the table"),
    );
    if (sure && (await leaveTable())) goTo(page.back ?? "/play");
  },
};

for (const [name, use] of Object.entries(HANDLERS)) {
  tool(name).addEventListener("click", () => {
    menu.close();
    use(tool(name));
  });
}
soundSwitch.checked = soundsOn;
soundSwitch.addEventListener("change", () => switchSounds(soundSwitch.checked));
speechSwitch.checked = speechOn;
speechSwitch.addEventListener("change", () => switchSpeech(speechSwitch.checked));
watchVoices((found) => (tool("speech").hidden = !found));
helpSwitch.addEventListener("change", () => changeSeat({ help: helpSwitch.checked }));

/** @param {boolean} caughtUp */
export function drawTools(caughtUp) {
  const own = game.player === null ? null : game.players[game.player];
  const seated = own && !own.gone;
  const playing = seated && game.seat !== null;
  const { help, match, code } = game;
  const shown = {
    arrange: playing,
    trustee: playing,
    leave: seated,
    hint: help,
    why: help,
    "take-back": help,
    help,
    say: maySpeak(),
    score: match,
    invite: code,
  };
  for (const [name, wanted] of Object.entries(shown)) tool(name).hidden = !wanted;
  tool("hint").toggleAttribute("disabled", !caughtUp || !game.actions.length);
  tool("take-back").toggleAttribute("disabled", !caughtUp || !help?.take_back);
  tool("trustee").setAttribute("aria-pressed", String(Boolean(own?.trustee)));
  helpSwitch.checked = Boolean(help?.live);
}
