/** Gets the guest's attention: the tab's title and icon, and the bell. */

import { element } from "./dom.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.12;

/** @type {AudioContext | undefined} */
let audio;

/** @param {string} status What the table is waiting for the guest to do, if anything. */
export function showStatus(status) {
  const icon = element("icon", HTMLLinkElement);
  const href = status ? "icon-turn.svg" : "icon.svg";
  document.title = status ? `● ${status} · passgo` : "passgo";
  if (icon.getAttribute("href") !== href) icon.href = href;
}

/** Browsers allow no sound or vibration until the page has been touched. */
export function ringBell() {
  if (!navigator.userActivation?.hasBeenActive) return;
  navigator.vibrate?.(80);
  audio ??= new AudioContext();
  if (audio.state === "suspended") audio.resume();
  for (const [index, frequency] of CHIME_HERTZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.08, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_SECONDS);
  }
}
