// Draws what the address says, and writes each change back to it.

function drawLinks(id, links) {
  const focused = [...$(id).children].indexOf(document.activeElement);
  $(id).replaceChildren(
    ...links.map(([path, text, kind]) =>
      link(path, text, { class: kind, "aria-current": path === state.path ? "page" : null }),
    ),
  );
  $(id).children[focused]?.focus();
}

function drawNavigation() {
  const tasks = Object.entries(DATA.tasks).flatMap(([task, { title }]) => {
    const views = viewsOf(task);
    const nearest = views.find(({ label }) => label === state.view?.label) ?? views[0];
    return nearest ? [[pathOf(nearest), title]] : [];
  });
  drawLinks("tasks", [[OVERVIEW, "Overview"], ...tasks, [ADD, "Add your model"]]);
}

function drawTask(view) {
  const task = DATA.tasks[view.task];
  const chance = view.chance[0] == null ? "" : ` Chance is ${fixed(view.chance[0])}.`;
  $("about").textContent = task.about;
  $("meaning").textContent = task.meaning + chance;
  $("example").hidden = !task.example.length;
  $("example").lastElementChild.replaceChildren(...definitions(task.example));
  $("credit").textContent = `From ${task.citation}. Controls: ${task.controls.join(", ")}.`;
  $("unranked").hidden = !view.unranked;
  $("unranked").textContent =
    `Not ranked, and not comparable with the leaderboard. ${view.unranked.replaceAll("`", "")}`;
  const variants = viewsOf(view.task);
  drawLinks(
    "variants",
    variants.map((each) => [pathOf(each), each.label, each.unranked ? "local" : null]),
  );
  $("variants").hidden = !task.has_protocols && variants.length < 2;
  $("variant").textContent = task.has_protocols ? DATA.protocols[view.protocol] : "";
  offerComparison();
}

function refresh() {
  const rows = chosenRows();
  drawRows(rows);
  if (state.view) drawGap(rows);
  fitToWidth(rows);
}

function fitToWidth(rows = chosenRows()) {
  if (state.view) drawSize(rows);
  for (const box of document.querySelectorAll(".scroll"))
    box.classList.toggle("wide", box.lastElementChild.offsetWidth > box.clientWidth + 1);
}

function showPage() {
  readAddress();
  const { view, page } = state;
  const isShown = (each) => each === page || (each === "task" && view);
  for (const part of document.querySelectorAll("[data-pages]"))
    part.hidden = !part.dataset.pages.split(" ").some(isShown);
  const title = view ? DATA.tasks[page].title : page === ADD ? "Add your model" : "Overview";
  document.title = `${title} · Aficionados leaderboard`;
  $("title").textContent = view ? `${title}, ${view.label}` : title;
  $("filter").value = setting("q") ?? "";
  for (const id of ["checked", "untrained"]) $(id).checked = Boolean(setting(id));
  drawNavigation();
  state.table = view ? taskTable(view) : overviewTable();
  $("rows").hidden = !state.table.rows.length;
  $("empty").hidden = DATA.views.length > 0;
  if (view) drawTask(view);
  else drawOverview();
  const sortBy = (column) => {
    boardOrder().choose(column);
    refresh();
  };
  $("board").tHead.replaceChildren(headerRow(state.table.columns, sortBy));
  refresh();
  updateLinks();
}

function on(id, event, changes, draw) {
  $(id).addEventListener(event, () => {
    remember(changes($(id)));
    draw();
  });
}

const pair = () => ({ a: $("first").value, b: $("second").value });
const focusNext = () => chosenRows()[FIRST_ROWS].line.querySelector("button")?.focus();
on("filter", "input", ({ value }) => ({ q: value }), refresh);
for (const id of ["checked", "untrained"])
  on(id, "input", ({ checked }) => ({ [id]: +checked }), refresh);
for (const id of ["first", "second"]) on(id, "change", pair, drawComparison);
on("by-cluster", "toggle", ({ open }) => ({ each: +open }), fitToWidth);
on("more", "click", () => ({ all: 1 }), refresh);
$("more").addEventListener("click", focusNext);
$("csv").addEventListener("click", downloadCsv);
addEventListener("hashchange", () => {
  const before = state.page;
  showPage();
  if (state.page !== before && $("tasks").getBoundingClientRect().top < 0) scrollTo(0, 0);
});
// Browsers leave a half-visible button where it is, which may be under the column of names.
addEventListener("focusin", ({ target }) => {
  if (target.matches(".scroll :focus-visible"))
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
});
addEventListener("resize", () => fitToWidth());
showPage();
