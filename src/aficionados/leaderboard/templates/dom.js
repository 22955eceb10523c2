"use strict";
// Making elements. Strings only ever become text nodes, so a submitter's words stay text.

const DATA = JSON.parse(document.getElementById("data").textContent);
const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const definitions = (pairs) =>
  pairs.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);

// An exact half goes to the even digit, as it does in Python, and so in the terminal.
function fixed(value, digits = 3) {
  if (value == null) return "–";
  const isHalf = Math.abs(value * 2 ** (digits + 1)) % 2 === 1;
  const even = (2 * Math.round((value * 10 ** digits) / 2)) / 10 ** digits;
  return (isHalf ? even : value).toFixed(digits);
}

const signed = (value) => (value < 0 ? "−" : "+") + fixed(Math.abs(value));
const NAMES = new Intl.Collator("en", { numeric: true });
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });

// A scale from 0 to 1 with a dot or two, a bar between two values, and a line at chance.
function track(dots, bar, chance) {
  const at = (value) => `left:${(100 * Math.max(value, 0)).toFixed(1)}%`;
  const [low, high] = bar ? [Math.min(...bar), Math.max(...bar)].map((x) => Math.max(x, 0)) : [];
  return html(
    "span",
    { class: "track", "aria-hidden": "true" },
    chance != null && html("i", { class: "chance", style: at(chance) }),
    bar && html("i", { class: "bar", style: `${at(low)};width:${100 * (high - low)}%` }),
    dots.map((value, n) => html("i", { class: n ? "dot second" : "dot", style: at(value) })),
  );
}
