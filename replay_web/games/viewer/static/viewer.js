/** The viewer's page: the board, and the parts around it. */
import { card } from "../../../ui/static/cards.js";
import { el, find } from "../../../ui/static/dom.js";
import { t, words } from "../../../ui/static/words.js";
import { createBoard } from "../../../ui/static/board.js";
import "./drawn_game.js";
import { fitBoard } from "../../../ui/static/board_fit.js";
import { measureNow } from "../../../ui/static/measure.js";
import { setUpDock, showTable } from "./dock.js";
import { eventList } from "./event_list.js";
import { setUpMenu } from "./menu.js";
import { setUpNotes } from "./notes.js";
import { viewerPictureButton } from "./pictures.js";
import { setUpPresenting } from "./presenting.js";
import { addTab, boardNow, game, go, linkTo, onChange, onDecorated, place } from "./replay.js";
import { setUpTransport } from "./transport.js";
import { huCountPanel } from "./hu_count.js";

const board = createBoard({ onseat: (seat) => go({ seat }) });
find(".viewer-board").replaceChildren(board.element);
const fit = fitBoard(find(".viewer-board"));
function fitTable() {
  measureNow(board.element);
  fit();
}

// Every face is fetched now, so that no step waits for a picture.
const faces = [null, ...Object.keys(words.pinyin)].map((face) => card(face));
find(".viewer").append(el("template", {}, faces));

let shown = { key: "", board: boardNow() };
onDecorated((options) => {
  // The board skips its animation when given the same object, so a new one is made only after a move.
  const key = linkTo();
  if (key !== shown.key) shown = { key, board: boardNow() };
  board.draw(shown.board, options);
  fitTable();
});

const seatChoice = find("#watched-seat", HTMLSelectElement);
const openChoice = find("#open-hands");
seatChoice.addEventListener("change", () => go({ seat: Number(seatChoice.value) }));
openChoice.addEventListener("click", () => go({ open: !place.open }));
onChange(({ seat, open }) => {
  seatChoice.value = String(seat);
  openChoice.setAttribute("aria-pressed", String(open));
});

const opened = linkTo();
let addressTimer = 0;
onChange(() => {
  clearTimeout(addressTimer);
  if (!addressTimer && linkTo() === opened) return;
  // Debounced, since Safari refuses changes of address that come as fast as a scrubber moves.
  addressTimer = setTimeout(rememberPlace, 200);
});

/** Put the place in the address bar, and in the cookie from which the home page offers to resume. */
function rememberPlace() {
  const url = new URL(location.href);
  url.searchParams.set("open", "0");
  url.searchParams.delete("review");
  for (const [name, value] of new URL(linkTo(), url).searchParams) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
  const name = game.title ? game.label : game.default_title;
  const title = place.step ? t("{title}, step {n}", { title: name, n: place.step }) : name;
  document.title = `${title} · ${t("Huapai")}`;
  if (!game.variation) document.cookie = `replayed=${game.id}.${place.step}; path=/; max-age=2592000; samesite=lax`;
}

setUpTransport();
addTab("hu-count", t("胡 count"), huCountPanel());
addTab("events", t("Events"), eventList());
setUpNotes();
setUpPresenting();
setUpMenu();
find("#share").before(viewerPictureButton());
setUpDock(fitTable);
// On a short screen the table matters more than the heading above it.
if (document.querySelector(".viewer-banner:is(.bad, .warn)")) scrollTo(0, 0);
else if (!scrollY) showTable();
