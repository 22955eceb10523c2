"use strict";
const buttons = new Map([...document.querySelectorAll("#cast button")].map((b) => [b.className, b]));
const stepper = document.getElementById("stepper");
const next = document.getElementById("next");
let character = null;
let mentions = [];
let current = 0;

const nameOf = (name) => buttons.get(name).querySelector("b").textContent;

function choose(name) {
  for (const mention of mentions) mention.classList.remove("chosen", "current");
  buttons.get(character)?.setAttribute("aria-pressed", "false");
  character = name;
  mentions = name ? [...document.querySelectorAll(`#story mark.${name}`)] : [];
  for (const mention of mentions) mention.classList.add("chosen");
  buttons.get(character)?.setAttribute("aria-pressed", "true");
  document.body.classList.toggle("choosing", Boolean(name));
  stepper.hidden = !mentions.length;
}

function step(to, scroll = true) {
  if (!mentions.length) return;
  mentions[current]?.classList.remove("current");
  current = (to + mentions.length) % mentions.length;
  mentions[current].classList.add("current");
  if (scroll) mentions[current].scrollIntoView({ block: "center" });
  stepper.querySelector("output").value = `${nameOf(character)}: ${current + 1} of ${mentions.length}`;
}

function backToCast() {
  const button = buttons.get(character);
  button?.focus({ preventScroll: true });
  button?.scrollIntoView({ block: "nearest" });
}

for (const [name, button] of buttons) {
  button.addEventListener("click", () => {
    choose(name === character ? null : name);
    step(0);
    next.focus({ preventScroll: true });
  });
}
document.getElementById("story").addEventListener("click", ({ target }) => {
  if (!buttons.has(target.classList[0])) return;
  choose(target.classList[0]);
  step(mentions.indexOf(target), false);
  next.focus({ preventScroll: true });
});
// Colours alone cannot tell a large cast apart.
document.querySelector("main").addEventListener("pointerover", ({ target }) => {
  if (buttons.has(target.classList[0])) target.title = nameOf(target.classList[0]);
});
document.getElementById("previous").addEventListener("click", () => step(current - 1));
next.addEventListener("click", () => step(current + 1));
document.getElementById("back").addEventListener("click", backToCast);
document.getElementById("clear").addEventListener("click", () => {
  buttons.get(character).focus({ preventScroll: true });
  choose(null);
});
stepper.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft") step(current - 1);
  if (key === "ArrowRight") step(current + 1);
  if (key === "Escape") backToCast();
});
// Not every browser opens a closed list for a link that leads into it.
for (const link of document.querySelectorAll('.gap, [href="#sections"]')) {
  link.addEventListener("click", () => {
    document.querySelector(link.hash).closest("details").open = true;
  });
}
