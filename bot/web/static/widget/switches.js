// The bar of switches: scenario, style, estimator and reading aloud.

import { Choice, el, icon } from "./dom.js";

const STYLES = ["human", "technical"];
const ESTIMATORS = ["verified", "memory", "learning", "introspection"];

export class Switches {
  #scenarios;
  #style;
  #estimator;
  #current;

  constructor({ onPress, voice }) {
    this.#scenarios = new Choice("Scenario", (scenario) => {
      if (scenario !== this.#current) onPress({ scenario }, `Scenario: ${scenario}`);
    });
    const select = (setting, label, names) =>
      el(
        "select",
        {
          id: setting,
          onchange: ({ target }) =>
            onPress({ [setting]: target.value }, `${label}: ${target.value}`),
        },
        ...names.map((name) => el("option", {}, name)),
      );
    this.#style = select("style", "Style", STYLES);
    this.#estimator = select("estimator", "Estimator", ESTIMATORS);
    const aloud = el(
      "button",
      {
        type: "button",
        class: "button",
        "aria-pressed": "false",
        hidden: !voice.available,
        onclick: () => aloud.setAttribute("aria-pressed", voice.toggle()),
      },
      icon("sound"),
      el("span", {}, "Read aloud"),
    );
    const opener = el(
      "button",
      {
        type: "button",
        class: "button opener",
        "aria-label": "Settings",
        "aria-expanded": "false",
        onclick: () =>
          opener.setAttribute("aria-expanded", opener.getAttribute("aria-expanded") === "false"),
      },
      icon("settings"),
    );
    const settings = el(
      "div",
      { class: "settings" },
      el("label", { for: "style" }, "Style"),
      this.#style,
      el("label", { for: "estimator" }, "Estimator"),
      this.#estimator,
      aloud,
    );
    this.element = el("div", { class: "switches" }, this.#scenarios.element, opener, settings);
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && opener.getAttribute("aria-expanded") === "true") {
        opener.click();
        opener.focus();
      }
    });
  }

  offer(scenarios) {
    this.#scenarios.offer(
      scenarios.map(({ name, title }) => ({ name, title, label: name.replace(/[-_]/g, " ") })),
    );
  }

  show(view) {
    this.#current = view.scenario;
    this.#scenarios.mark(view.scenario);
    this.#style.value = view.style;
    this.#estimator.value = view.estimator;
    for (const option of this.#estimator.options)
      option.disabled = !view.estimators.includes(option.value);
  }
}
