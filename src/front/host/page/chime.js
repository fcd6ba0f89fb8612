// The sound that says it is the person's turn, and the button that turns it off.

import { byId } from "./dom.js";
import { recall, remember } from "./preferences.js";

// In hertz and seconds.
const NOTES = [660, 880];
const NOTE_LENGTH = 0.13;
const LOUDNESS = 0.12;

export class Chime {
  #isOn = recall("sound") !== "off";
  /** @type {AudioContext | undefined} */
  #audio;

  constructor() {
    // Browsers allow sound only once the person has done something.
    for (const event of ["click", "keydown"]) addEventListener(event, () => this.#wake(), { capture: true });
    byId("sound").addEventListener("click", () => this.#toggle());
    this.#showSetting();
  }

  ring() {
    const audio = this.#audio;
    if (!this.#isOn || !audio) return;
    NOTES.forEach((frequency, index) => {
      const start = audio.currentTime + index * NOTE_LENGTH;
      const tone = new OscillatorNode(audio, { frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(LOUDNESS, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_LENGTH);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 2 * NOTE_LENGTH);
    });
  }

  #wake() {
    if (!this.#isOn) return;
    this.#audio ??= new AudioContext();
    // A machine with no speakers stays silent.
    this.#audio.resume().catch(() => {});
  }

  #toggle() {
    this.#isOn = !this.#isOn;
    remember("sound", this.#isOn ? "on" : "off");
    this.#showSetting();
    this.#wake();
    this.ring();
  }

  #showSetting() {
    byId("sound").textContent = this.#isOn ? "Sound: on" : "Sound: off";
  }
}
