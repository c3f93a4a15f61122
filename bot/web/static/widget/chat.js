// The conversation: its log, the suggested questions and the box to type in.

import { card } from "./card.js";
import { el, icon, spoken } from "./dom.js";

const LONGEST_TEXT = 2000;
const MOST_SHOWN = 200; // A page that is left running all day stays light.

function question(said, pressed) {
  if (pressed) return el("p", { class: "pressed" }, said);
  return el(
    "p",
    { class: "bubble visitor", dir: "auto" },
    spoken("You: "),
    el("span", { class: "words" }, said),
  );
}

function answer({ text, card: facts, live }) {
  const when = live?.move ? `after move ${live.move}` : "at the start";
  return el(
    "div",
    { class: "bubble robot" },
    live && el("p", { class: "moment" }, `${live.episode}, ${when}`),
    el("p", {}, spoken("Robot: "), el("span", { class: "words" }, text)),
    facts && card(facts),
  );
}

export class Chat {
  #log = el("div", { class: "log", role: "log", "aria-label": "Conversation", tabindex: 0 });
  #progress = el("p", { class: "progress" }); // No live region: it changes every second.
  #connection = el("p", { class: "notice", role: "status" });
  #warning = el("p", { class: "notice", role: "alert" });
  #suggestions = el("div", {
    class: "suggestions",
    role: "group",
    "aria-label": "Suggested questions",
  });
  #input = el("input", {
    type: "text",
    "aria-label": "Your message",
    placeholder: "Ask why, or why not…",
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  #onSay;

  constructor({ talkButton, onSay, onType, onNew }) {
    this.#onSay = onSay;
    const submit = (event) => {
      event.preventDefault();
      const text = this.#input.value.trim().toWellFormed();
      if (text && onSay(text)) this.#input.value = "";
    };
    this.#input.addEventListener("input", () => onType(this.#input.value));
    // Typing here must not set off the embedding page's keyboard shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.#input.addEventListener(type, (event) => event.stopPropagation());
    }
    this.element = el(
      "section",
      { class: "chat panel", "aria-label": "Chat with the robot" },
      this.#log,
      this.#progress,
      this.#connection,
      this.#warning,
      this.#suggestions,
      el(
        "form",
        { onsubmit: submit },
        this.#input,
        talkButton,
        el("button", { class: "button primary", "aria-label": "Send" }, icon("send")),
      ),
      el(
        "p",
        { class: "kept" },
        el("span", {}, "This server keeps a transcript."),
        el("button", { type: "button", onclick: onNew }, "New conversation"),
      ),
    );
    new ResizeObserver(() => this.#reveal()).observe(this.#log);
  }

  restore(greeting, turns) {
    // A screen reader is not to recite the whole history.
    this.#log.setAttribute("aria-live", "off");
    const opening = turns.length ? [] : [answer({ text: greeting })];
    if (turns[0]?.number > 1)
      opening.push(el("p", { class: "pressed" }, "Earlier messages are not shown"));
    this.#log.replaceChildren(
      ...opening,
      ...turns.map((turn) =>
        el("div", { class: "exchange" }, question(turn.said, turn.pressed), answer(turn)),
      ),
    );
    this.warn(null);
    this.#reveal();
  }

  /** Shows a message that awaits its answer. */
  begin(said, pressed) {
    this.#log.setAttribute("aria-live", "polite");
    const dots = el(
      "div",
      { class: "bubble robot thinking", "aria-hidden": "true" },
      el("i"),
      el("i"),
      el("i"),
    );
    const exchange = el("div", { class: "exchange fresh" }, question(said, pressed), dots);
    this.#log.append(exchange);
    if (this.#log.childElementCount > MOST_SHOWN) this.#log.firstElementChild.remove();
    this.warn(null);
    this.#reveal();
    return {
      finish: (turn) => {
        dots.replaceWith(answer(turn));
        this.#reveal();
      },
      withdraw: (text) => {
        if (exchange.isConnected) this.#input.value ||= text ?? "";
        exchange.remove();
      },
    };
  }

  suggest(questions) {
    const hadFocus = this.#suggestions.matches(":focus-within");
    this.#suggestions.replaceChildren(
      ...questions.map((text) =>
        el("button", { type: "button", onclick: () => this.#onSay(text) }, text),
      ),
    );
    this.#suggestions.scrollLeft = 0;
    if (hadFocus)
      (this.#suggestions.firstElementChild ?? this.#input).focus({ preventScroll: true });
  }

  /** The dots already say that the robot is thinking, so only a named task is shown. */
  showProgress({ task, done }) {
    const share = done ? ` ${Math.floor(100 * done)}%` : "";
    const text = task && task !== "Thinking" ? `${task}…${share}` : "";
    const appears = text && !this.#progress.textContent;
    this.#progress.textContent = text;
    if (appears) this.#reveal();
  }

  showConnection(problem) {
    this.#connection.textContent = problem;
  }

  warn(problem) {
    this.#warning.textContent = problem;
  }

  /** Scrolls to the first line of the last answer, or past it as far as its first bar needs. */
  #reveal() {
    const last = this.#log.querySelector(":scope > :last-child .robot");
    this.#log.scrollTop = last ? last.offsetTop - 6 : 0;
    const bar = last?.querySelector(".track");
    if (!bar) return;
    const hidden = bar.getBoundingClientRect().bottom - this.#log.getBoundingClientRect().bottom;
    this.#log.scrollTop += Math.max(0, hidden + 6);
  }
}
