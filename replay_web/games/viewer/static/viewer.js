/** The viewer's page: the board, and the parts around it. */
import { card } from "../../../ui/static/cards.js";
import { el, find } from "../../../ui/static/dom.js";
import { t, words } from "../../../ui/static/words.js";
import { createBoard } from "../../../ui/static/board.js";
import { eventList } from "./event_list.js";
import { followMenu } from "./menu.js";
import { followNotes } from "./notes.js";
import { followPresenting } from "./presenting.js";
import { addTab, boardNow, game, go, linkTo, onChange, onDecorated, place } from "./replay.js";
import { followTransport } from "./transport.js";
import { worthPanel } from "./worth.js";

const board = createBoard({ onseat: (seat) => go({ seat }) });
find(".viewer-board").replaceChildren(board.element);

// Every face is fetched now, so that no step waits for a picture.
const faces = [null, ...Object.keys(words.pinyin)].map((face) => card(face));
find(".viewer").append(el("template", {}, faces));

let shown = { key: "", board: boardNow() };
onDecorated((options) => {
  // The same object is drawn again without its animation.
  const key = linkTo();
  if (key !== shown.key) shown = { key, board: boardNow() };
  board.draw(shown.board, options);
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
  // Safari refuses an address that changes as fast as a scrubber moves.
  addressTimer = setTimeout(keepAddress, 200);
});

function keepAddress() {
  const url = new URL(location.href);
  url.searchParams.set("open", "0");
  for (const [name, value] of new URL(linkTo(), url).searchParams) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
  if (!game.variation) document.cookie = `replayed=${game.id}.${place.step}; path=/; max-age=2592000; samesite=lax`;
}

followTransport();
addTab("worth", t("胡 count"), worthPanel());
addTab("events", t("Events"), eventList());
followNotes();
followPresenting();
followMenu();
// On a short screen the table matters more than the heading above it.
if (!scrollY && !document.querySelector(".viewer-banner.bad") && innerWidth < 1000) {
  const { top, bottom } = board.element.getBoundingClientRect();
  const covered = innerHeight > innerWidth ? find(".transport").offsetHeight : innerHeight;
  scrollTo(0, Math.min(top - 4, bottom - innerHeight + covered));
}
