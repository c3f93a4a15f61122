// The facts behind an answer: a bar for each move compared, and where each would lead.

import { el, spoken } from "./dom.js";

const share = (fraction) => `${100 * fraction}%`;

function bar({ chance, interval }) {
  const [low, high] = interval ?? [];
  return el(
    "div",
    { class: "track", "aria-hidden": "true" },
    chance !== null && el("div", { class: "fill", style: { width: share(chance) } }),
    interval &&
      el("div", { class: "interval", style: { left: share(low), width: share(high - low) } }),
  );
}

function row(figure) {
  const { label, note, role, text, range, q, route } = figure;
  return el(
    "li",
    { class: role },
    el(
      "div",
      { class: "figure" },
      el("span", { class: "label" }, label, " ", note && el("small", {}, note)),
      " ",
      q && el("span", { class: "q" }, `Q = ${q} `),
      range && el("small", {}, spoken("95% interval: "), range),
      " ",
      el("b", {}, text),
    ),
    bar(figure),
    route && course(route),
  );
}

function course({ happened, steps, lucky, ending, result }) {
  const leg = (name, label, words) =>
    words && el("span", { class: name }, el("i", {}, label), " ", words, " ");
  return el(
    "p",
    { class: "route" },
    leg("happened", "Happened:", happened),
    leg("forecast", lucky ? "Forecast, with luck:" : "Forecast:", steps),
    ending && el("span", { class: "ending", "data-ending": ending }, result),
  );
}

/** The row that was asked about comes `first`, where a small screen still shows it. */
export function card({ heading, rows, source, first = 0 }) {
  const ordered = [rows[first], ...rows.toSpliced(first, 1)];
  return el(
    "div",
    { class: "card" },
    el("p", { class: "title" }, heading),
    el("ul", {}, ...ordered.map(row)),
    source && el("p", { class: "source" }, source),
  );
}
