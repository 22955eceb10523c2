// The address holds the whole view, as #task/label?settings, so that any view can be shared.

const OVERVIEW = "overview";
const ADD = "add";
// The settings that stay when the reader goes to another task.
const CARRIED = ["q", "checked", "untrained", "a", "b"];
const state = {};

const pathOf = (view) => `${view.task}/${encodeURIComponent(view.label)}`;
const hashOf = (path, settings) => `#${path}${String(settings) ? `?${settings}` : ""}`;
const viewsOf = (task) => DATA.views.filter((view) => view.task === task);
const setting = (name) => state.settings.get(name);

function readAddress() {
  const [path, ...query] = location.hash.slice(1).split("?");
  const some = viewsOf(path.split("/")[0].toLowerCase());
  state.view = some.find((view) => pathOf(view) === path) ?? some[0];
  state.page = state.view?.task ?? (path === ADD ? ADD : OVERVIEW);
  state.path = state.view ? pathOf(state.view) : state.page;
  state.settings = new URLSearchParams(query.join("?"));
}

// An empty value takes a setting away, and a list gives it several.
function remember(changes) {
  for (const [name, value] of Object.entries(changes)) {
    state.settings.delete(name);
    for (const each of [value].flat().filter(Boolean)) state.settings.append(name, each);
  }
  history.replaceState(null, "", hashOf(state.path, state.settings));
  updateLinks();
}

const link = (path, text, attributes = {}) => html("a", { "data-path": path, ...attributes }, text);

function updateLinks() {
  const carried = new URLSearchParams([...state.settings].filter(([k]) => CARRIED.includes(k)));
  for (const each of document.querySelectorAll("[data-path]"))
    each.href = hashOf(each.dataset.path, carried);
}

// A table's order is one setting: a column's key, after a minus if it is the wrong way round.
function sorting(name, columns, usual) {
  const reversed = Boolean(setting(name)?.startsWith("-"));
  const column = columns.find(({ key }) => key === setting(name)?.slice(+reversed)) ?? usual;
  const ascending = Boolean(column.ascending) !== reversed;
  return {
    compare(x, y) {
      const [a, b] = [column.value(x), column.value(y)];
      if (a == null || b == null) return (a == null) - (b == null);
      return (typeof a === "string" ? NAMES.compare(a, b) : a - b) * (ascending ? 1 : -1);
    },
    direction: (each) => (each === column ? (ascending ? "ascending" : "descending") : null),
    choose: (each) => remember({ [name]: (each === column && !reversed ? "-" : "") + each.key }),
  };
}
