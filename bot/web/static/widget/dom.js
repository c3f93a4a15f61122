// Building elements. Strings always become text, never markup.

const SVG = "http://www.w3.org/2000/svg";
const ICONS = {
  step: "M7 5l12 7-12 7z",
  restart: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5",
  stop: "M7 7h10v10H7z",
  send: "M12 19V5m-6 6l6-6 6 6",
  sound: "M4 10v4h3l5 4V6l-5 4zm12-1a4 4 0 0 1 0 6m2.5-9a8 8 0 0 1 0 12",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zm-3 5a6 6 0 0 0 12 0m-6 6v4",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5m-6 5v5",
};

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    // Not as an attribute, which an embedding page's content security policy may forbid.
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export function el(name, attributes = {}, ...children) {
  return fill(document.createElement(name), attributes, children);
}

export function icon(name) {
  const path = fill(document.createElementNS(SVG, "path"), { d: ICONS[name] }, []);
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return fill(document.createElementNS(SVG, "svg"), attributes, [path]);
}

/** Text for screen readers alone. */
export function spoken(text) {
  return el("span", { class: "spoken" }, text);
}

/** One of the server's pictures, in which all text is already escaped. */
export function picture(markup) {
  const parsed = new DOMParser().parseFromString(markup, "text/html");
  return document.importNode(parsed.querySelector("svg"), true);
}

/** A row of buttons of which one is chosen. */
export class Choice {
  #onChoose;

  constructor(label, onChoose) {
    this.element = el("div", { class: "choice", role: "group", "aria-label": label });
    this.#onChoose = onChoose;
  }

  offer(options) {
    this.element.replaceChildren(
      ...options.map(({ name, label, title }) =>
        el(
          "button",
          { type: "button", value: name, title, onclick: () => this.#onChoose(name) },
          label,
        ),
      ),
    );
  }

  mark(chosen, unavailable = []) {
    for (const button of this.element.children) {
      button.setAttribute("aria-pressed", button.value === chosen);
      button.disabled = unavailable.includes(button.value);
      if (button.value === chosen) {
        const hidden =
          button.getBoundingClientRect().right - this.element.getBoundingClientRect().right;
        if (hidden > 0) this.element.scrollLeft += hidden + 3;
      }
    }
  }
}
