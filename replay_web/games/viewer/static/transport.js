/** The transport controls, which move through a game: buttons, the scrubber, keys, swipes and autoplay. */
import { el, fill, find, icon } from "../../../ui/static/dom.js";
import { t } from "../../../ui/static/words.js";
import { go, lastStep, nearestTold, onChange, onMarked, place, timeline, toldAt } from "./replay.js";

const PAUSE_MS = 1400;
const SPEEDS = [1, 2, 4, 0.5];
const SWIPE_PX = 40;
const MELDS = ["dui", "zhao", "tong", "fan"];

const bar = find(".transport");
const scrubber = find("input", HTMLInputElement, bar);
/** @param {string} name */
const button = (name) => find(`[data-move="${name}"]`, HTMLElement, bar);
let timer = 0;
let speed = SPEEDS[0];

/** @param {number} step */
export const isMeld = (step) => MELDS.includes(timeline.steps[step].type);

/** @param {number} direction */
function move(direction) {
  go({ step: nearestTold(place.step + direction, direction) });
}

/**
 * Go to the watched seat's next or previous discard or meld.
 * @param {number} direction
 */
function jump(direction) {
  const own = (/** @type {number} */ step) =>
    timeline.steps[step].seat === place.seat && (isMeld(step) || timeline.steps[step].type === "discard");
  let step = place.step + direction;
  while (timeline.steps[step] && !own(step)) step += direction;
  go({ step });
}

/** @param {boolean} on */
function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(tick, PAUSE_MS / speed) : 0;
  fill(button("play"), icon(on ? "pause" : "play"));
  button("play").setAttribute("aria-label", on ? t("Pause") : t("Play the game through"));
}

function tick() {
  move(1);
  if (place.step === lastStep) play(false);
}

/** @param {() => void} work */
const stoppingAutoplay = (work) => () => {
  play(false);
  work();
};

/** @type {Record<string, () => void>} */
const MOVES = {
  first: stoppingAutoplay(() => go({ step: 0 })),
  back: stoppingAutoplay(() => move(-1)),
  next: stoppingAutoplay(() => move(1)),
  last: stoppingAutoplay(() => go({ step: lastStep })),
  play() {
    if (!timer && place.step === lastStep) go({ step: 0 });
    play(!timer);
  },
  speed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    fill(button("speed"), `${speed}×`);
    play(Boolean(timer));
  },
};

/** @type {Record<string, () => void>} */
const KEYS = {
  ArrowLeft: MOVES.back,
  ArrowRight: MOVES.next,
  Home: MOVES.first,
  End: MOVES.last,
  " ": MOVES.play,
  "[": stoppingAutoplay(() => jump(-1)),
  "]": stoppingAutoplay(() => jump(1)),
  s: () => go({ seat: (place.seat + 1) % timeline.names.length }),
  o: () => go({ open: !place.open }),
};

/**
 * Bind a keyboard shortcut.
 * @param {string} key
 * @param {() => void} work
 */
export function onKey(key, work) {
  KEYS[key] = work;
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const { target, key } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target !== scrubber && target.closest('input:not([type="checkbox"]), textarea, select, dialog')) return;
  if (key === " " && target.closest('button, summary, [type="checkbox"]')) return;
  // A presenter's clicker sends the page keys.
  const clicked = document.body.matches(".presenting") && { PageUp: MOVES.back, PageDown: MOVES.next }[key];
  const work = clicked || KEYS[key.length === 1 ? key.toLowerCase() : key];
  if (!work) return;
  event.preventDefault();
  work();
}

/** @param {HTMLElement} surface */
function setUpSwipes(surface) {
  /** @type {PointerEvent | undefined} */
  let down;
  surface.addEventListener("pointerdown", (event) => (down = event));
  surface.addEventListener("pointerup", (up) => {
    if (!down || up.pointerType === "mouse" || !up.isPrimary) return;
    const across = up.clientX - down.clientX;
    if (Math.abs(across) > Math.max(SWIPE_PX, Math.abs(up.clientY - down.clientY)))
      MOVES[across < 0 ? "next" : "back"]();
  });
}

export function setUpTransport() {
  scrubber.max = String(lastStep);
  for (const [name, work] of Object.entries(MOVES)) button(name).addEventListener("click", work);
  scrubber.addEventListener(
    "input",
    stoppingAutoplay(() => go({ step: scrubber.valueAsNumber })),
  );
  document.addEventListener("keydown", handleKey);
  setUpSwipes(find(".viewer-board"));
  onChange(({ step, asking }) => {
    if (asking) play(false);
    scrubber.value = String(step);
    scrubber.style.setProperty("--done", String(step / (lastStep || 1)));
    scrubber.setAttribute("aria-valuetext", `${step}: ${toldAt(step)?.text ?? ""}`);
    fill(find(".step-count"), el("b", {}, step), `/${lastStep}`);
    for (const name of ["first", "back"]) button(name).setAttribute("aria-disabled", String(step === 0));
    for (const name of ["next", "last"]) button(name).setAttribute("aria-disabled", String(step === lastStep));
  });
  onMarked((marksAt) => {
    const ticks = timeline.steps.map((_, step) => {
      const tone = marksAt(step)[0]?.tone ?? (isMeld(step) && "meld");
      return tone && el("i", { class: tone, style: { "--at": step / (lastStep || 1) } });
    });
    fill(find(".ticks"), place.asking ? [] : ticks);
  });
}
