/** Speaking cards, calls and phrases with the browser's own voices. Without a fitting voice it is silent. */
import { pageData } from "../../../ui/static/dom.js";
import { loadPreference, savePreference } from "./open_table.js";

/** @import { TablePage, TableStep } from "openapi" */

/** Alone, 子 may lose its tone, and 己 and 别杠 be misread, so a voice is given characters with one reading. */
const SOUNDS_LIKE = new Map([
  ["子", "紫"],
  ["己", "挤"],
  ["别杠", "蹩杠"],
]);
/** @type {Partial<Record<TableStep["type"], string>>} 和 would be read as hé. */
const CALLED = { dui: "对", zhao: "招", tong: "统", fan: "泛", win: "胡了", exhausted: "黄庄" };
/** A voice that is further behind than this would be telling of an earlier round. */
const MOST_WAITING = 3;

/** @type {SpeechSynthesis | undefined} Some browsers within apps have none. */
const synthesis = window.speechSynthesis;
/** @type {TablePage} */
const { back } = pageData("about");

/** On unless the player has switched it or the sounds off, or this is a lesson's deal, which a whole room may play. */
export let speechOn = Boolean(loadPreference("speech") ?? loadPreference("sounds") ?? !back);
let waiting = 0;

/**
 * The best voice for a language. Voices arrive late, so it is looked for each time.
 * @param {string} lang
 */
function voiceFor(lang) {
  const wanted = lang.startsWith("zh") ? /^(zh|cmn)(?![a-z])(?!.*(hk|mo|yue))/i : /^en(?![a-z])/i;
  /** @param {SpeechSynthesisVoice} voice One on the device needs no internet. */
  const rank = (voice) => 4 * Number(voice.localService) + 2 * Number(/cn/i.test(voice.lang)) + Number(voice.default);
  const voices = synthesis?.getVoices().filter((voice) => wanted.test(voice.lang)) ?? [];
  return voices.sort((a, b) => rank(b) - rank(a))[0];
}

/** @param {(found: boolean) => void} listener Told now, and when it may have changed, whether there is a voice. */
export function watchVoices(listener) {
  const notify = () => listener(Boolean(voiceFor("zh") ?? voiceFor(document.documentElement.lang)));
  // Before iOS 16 it is no event target.
  synthesis?.addEventListener?.("voiceschanged", notify);
  addEventListener("click", notify, true);
  notify();
}

// iOS lets a page speak only once it has spoken within a tap.
function unlock() {
  if (!speechOn || !synthesis) return;
  for (const type of ["click", "touchend"]) removeEventListener(type, unlock, true);
  synthesis.speak(new SpeechSynthesisUtterance(""));
}
for (const type of ["click", "touchend"]) addEventListener(type, unlock, true);
addEventListener("pagehide", hush);

function hush() {
  waiting = 0;
  synthesis?.cancel();
}

/** @param {boolean} on */
export function switchSpeech(on) {
  savePreference("speech", (speechOn = on));
  hush();
  speak("上大人");
}

/**
 * @param {string} text
 * @param {string} [lang]
 */
export function speak(text, lang = "zh") {
  const voice = speechOn && !document.hidden && voiceFor(lang);
  if (!voice || !synthesis) return;
  if (!synthesis.pending) waiting = 0;
  if (++waiting > MOST_WAITING) hush();
  const utterance = new SpeechSynthesisUtterance(text);
  synthesis.speak(Object.assign(utterance, { voice, lang: voice.lang.replace("_", "-"), rate: 1.1 }));
}

/**
 * Say what a player would at a real table: a discard or a call. Never a drawn card or what lies face down.
 * @param {TableStep} step
 */
export function speakStep({ type, cards }) {
  const text = type === "discard" ? (SOUNDS_LIKE.get(cards[0]) ?? cards[0]) : CALLED[type];
  if (text) speak(text);
}
