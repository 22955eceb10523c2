// Which view is shown. The address holds it, so that a view can be linked to.

const state = {};
const address = (view) => `#${view.task}/${encodeURIComponent(view.label)}`;

function drawLinks(id, links) {
  const focused = [...$(id).children].indexOf(document.activeElement);
  $(id).replaceChildren(
    ...links.map(([text, view]) =>
      html(
        "a",
        {
          href: address(view),
          class: id === "variants" && view.unranked ? "local" : null,
          "aria-current": view === state.view ? "page" : null,
        },
        text,
      ),
    ),
  );
  $(id).children[focused]?.focus();
}

function drawNavigation() {
  const ofTask = (task) => DATA.views.filter((view) => view.task === task);
  const nearest = (views) => views.find(({ label }) => label === state.view.label) ?? views[0];
  const tasks = Object.entries(DATA.tasks).map(([task, { title }]) => [
    title,
    nearest(ofTask(task)),
  ]);
  drawLinks(
    "tasks",
    tasks.filter(([, view]) => view),
  );
  const variants = ofTask(state.view.task);
  const hasProtocols = DATA.tasks[state.view.task].has_protocols;
  drawLinks(
    "variants",
    variants.map((view) => [view.label, view]),
  );
  $("variants").hidden = !hasProtocols && variants.length < 2;
  $("variant").textContent = hasProtocols ? DATA.protocols[state.view.protocol] : "";
}

function refresh() {
  const rows = chosenRows();
  drawRows(rows);
  drawGap(rows);
  drawSize(rows);
}

function sortBy(column) {
  state.ascending = column === state.sortBy ? !state.ascending : Boolean(column.ascending);
  state.sortBy = column;
  refresh();
}

function showView() {
  const view = DATA.views.find((one) => address(one) === location.hash) ?? DATA.views[0];
  const { title, about, citation, controls } = DATA.tasks[view.task];
  Object.assign(state, { view, rows: rowsOf(view), columns: columnsOf(view), showAll: false });
  document.title = `${title} · Aficionados leaderboard`;
  $("title").textContent = `${title}, ${view.label}`;
  $("about").textContent = about;
  $("credit").textContent = `From ${citation}. Controls: ${controls.join(", ")}.`;
  $("unranked").hidden = !view.unranked;
  $("unranked").textContent =
    `Not ranked, and not comparable with the leaderboard. ${view.unranked.replaceAll("`", "")}`;
  for (const aside of document.querySelectorAll("aside"))
    aside.hidden = aside.dataset.task !== view.task;
  drawNavigation();
  drawHeader(sortBy);
  sortBy(state.columns.find(({ kind }) => kind === "headline"));
  offerComparison();
}

$(DATA.views.length ? "view" : "empty").hidden = false;
if (DATA.views.length) {
  for (const id of ["filter", "checked", "untrained"]) $(id).addEventListener("input", refresh);
  for (const id of ["first", "second"]) $(id).addEventListener("change", drawComparison);
  $("csv").addEventListener("click", downloadCsv);
  $("more").addEventListener("click", () => {
    state.showAll = true;
    refresh();
    chosenRows()[FIRST_ROWS].line.querySelector("button")?.focus();
  });
  addEventListener("hashchange", showView);
  addEventListener("resize", () => drawSize(chosenRows()));
  showView();
}
