// Draws the tab that the address names, and writes each of the visitor's changes back to it.

// The filters' fields, by the settings that hold them.
const FILTERS = {
  q: "filter",
  kind: "kind",
  largest: "largest",
  checked: "checked",
  untrained: "untrained",
};

// Redraw a row of links, each as {path, text, current, kind}, and keep the focus on the same one.
function drawLinks(id, links) {
  const focused = [...$(id).children].indexOf(document.activeElement);
  $(id).replaceChildren(
    ...links.map(({ path, text, kind, current = path === state.path }) =>
      link(path, text, { class: kind, "aria-current": current ? "page" : null }),
    ),
  );
  $(id).children[focused]?.focus({ preventScroll: true });
}

function drawNavigation() {
  // A task opens under the protocol that is shown now, if it has that protocol.
  const taskLinks = (tasks, titleOf) =>
    tasks.flatMap((task) => {
      const views = viewsOf(task);
      const nearest = views.find(({ label }) => label === state.view?.label) ?? views[0];
      return nearest ? { path: pathOf(nearest), text: titleOf(task) } : [];
    });
  const pageLink = (path) => ({ path, text: PAGES[path] });
  const inMore = state.page === "more" || Boolean(state.view && !isHeadline(state.page));
  drawLinks("tabs", [
    pageLink("overview"),
    ...taskLinks(Object.keys(DATA.headlines), (task) => DATA.headlines[task]),
    { ...pageLink("more"), current: inMore },
    ...["try", "data", "add"].map(pageLink),
  ]);
  const others = Object.keys(DATA.tasks).filter((task) => !isHeadline(task));
  $("other-tasks").hidden = !inMore;
  drawLinks("other-tasks", taskLinks(others, taskTitle));
}

// Draw what stands above a task's table.
function drawTask(view) {
  const task = DATA.tasks[view.task];
  $("about").textContent = task.about;
  $("meaning").textContent = task.meaning;
  $("example").hidden = !task.example.length;
  $("example").lastElementChild.replaceChildren(...definitions(task.example));
  $("credit").textContent =
    `Task: ${view.task}. Source: ${task.citation}. Controls: ${task.controls.join(", ")}.`;
  $("superseded").hidden = !task.superseded_by;
  if (task.superseded_by) {
    const [newer] = viewsOf(task.superseded_by);
    const { title } = DATA.tasks[task.superseded_by];
    const successor = newer ? link(pathOf(newer), title) : title;
    $("superseded").replaceChildren("Superseded by ", successor, ". Report that task instead.");
  }
  $("unranked").hidden = !view.unranked;
  $("unranked").textContent =
    `Not ranked, and not comparable with the leaderboard. ${view.unranked.replaceAll("`", "")}`;
  const variants = viewsOf(view.task);
  drawLinks(
    "variants",
    variants.map((v) => ({ path: pathOf(v), text: v.label, kind: v.unranked ? "local" : null })),
  );
  $("variants").hidden = variants.length < 2 && view.label === "standard";
  const showsProtocol = task.has_protocols && !$("variants").hidden;
  $("variant").textContent = showsProtocol ? DATA.protocols[view.protocol] : "";
  drawTaskLeaders(view);
  offerComparison();
}

// Redraw all that depends on the filters and the order.
function refresh() {
  const rows = chosenRows();
  drawRows(rows);
  fitColumns();
  if (state.view) for (const draw of [drawGap, drawSize]) draw(rows);
}

function showPage() {
  readAddress();
  const { view, page, path } = state;
  const isShown = (each) => each === page || each === path || (each === "task" && view);
  for (const part of document.querySelectorAll("[data-pages]"))
    part.hidden = !part.dataset.pages.split(" ").some(isShown);
  const title = view ? taskTitle(page) : PAGES[page];
  document.title = `${title} · Aficionados leaderboard`;
  $("title").textContent = view ? `${title}, ${view.label}` : title;
  for (const [name, id] of Object.entries(FILTERS)) {
    if ($(id).type === "checkbox") $(id).checked = Boolean(setting(name));
    else $(id).value = setting(name) ?? "";
  }
  drawNavigation();
  state.table = view ? taskTable(view) : overviewTable(page !== "more");
  const { rows, columns } = state.table;
  $("rows").hidden = !rows.length;
  $("empty").hidden = rows.length > 0;
  if (view) drawTask(view);
  else drawOverview();
  const sortBy = (column) => {
    boardOrder().choose(column);
    refresh();
  };
  $("board").tHead.replaceChildren(headerRow(columns, sortBy));
  $("column").replaceChildren(...columns.map((c) => html("option", { value: c.key }, c.title)));
  refresh();
  updateLinks();
}

// When `event` comes from an element, save the settings that `changes` gives, and then `draw`.
function on(id, event, changes, draw) {
  $(id).addEventListener(event, () => {
    remember(changes($(id)));
    draw?.();
  });
}

function listenToControls() {
  for (const [name, id] of Object.entries(FILTERS)) {
    const value = (field) => (field.type === "checkbox" ? Number(field.checked) : field.value);
    const event = $(id).type === "search" ? "input" : "change";
    on(id, event, (field) => ({ [name]: value(field) }), refresh);
  }
  const pair = () => ({ a: $("first").value, b: $("second").value });
  for (const id of ["first", "second"]) on(id, "change", pair, drawComparison);
  on("column", "change", ({ value }) => ({ sort: value }), refresh);
  on("by-cluster", "toggle", ({ open }) => ({ each: Number(open) }));
  on("show-all", "click", () => ({ all: 1 }), () => {
    refresh();
    chosenRows()[FIRST_ROWS].line.querySelector("button")?.focus();
  });
  $("csv").addEventListener("click", downloadCsv);
  addEventListener("resize", fitColumns);
}

// Each entry of the browser's history keeps its scroll position, so Back returns to the same place.
// The browser cannot do that itself, since it scrolls before the tab is redrawn.
function followTheAddress() {
  history.scrollRestoration = "manual";
  let timer;
  const savePlace = () => history.replaceState({ top: scrollY }, "");
  addEventListener("click", ({ target }) => target.closest("a") && savePlace());
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(savePlace, 200); // Safari limits how often the history may be written
  });
  addEventListener("popstate", () => clearTimeout(timer));
  addEventListener("hashchange", () => {
    const [before, place] = [state.page, history.state];
    showPage();
    if (place) scrollTo(0, place.top);
    else if (state.page !== before && $("tabs").getBoundingClientRect().top < 0) scrollTo(0, 0);
    // A link inside the old tab is gone or hidden now, so the focus moves to the new tab's name.
    if (document.activeElement.matches("body, [hidden] *"))
      $("tabs").querySelector("[aria-current]")?.focus({ preventScroll: true });
  });
  showPage();
  if (history.state) scrollTo(0, history.state.top);
}

// On a phone, the example and the comparison start folded, so that the table is near the top.
if (matchMedia("(max-width: 38rem)").matches)
  for (const part of document.querySelectorAll(".folds-on-phone")) part.open = false;
listenToControls();
startQuiz();
followTheAddress();
