/** A bot's face, and the words that mark it as a bot. ui/bots.py draws the same on the server. */
import { el } from "./dom.js";

/** @import { BotLook } from "openapi" */

const SVG = "http://www.w3.org/2000/svg";
const FACES = new URL("bot_faces.svg", import.meta.url).pathname;

/** @param {BotLook} bot */
export function botFace({ head, look }) {
  const face = document.createElementNS(SVG, "svg");
  const attributes = { class: "face", "data-look": String(look), viewBox: "0 0 64 64", "aria-hidden": "true" };
  for (const [name, value] of Object.entries(attributes)) face.setAttribute(name, value);
  for (const part of [head, `look-${look}`])
    face.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `${FACES}#${part}`);
  return face;
}

/** @param {BotLook} bot */
export const botTag = ({ tag }) => el("small", { class: "bot-tag" }, tag);

/**
 * A player's name. A bot's has its face before it and its tag below.
 * @param {string} name
 * @param {BotLook | null} [bot]
 */
export const playerName = (name, bot) =>
  el("span", { class: "player-name" }, bot && botFace(bot), el("span", {}, name, bot && [" ", botTag(bot)]));
