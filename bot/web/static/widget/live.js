// Following a robot that drives itself, and going back through its runs.

import { el } from "./dom.js";

const POLL_MS = 250;
const ANSWER_SHOWN_MS = 6_000;
const TYPING_PAUSE_MS = 30_000; // Words that were left in the box must not hold the picture for ever.
const ENDINGS = { success: "success", failure: "failed", timeout: "out of moves" };
const OLDER = "\nolder"; // No run has a line break in its name.

export const drawsAnswer = (view) => view.routes.length > 0 || Object.keys(view.notes).length > 0;

/** How long an answer's picture stays before the robot is followed again. */
export const lingering = (view) => (drawsAnswer(view) ? ANSWER_SHOWN_MS : 0);

export class Follower {
  #live = el("button", { type: "button", class: "button", onclick: () => this.#toggle() }, "Live");
  #runs = el("select", {
    "aria-label": "Run",
    onchange: () => this.#choose(),
    onfocus: () => this.#list(),
    onpointerenter: () => this.#list(),
  });
  #slider = el("input", {
    type: "range",
    min: 0,
    "aria-label": "Move",
    oninput: () => this.#open({ episode: this.#at.episode, move: this.#slider.value }),
  });
  #label = el("span", { class: "where" });
  element = el(
    "div",
    { class: "timeline", role: "group", "aria-label": "The robot's runs", hidden: true },
    this.#live,
    this.#runs,
    this.#slider,
    this.#label,
  );
  #at = null; // The moment that is pictured.
  #follows = true;
  #heldUntil = { typing: 0, answer: 0 };
  #asking = 0;
  #version = "";
  #request = 0; // Counts what was asked to be shown, so that a late view never covers a newer one.
  #listed = { runs: [], more: false };
  #timer;
  #get;
  #stage;
  #onView;

  constructor({ get, stage, onView }) {
    this.#get = get;
    this.#stage = stage;
    this.#onView = onView;
  }

  /** What a question is about, if it is asked now. */
  get moment() {
    return this.#at ? { episode: this.#at.episode, move: this.#at.move } : undefined;
  }

  start() {
    this.stop();
    this.element.hidden = false;
    this.#resume();
    const timer = (this.#timer = {});
    (async () => {
      while (timer === this.#timer) {
        if (!document.hidden) await this.#poll();
        await new Promise((done) => setTimeout(done, POLL_MS));
      }
    })();
  }

  stop() {
    this.#timer = null;
    this.#request += 1;
  }

  /** "That" is the move that the visitor saw on beginning to type, so the picture waits. */
  typing(text) {
    this.#heldUntil.typing = text ? Date.now() + TYPING_PAUSE_MS : 0;
    this.#describe();
  }

  /** The picture also waits for the answer, which is drawn into it. */
  asking() {
    this.#asking += 1;
    this.#heldUntil.typing = 0;
  }

  /** With no view if the message was refused. */
  answered(view) {
    this.#asking -= 1;
    if (!view) return;
    this.#heldUntil.answer = Date.now() + lingering(view);
    if (this.#follows && !drawsAnswer(view)) return;
    this.#request += 1;
    this.#version = "";
    this.#show(view, false);
  }

  get #isHeld() {
    const until = Math.max(...Object.values(this.#heldUntil));
    return this.#asking > 0 || Date.now() < until || this.#stage.tab !== "now";
  }

  async #poll() {
    this.#describe();
    if (!this.#follows || this.#isHeld) return;
    const request = this.#request;
    const news = await this.#get("live/view", { seen: this.#version });
    if (!news?.view || request !== this.#request || this.#isHeld) return;
    const [was, now] = [this.#at, news.view.live];
    this.#version = news.version;
    this.#show(news.view, was?.episode === now?.episode && was?.move + 1 === now?.move);
    this.#onView(news.view, was);
  }

  #toggle() {
    if (!this.#follows || this.#isHeld) return this.#resume();
    this.#follows = false;
    this.#request += 1;
    this.#describe();
  }

  #resume() {
    this.#follows = true;
    this.#heldUntil = { typing: 0, answer: 0 };
    this.#version = "";
    this.#request += 1;
    this.#stage.showNow();
    this.#describe();
  }

  async #open(moment) {
    this.#follows = false;
    const request = ++this.#request;
    // Dragging the slider passes many moves, and only the one that it rests on is wanted.
    await new Promise((done) => setTimeout(done, 40));
    const news = request === this.#request && (await this.#get("live/view", moment));
    if (request !== this.#request) return;
    if (!news) return this.#show(null);
    this.#show(news.view, true);
    this.#onView(news.view, null);
  }

  #choose() {
    if (this.#runs.value !== OLDER) return this.#open({ episode: this.#runs.value });
    this.#list(this.#listed.runs.at(-1).episode);
  }

  async #list(before) {
    const found = await this.#get("live/runs", before ? { before } : {});
    if (!found) return;
    // Older pages stay listed for as long as they follow on from the newest.
    const { runs, more } = this.#listed;
    const joint = runs.findIndex(({ episode }) => episode === found.runs.at(-1)?.episode);
    if (before) this.#listed = { runs: [...runs, ...found.runs], more: found.more };
    else if (joint < 0) this.#listed = found;
    else this.#listed = { runs: [...found.runs, ...runs.slice(joint + 1)], more };
    this.#offer();
  }

  #offer() {
    const { runs, more } = this.#listed;
    const options = runs.map(({ episode, ending }) =>
      el("option", { value: episode }, ending ? `${episode} (${ENDINGS[ending]})` : episode),
    );
    const name = this.#at?.episode;
    if (name && !runs.some(({ episode }) => episode === name))
      options.unshift(el("option", { value: name }, name));
    if (more) options.push(el("option", { value: OLDER }, "List older runs…"));
    this.#runs.replaceChildren(...options);
    this.#runs.value = name;
  }

  /** With no view, only the controls are put back. */
  #show(view, animate) {
    const was = this.#at;
    if (view) {
      this.#at = view.live;
      this.#stage.show(view, animate);
    }
    if (!view || was?.episode !== this.#at?.episode) this.#offer();
    if (view && (was?.episode !== this.#at?.episode || view.ending)) this.#list();
    this.#runs.disabled = this.#slider.disabled = !this.#at;
    this.#slider.max = this.#at?.moves ?? 0;
    this.#slider.value = this.#at?.move ?? 0;
    this.#describe();
  }

  #describe() {
    const isLive = this.#follows && !this.#isHeld;
    this.#live.setAttribute("aria-pressed", isLive);
    const move = this.#at?.move ? `move ${this.#at.move}` : "the start";
    const words = !this.#at ? "" : isLive ? `At ${move}` : `Held at ${move}`;
    if (this.#label.textContent !== words) this.#label.textContent = words;
  }
}
