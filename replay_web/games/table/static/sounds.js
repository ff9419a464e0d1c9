/** A few short sounds, synthesised with Web Audio. They are off until the player turns them on. */
import { loadPreference, savePreference } from "./open_table.js";

/** Each note as its pitch in hertz, its start and its length in seconds. */
const TUNES = {
  discard: [
    [190, 0, 0.07],
    [820, 0, 0.03],
  ],
  call: [
    [523, 0, 0.12],
    [784, 0.1, 0.2],
  ],
  turn: [[880, 0, 0.16]],
  tick: [[1320, 0, 0.04]],
  win: [
    [523, 0, 0.15],
    [587, 0.12, 0.15],
    [659, 0.24, 0.15],
    [784, 0.36, 0.15],
    [1047, 0.48, 0.5],
  ],
};

export let soundsOn = Boolean(loadPreference("sounds"));
/** @type {AudioContext | undefined} */
let audio;

// A browser allows sound only after a touch, a click or a key.
function wake() {
  if (soundsOn) (audio ??= new AudioContext()).resume();
}
addEventListener("pointerup", wake);
addEventListener("keydown", wake);

/** @param {boolean} on */
export function switchSounds(on) {
  savePreference("sounds", (soundsOn = on));
  wake();
  sound("call");
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!soundsOn || !audio) return;
  for (const [frequency, start, length] of TUNES[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
