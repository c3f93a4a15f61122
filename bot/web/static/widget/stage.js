// The picture of the world, with what just happened and the buttons that move the robot.

import { Choice, el, icon, picture } from "./dom.js";
import { fit } from "./fit.js";
import { drawsAnswer } from "./live.js";

const ENDINGS = { success: "Success", failure: "Failed", timeout: "Out of moves" };
const KEYS = {
  happened: "what happened",
  forecast: "forecast",
  alternative: "forecast for the alternative",
  "forecast lucky": "forecast, with luck",
  "alternative lucky": "the alternative, with luck",
  shortest: "the shortest way",
  bump: "bump",
  unseen: "out of its sight",
  destination: "destination",
  behind: "The arm is seen from behind.",
};
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  #title = el("h2");
  #introduction = el("p", { class: "introduction" });
  #status = el("span", { class: "status" });
  #canvas = el("div", { class: "canvas" });
  #legend = el("div", { class: "legend" });
  #caption = el("p", { class: "caption" });
  #tabs = new Choice("Picture", (tab) => this.#open(tab, true));
  #tab = "now";
  #request = 0; // Counts what was asked to be shown, so that a slow map never covers a later picture.
  #view;
  #loadMap;
  #buttons;

  constructor({ onPress, onStop, loadMap }) {
    this.#loadMap = loadMap;
    this.#tabs.offer([
      { name: "before", label: "Before" },
      { name: "now", label: "Now" },
      { name: "map", label: "Chances" },
    ]);
    const button = (name, label, onclick) =>
      el("button", { type: "button", class: "button", onclick }, icon(name), el("span", {}, label));
    this.#buttons = {
      stop: button("stop", "Stop", onStop),
      restart: button("restart", "Restart", () => onPress({ do: "reset" }, "Restart")),
      step: button("step", "Step", () => onPress({ do: "step" }, "Step")),
    };
    this.offerStop(false);
    new ResizeObserver(() => fit(this.#canvas)).observe(this.#canvas);
    this.element = el(
      "section",
      { class: "stage panel", "aria-label": "The robot's world" },
      this.#title,
      this.#status,
      this.#tabs.element,
      this.#introduction,
      el("div", { class: "window" }, this.#canvas),
      this.#legend,
      this.#caption,
      el("div", { class: "controls" }, ...Object.values(this.#buttons)),
    );
  }

  offerStop(offered) {
    this.#buttons.stop.hidden = !offered;
  }

  get tab() {
    return this.#tab;
  }

  showNow() {
    if (this.#tab !== "now") this.#open("now", false);
  }

  show(view, animate) {
    const staysOnMap =
      this.#tab === "map" && view.scenario === this.#view.scenario && !drawsAnswer(view);
    const isLive = "live" in view;
    this.element.toggleAttribute("data-live", isLive);
    this.#buttons.step.hidden = this.#buttons.restart.hidden = isLive;
    // On the room's pages it cuts the speech short. It must not seem to stop the robot.
    if (isLive) this.#buttons.stop.lastChild.textContent = "Hush";
    this.#view = view;
    this.#title.textContent = view.title;
    this.#introduction.replaceChildren(view.introduction, " ", el("b", {}, view.conditions));
    this.#status.textContent = ENDINGS[view.ending] ?? view.moves;
    this.#status.dataset.ending = view.ending ?? "";
    this.#buttons.step.classList.toggle("primary", !view.ending);
    this.#buttons.restart.classList.toggle("primary", Boolean(view.ending));
    this.#open(staysOnMap ? "map" : "now", animate);
  }

  async #open(tab, animate) {
    const view = this.#view;
    if (!view) return;
    const request = ++this.#request;
    this.#tab = this.element.dataset.tab = tab;
    this.#tabs.mark(tab, view.before ? [] : ["before"]);
    if (tab === "before") return this.#draw(view.before.caption, [picture(view.before.picture)]);
    if (tab === "now") {
      const drawing = picture(view.picture);
      if (!animate || STILL.matches) {
        for (const motion of drawing.querySelectorAll("animate, animateTransform")) motion.remove();
      }
      const keys = [...new Set(view.legend)].map((key) => [key, KEYS[key]]);
      this.#draw(
        view.caption,
        [drawing],
        [...Object.entries(view.notes), ...keys].map(([key, words]) =>
          el("span", { class: `key ${key}` }, words),
        ),
      );
      this.#caption.append(" ", el("span", { class: "place" }, view.place));
      return;
    }
    const map = await this.#loadMap();
    if (request !== this.#request) return;
    if (!map) return this.#open("now", false);
    this.#draw(map.caption, [map.picture && picture(map.picture), tiles(map)]);
  }

  #draw(caption, content, legend = []) {
    this.#caption.textContent = caption;
    this.#canvas.replaceChildren(...content.filter(Boolean));
    this.#legend.replaceChildren(...legend);
    fit(this.#canvas);
  }
}

/** The map as a list: for screen readers, and for everyone where the world has no drawn map. */
function tiles({ picture: drawn, states }) {
  if (!states.length) return el("p", { class: "empty" }, "This world has no map of chances.");
  const attributes = drawn ? { class: "spoken" } : { class: "tiles", tabindex: 0 };
  return el(
    "ul",
    { ...attributes, "aria-label": "Chance of success in each state" },
    ...states.map(({ place, text, here, fill, ink }) =>
      el(
        "li",
        { "aria-current": here && "location", style: { background: fill, color: ink } },
        el("span", {}, place),
        " ",
        el("b", {}, text),
      ),
    ),
  );
}
