/** The end of a game: the winning hand counted, the match's score, and what comes next. */
import { api } from "../../../ui/static/api.js";
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { measure } from "../../../ui/static/measure.js";
import { finalWaits } from "../../../ui/static/final_waits.js";
import { scoreSheet } from "../../../ui/static/score.js";
import { attempt } from "../../../ui/static/ui.js";
import { plural, t } from "../../../ui/static/words.js";
import { createBoard, resultSeal } from "../../../ui/static/board.js";
import { goTo } from "../../../ui/static/taps.js";
import { amongFriends, game, page } from "./connection.js";
import { rulesLink } from "./lobby.js";
import { matchVerdict, scoreSection, signed } from "./match_score.js";
import { followMatch } from "./next_game.js";
import { maySpeak, phraseButton } from "./phrases.js";
import { tablePictureButton } from "./pictures.js";

/** @import { TableMatch, TableResult } from "openapi" */

const ending = find(".ending");
const onward = el("div", { class: "onward row" });
const call = el("p", { class: "small", role: "status" });
let following = false;
/** @type {string | null} The match's latest table, which can be several games on for someone who rested. */
let latest = null;

/** @param {TableResult} result */
export function drawResult(result) {
  const { match, record, seat, player: own } = game;
  const first = !ending.hasChildNodes();
  if (match?.next && !following) {
    following = true;
    fill(call, t("The next game is waiting."));
    if (own !== null && !game.players[own].gone && amongFriends())
      followMatch(match.next, call, ({ id }) => (latest = id));
  }
  fill(
    onward,
    call,
    maySpeak() && phraseButton(),
    record &&
      el(
        "a",
        { class: "button large", href: seat === null ? `/records/${record}` : `/records/${record}?review=${seat}` },
        icon(seat === null ? "play" : "chart"),
        seat === null ? t("Replay the game") : t("Review the game"),
      ),
    page.back && el("a", { class: "button primary large", href: page.back }, t("Go back")),
    match &&
      (own === null
        ? match.next && el("a", { class: "button primary large", href: `/play/${match.next}` }, t("Next game"))
        : nextButton(match)),
    !match && !page.back && el("a", { class: "button primary large", href: "/play" }, t("Open a table")),
  );
  if (!first) return;
  const board = createBoard({ sentence: false });
  board.draw(result.board);
  const head = headline(result);
  fill(
    ending,
    head,
    result.final_hands && finalWaits(result.final_hands, { ...result.board, you: seat }),
    result.score && measure(el("div", { class: "panel" }, scoreSheet(result.score, { rules: game.rules }))),
    el(
      "div",
      { class: "stack" },
      match && el("div", { class: "panel" }, el("h3", {}, t("Match score")), scoreSection(match)),
      board.element,
      el("p", { class: "muted small" }, rulesLink(), !match && page.match_text && ` · ${page.match_text}`),
      result.seed !== null && el("p", { class: "muted small" }, t("Seed: {seed}", { seed: result.seed })),
    ),
    onward,
  );
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  head.focus({ preventScroll: true });
}

/** @param {TableResult} result */
function headline(result) {
  const { winner, fed_by, paid, score } = result;
  const names = game.players.map((player) => player.label);
  const lines = [];
  if (score) lines.push(plural("{hu} 胡 for {n} point", "{hu} 胡 for {n} points", score.points ?? 0, { hu: score.hu }));
  else lines.push(t("The wall ran out."));
  if (fed_by !== null)
    lines.push(fed_by === game.seat ? t("On your discard") : t("On {name}'s discard", { name: names[fed_by] }));
  const title =
    winner === null
      ? t("Nobody wins this game")
      : winner === game.seat
        ? t("You win!")
        : t("{name} wins", { name: names[winner] });
  return el(
    "div",
    { class: "verdict felt", tabindex: -1 },
    el(
      "a",
      { class: "button quiet square", href: page.back ?? "/play", "aria-label": t("Step away from the table") },
      icon("left"),
    ),
    el("span", { "aria-hidden": "true" }, resultSeal(winner !== null)),
    el(
      "div",
      {},
      el("h2", {}, title),
      facts(lines),
      paid && facts(paid.map((points, seat) => `${names[seat]} ${signed(points)}`)),
      game.match && matchVerdict(game.match),
      whoRestsNext(result),
      tablePictureButton(),
    ),
  );
}

/**
 * A line that breaks between its parts, rather than within one.
 * @param {string[]} parts
 */
const facts = (parts) =>
  el(
    "p",
    { class: "facts" },
    parts.flatMap((part) => [el("span", {}, part), " "]),
  );

/** @param {TableResult} result */
function whoRestsNext({ next_dealer, next_resting }) {
  if (next_dealer === null || next_resting === null || game.match?.game === game.match?.games) return null;
  const [dealer, name] = [next_dealer, next_resting].map((index) => {
    const { label: name, gone } = game.players[index];
    if (index === game.player) return name;
    return gone ? t("whoever takes {name}'s seat", { name }) : name;
  });
  const text =
    next_resting === game.player
      ? t("Next game: {dealer} deals, and you rest.", { dealer })
      : next_dealer === game.player
        ? t("Next game: you deal, and {name} rests.", { name })
        : game.player !== null && game.seat === null
          ? t("Next game: you play. {dealer} deals, and {name} rests.", { dealer, name })
          : t("Next game: {dealer} deals, and {name} rests.", { dealer, name });
  return el("p", { class: "who-rests small" }, text);
}

/** @param {TableMatch} match */
function nextButton(match) {
  const onclick = () =>
    attempt(button, async () => {
      const next = await (latest && latest !== game.match?.next
        ? api("POST /tables/{table_id}/join", { table_id: latest, body: {} })
        : api("POST /tables/{table_id}/next", { table_id: page.id }));
      goTo(`/play/${next.id}`, { replace: true });
    });
  /** @type {HTMLElement} */
  const button = el(
    "button",
    { class: "button primary large", type: "button", onclick },
    match.game === match.games ? t("New match") : t("Next game"),
  );
  return button;
}
