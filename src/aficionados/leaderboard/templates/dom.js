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

const fixed = (value, digits = 3) => (value == null ? "–" : value.toFixed(digits));
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(3);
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

// Pairs of scores, one pair a line.
function dumbbells(headings, lines, chance) {
  const header = [
    html("th", { scope: "col", class: "text" }, headings[0]),
    html("td", { class: "plot" }),
    headings.slice(1).map((heading) => html("th", { scope: "col" }, heading)),
  ];
  const rows = lines.map(([name, a, b]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row", class: "text" }, html("bdi", {}, name)),
      html("td", { class: "plot" }, track([a, b], [a, b], chance)),
      [fixed(a), fixed(b)].map((text) => html("td", {}, text)),
    ),
  );
  return html("table", { class: "dumbbells" }, html("tr", {}, header.flat()), rows);
}
