// The press-to-talk button. The sound goes to our own server, and never to the browser's maker.

import { el, icon } from "./dom.js";

const RATE = 16_000;
const LONGEST_SECONDS = 15;
const HOLD_MS = 500; // A longer press records until it is let go; a shorter one until the next.

async function samplesOf(recording) {
  const sound = await new OfflineAudioContext(1, 1, RATE).decodeAudioData(
    await recording.arrayBuffer(),
  );
  return Int16Array.from(
    sound.getChannelData(0).subarray(0, RATE * LONGEST_SECONDS),
    (sample) => 32767 * Math.max(-1, Math.min(1, sample)),
  );
}

export class Microphone {
  #handlers;
  #finish = null; // Ends the recording under way.
  #pressedAt = null;

  /** `transcribe` takes 16 kHz samples, and resolves to their words. */
  constructor(handlers) {
    this.#handlers = handlers;
    this.element = el(
      "button",
      {
        type: "button",
        class: "button",
        hidden: true,
        title: "Press to talk, and again to send",
        "aria-label": "Press to talk",
        "aria-pressed": "false",
        style: { touchAction: "none", userSelect: "none" },
        onpointerdown: (event) => {
          if (event.button) return;
          this.element.setPointerCapture(event.pointerId);
          this.#pressedAt = this.#finish ? null : event.timeStamp;
          this.#toggle();
        },
        onpointerup: (event) => {
          if (this.#pressedAt && event.timeStamp - this.#pressedAt > HOLD_MS) this.#finish?.(true);
        },
        onclick: (event) => event.detail || this.#toggle(), // From a keyboard or a screen reader.
      },
      icon("microphone"),
    );
  }

  offer(offered) {
    this.element.hidden = !offered;
  }

  cancel() {
    this.#finish?.(false);
  }

  #toggle() {
    if (this.#finish) this.#finish(true);
    else if (this.element.getAttribute("aria-busy") !== "true") this.#ask();
  }

  async #ask() {
    const { onStart, transcribe, onWords, onProblem } = this.#handlers;
    if (!navigator.mediaDevices) {
      return onProblem("Browsers allow the microphone only over https. Please type instead.");
    }
    onStart();
    try {
      const recording = await this.#record();
      if (!recording) return;
      this.element.setAttribute("aria-busy", "true");
      const samples = await samplesOf(recording).catch(() => []); // Too short to hold any sound.
      const words = samples.length && (await transcribe(samples));
      if (words) onWords(words);
      else onProblem("I could not make out any words. Press the button, speak, and press again.");
    } catch (error) {
      onProblem(
        error instanceof DOMException
          ? "The microphone cannot be used. Allow it for this page, or type instead."
          : error.message,
      );
    } finally {
      this.element.setAttribute("aria-busy", "false");
    }
  }

  /** Resolves to the sound, or to null if it was cancelled. The microphone is then off again. */
  async #record() {
    const finished = new Promise((finish) => (this.#finish = finish));
    let stream, timer;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      const recorder = new MediaRecorder(stream);
      const recorded = new Promise((done) => (recorder.ondataavailable = done));
      recorder.start();
      this.element.setAttribute("aria-pressed", "true");
      timer = setTimeout(this.#finish, LONGEST_SECONDS * 1000, true);
      const wanted = await finished;
      recorder.stop();
      return wanted ? (await recorded).data : null;
    } finally {
      clearTimeout(timer);
      for (const track of stream?.getTracks() ?? []) track.stop();
      this.#finish = null;
      this.element.setAttribute("aria-pressed", "false");
    }
  }
}
