// The facts behind an answer: a bar for each move compared and where each would lead, or a review.

import { el, spoken } from "./dom.js";

const MOST_DOTS = 30;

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
    { class: note === "supposed" ? `${role} supposed` : role },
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

/** The chance move by move: a chart for the eye, and a list for screen readers. */
function chart(points) {
  const chances = points.map(({ chance }) => chance);
  // The scale is in whole tens, so that a change of a point shows and a tenth of one does not.
  const low = Math.min(9, Math.floor(10 * Math.min(...chances))) / 10;
  const high = Math.max(low + 0.1, Math.ceil(10 * Math.max(...chances)) / 10);
  const x = (n) => n / (points.length - 1);
  const y = (chance) => (high - chance) / (high - low);
  const corners = points.map(({ chance }, n) => `${share(x(n))} ${share(y(chance))}`);
  const dot = ({ chance, marked }, n) =>
    (marked || points.length <= MOST_DOTS) &&
    el("i", { class: marked && "marked", style: { left: share(x(n)), top: share(y(chance)) } });
  const words = ({ label, move, text }, n) =>
    move ? `${label}, ${move}: ${points[n - 1].text} to ${text}` : `${label}: ${text}`;
  const marked = points.findIndex((point) => point.marked);
  const band = { left: share(x(marked - 1)), width: share(x(1)) };
  const ends = (name, ...labels) => el("p", { class: name }, ...labels.map((l) => el("small", {}, l)));
  return el(
    "div",
    { class: "review" },
    el(
      "div",
      { class: "chart", "aria-hidden": "true" },
      ends("scale", ...[high, low].map((end) => `${Math.round(100 * end)}%`)),
      el(
        "div",
        { class: "plot" },
        marked > 0 && el("div", { class: "band", style: band }),
        el("div", { class: "area", style: { clipPath: `polygon(${corners}, 100% 100%, 0 100%)` } }),
        ...points.map(dot),
      ),
      ends("moves", ...[points[0], points.at(-1)].map(({ label, text }) => `${label}: ${text}`)),
    ),
    marked > 0 && el("p", { class: "singled-out", "aria-hidden": "true" }, words(points[marked], marked)),
    el(
      "ol",
      { class: "spoken", "aria-label": "The chance, move by move" },
      ...points.map((point, n) => el("li", {}, words(point, n), point.marked && " (singled out)")),
    ),
  );
}

/** The row that was asked about comes `first`, where a small screen still shows it. */
export function card({ heading, scope, rows, review, source, first = 0 }) {
  if (!rows.length && !review) return null; // The answer is drawn in the picture alone.
  return el(
    "div",
    { class: "card" },
    el("p", { class: "title" }, heading, scope && el("span", { class: "scope" }, `, ${scope}`)),
    review ? chart(review) : el("ul", {}, ...[rows[first], ...rows.toSpliced(first, 1)].map(row)),
    source && el("p", { class: "source" }, source),
  );
}
