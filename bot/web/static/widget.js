// <robowhy-chat>: the robot's world and a chat with it, on any page.

import { Chat } from "./widget/chat.js";
import { Connection } from "./widget/connection.js";
import { el } from "./widget/dom.js";
import { Follower } from "./widget/live.js";
import { Microphone } from "./widget/microphone.js";
import { Stage } from "./widget/stage.js";
import { Switches } from "./widget/switches.js";
import { Voice } from "./widget/voice.js";

const SERVER = new URL(".", import.meta.url);
const SHEETS = ["base", "stage", "chat"];

class RobowhyChat extends HTMLElement {
  #connection;
  #chat;
  #stage;
  #switches;
  #follower;
  #isLive = false; // Whether the robot drives itself.
  #voice = new Voice((problem) => this.#chat.warn(problem));
  #microphone = new Microphone({
    onStart: () => {
      this.#voice.hush();
      this.#follower.typing("…");
      this.#chat.warn(null);
    },
    transcribe: (samples) => this.#connection.transcribe(samples),
    onWords: (text) => this.#send({ text, spoken: true }),
    onProblem: (problem) => this.#chat.warn(problem),
  });
  #latest = 0; // The number of the turn whose view is shown.
  #view;
  #walks = false; // Whether a real robot walks the moves.

  connectedCallback() {
    if (!this.shadowRoot) this.#build();
    this.#view = undefined;
    const own = SERVER.origin === location.origin;
    this.#connection = new Connection({
      server: SERVER,
      token:
        this.getAttribute("token") ?? (own ? new URL(location).searchParams.get("token") : null),
      name: this.id,
      onStatus: (problem) => this.#chat.showConnection(problem),
      onProgress: (progress) => this.#chat.showProgress(progress),
    });
    this.#resume();
  }

  disconnectedCallback() {
    this.#connection.close();
    this.#follower.stop();
    this.#microphone.cancel();
    this.#voice.hush();
  }

  #build() {
    const press = (button, label) => this.#send({ press: button, label });
    this.#stage = new Stage({
      onPress: press,
      onStop: () => this.#send({ text: "stop" }),
      loadMap: () =>
        this.#connection
          .ask("map", { live: this.#follower.moment })
          .catch((error) => this.#fail(error)),
    });
    this.#follower = new Follower({
      get: (route, query) => this.#connection.get(route, query),
      stage: this.#stage,
      // Within a run the suggestions stay, or they would change under the visitor's finger.
      onView: ({ live, ending, suggestions }, was) => {
        if (live?.episode !== was?.episode || !was?.move || ending) this.#chat.suggest(suggestions);
      },
    });
    this.#stage.element.append(this.#follower.element);
    this.#switches = new Switches({ onPress: press, voice: this.#voice });
    this.#chat = new Chat({
      talkButton: this.#microphone.element,
      onSay: (text) => this.#send({ text }),
      onType: (text) => this.#follower.typing(text),
      onNew: () => {
        this.disconnectedCallback();
        this.#connection.forget();
        this.connectedCallback();
      },
    });
    const app = el(
      "div",
      { class: "app", lang: "en", dir: "ltr", hidden: true },
      this.#switches.element,
      this.#stage.element,
      this.#chat.element,
    );
    const sheets = SHEETS.map((name) =>
      el("link", { rel: "stylesheet", href: new URL(`widget/${name}.css`, SERVER) }),
    );
    const loaded = sheets.map(
      (sheet) => new Promise((done) => (sheet.onload = sheet.onerror = done)),
    );
    Promise.all(loaded).then(() => (app.hidden = false));
    const frame = el("div", { class: "sizer" }, el("div", { class: "frame" }, app));
    this.attachShadow({ mode: "open" }).append(...sheets, frame);
  }

  async #resume() {
    try {
      const { greeting, scenarios, turns, view, walks, hears } =
        await this.#connection.ask("conversation");
      this.#walks = walks;
      this.#stage.offerStop(walks);
      this.#microphone.offer(hears);
      this.#switches.offer(scenarios);
      this.#chat.restore(greeting, turns);
      this.#latest = turns.at(-1)?.number ?? 0;
      this.#isLive = "live" in view;
      this.#show(view, false);
      if (this.#isLive) this.#follower.start();
      for (const message of this.#connection.unanswered) this.#deliver(message);
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Returns whether the message was taken, so that typed words are never lost. */
  #send(content) {
    // Presses do not pile up behind a walk, where they would outlast the visitor's wish.
    const early = this.#walks && content.press && this.#connection.unanswered.length;
    const live = this.#follower.moment;
    const message = this.#view && !early && this.#connection.accept({ ...content, live });
    if (message) this.#deliver(message);
    else if (this.#view) this.#switches.show(this.#view);
    return Boolean(message);
  }

  async #deliver(message) {
    const exchange = this.#chat.begin(message.text ?? message.label, "press" in message);
    let shown;
    this.#follower.asking();
    try {
      const { turn, view } = await this.#connection.send(message, this.#walks);
      exchange.finish(turn);
      this.#voice.say(turn.text);
      // Out of step after a reload in mid-turn, in a copied tab, or if the server has another robot.
      if (turn.number !== this.#latest + 1) return this.#resume();
      this.#latest = turn.number;
      this.#show(view, view.moved);
      if (this.#isLive) shown = view;
    } catch (error) {
      exchange.withdraw(message.text);
      if (this.#view) this.#switches.show(this.#view);
      this.#fail(error);
    } finally {
      this.#follower.answered(shown);
    }
  }

  #show(view, animate) {
    this.#view = view;
    if (!this.#isLive) this.#stage.show(view, animate); // Otherwise the follower chooses.
    this.#switches.show(view);
    this.#chat.suggest(view.suggestions);
  }

  #fail(error) {
    if (error.name !== "AbortError") this.#chat.warn(error.message);
  }
}

if (!customElements.get("robowhy-chat")) customElements.define("robowhy-chat", RobowhyChat);
