"use strict";
// Helpers that make elements and format numbers.
// Strings only ever become text nodes, so a submitter's words stay text.

const DATA = JSON.parse(document.getElementById("page-data").textContent);
const $ = (id) => document.getElementById(id);

// Make an element. An attribute that is a function listens for the event of its name.
function html(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

// Small print under a cell's main text, or nothing if there is no text.
const small = (text, kind) => (text ? html("small", { class: kind }, html("bdi", {}, text)) : null);

// The children of a <dl>, from pairs of a term and its text.
const definitions = (pairs) =>
  pairs.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);

// Round for display. An exact half goes to the even digit, as it does in the terminal.
function fixed(value, digits = 3) {
  if (value == null) return "–";
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const even = (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits;
  return (isHalf ? even : value).toFixed(digits);
}

const signed = (value) => (value < 0 ? "−" : "+") + fixed(Math.abs(value));
const range = (interval, digits) => interval?.map((end) => fixed(end, digits)).join(" to ");
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const NAMES = new Intl.Collator("en", { numeric: true });
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
const sizeOf = (model) => (model.parameters == null ? "" : COMPACT.format(model.parameters));

// Draw a scale from 0 to 1, with a dot or two, a bar between two values, and a line at chance.
function scale(dots, bar, chance) {
  const at = (value) => `left:${(100 * Math.max(value, 0)).toFixed(1)}%`;
  const [low, high] = bar ? [Math.min(...bar), Math.max(...bar)].map((x) => Math.max(x, 0)) : [];
  return html(
    "span",
    { class: "scale", "aria-hidden": "true" },
    chance != null && html("i", { class: "chance", style: at(chance) }),
    bar && html("i", { class: "bar", style: `${at(low)};width:${100 * (high - low)}%` }),
    dots.map((value, n) => html("i", { class: n ? "dot second" : "dot", style: at(value) })),
  );
}
