// Reads and writes the address. It holds the whole view, as #task/label?settings, so that any view
// can be shared.

// The tabs that are not a task's, by their paths.
const PAGES = {
  overview: "Overview",
  more: "More tasks",
  try: "Try it",
  data: "Data",
  add: "Add your model",
};
// The settings that stay when the visitor goes to another tab.
const CARRIED = ["q", "kind", "largest", "checked", "untrained", "a", "b"];
const STANDARD_VIEWS = DATA.views.filter((view) => !view.unranked && view.protocol === "standard");

// What is shown now: `page` (a tab or a task), `view` (on a task), `path`, `settings` and `table`.
const state = {};

const pathOf = (view) => `${view.task}/${encodeURIComponent(view.label)}`;
const hashOf = (path, settings) => `#${path}${String(settings) ? `?${settings}` : ""}`;
const viewsOf = (task) => DATA.views.filter((view) => view.task === task);
const isHeadline = (task) => Object.hasOwn(DATA.headlines, task);
const setting = (name) => state.settings.get(name);

// Fill `state` from the address. A path that names nothing gives the overview.
function readAddress() {
  const [path, ...query] = location.hash.slice(1).split("?");
  const some = viewsOf(path.split("/")[0].toLowerCase());
  state.view = some.find((view) => pathOf(view) === path) ?? some[0];
  state.page = state.view?.task ?? (Object.hasOwn(PAGES, path) ? path : "overview");
  state.path = state.view ? pathOf(state.view) : state.page;
  state.settings = new URLSearchParams(query.join("?"));
}

// Write changed settings to the address. An empty value removes a setting, and a list repeats it.
function remember(changes) {
  for (const [name, value] of Object.entries(changes)) {
    state.settings.delete(name);
    for (const each of [value].flat().filter(Boolean)) state.settings.append(name, each);
  }
  history.replaceState(history.state, "", hashOf(state.path, state.settings));
  updateLinks();
}

// Make a link to another tab. `updateLinks` then adds the settings that are carried there.
const link = (path, text, attributes = {}) =>
  html("a", { "data-path": path, href: `#${path}`, ...attributes }, text);

function updateLinks() {
  const carried = new URLSearchParams([...state.settings].filter(([k]) => CARRIED.includes(k)));
  for (const each of document.querySelectorAll("[data-path]"))
    each.href = hashOf(each.dataset.path, carried);
}

// A table's order, kept in the setting `name` as a column's key. A leading minus reverses it.
// Rows with no value come last either way.
function sorting(name, columns, usual) {
  const reversed = Boolean(setting(name)?.startsWith("-"));
  const column = columns.find(({ key }) => key === setting(name)?.replace(/^-/, "")) ?? usual;
  const ascending = Boolean(column.ascending) !== reversed;
  return {
    column,
    compare(x, y) {
      const [a, b] = [column.value(x), column.value(y)];
      if (a == null || b == null) return (a == null) - (b == null);
      return (typeof a === "string" ? NAMES.compare(a, b) : a - b) * (ascending ? 1 : -1);
    },
    direction: (each) => (each === column ? (ascending ? "ascending" : "descending") : null),
    choose: (each) => remember({ [name]: (each === column && !reversed ? "-" : "") + each.key }),
  };
}
