// The table of one view: its columns, sorting, filtering, provenance and CSV.

const FIRST_ROWS = 100;
const NAMES = new Intl.Collator("en", { numeric: true });

// Chance is one more row, so that it sorts among the others.
function rowsOf(view) {
  const section = view.rows[0].section && DATA.sections.at(-1);
  const scores = view.chance;
  const chance = { name: "chance", section, scores, intervals: [], model: {}, isChance: true };
  return [...view.rows.map((row) => ({ ...row, model: DATA.sources[row.source] })), chance];
}

const isYardstick = (row) => row.isChance || row.model.control;

function columnsOf(view) {
  const rank = {
    title: "Rank",
    kind: "rank",
    ascending: true,
    value: (row) => row.rank,
    cell: (row) =>
      row.rank && [row.rank, html("span", { class: "group", title: "Tie group" }, row.group)],
  };
  const scores = DATA.tasks[view.task].columns.map((column, n) => ({
    ...column,
    kind: n ? (column.minor ? "minor" : "") : "headline",
    value: (row) => row.scores[n],
    cell: (row) => (n ? fixed(row.scores[n], column.digits) : headlineCell(row, view)),
  }));
  return [
    ...(view.unranked ? [] : [rank]),
    { title: "Model", kind: "text", ascending: true, value: (row) => row.name, cell: nameCell },
    ...scores,
    {
      title: "Size",
      kind: "minor",
      value: (row) => row.model.parameters,
      cell: ({ model }) => (model.parameters == null ? "" : COMPACT.format(model.parameters)),
    },
    {
      title: "Trained on the works",
      kind: "minor",
      ascending: true,
      value: (row) => row.model.trained_on_works,
      cell: (row) => row.model.trained_on_works,
    },
  ];
}

function headlineCell(row, view) {
  const [score, interval] = [row.scores[0], row.intervals[0]];
  const range = interval && interval.map((end) => fixed(end)).join("–");
  return html(
    "div",
    {},
    track(row.isChance || score == null ? [] : [score], interval, view.chance[0]),
    html("span", {}, html("b", {}, fixed(score)), html("small", {}, range)),
  );
}

function nameCell(row) {
  if (row.isChance) return row.name;
  const { model } = row;
  const kind = model.mark ? "marked" : model.submitted ? "" : "local";
  const toggle = ({ currentTarget: button }) => {
    const line = button.closest("tr");
    const open = button.getAttribute("aria-expanded") === "true";
    button.setAttribute("aria-expanded", !open);
    if (open) line.nextElementSibling.remove();
    else line.after(provenance(row));
  };
  return [
    html("button", { "aria-expanded": false, click: toggle }, html("bdi", {}, row.name)),
    html("small", { class: kind }, model.control ? "control · " : "", model.status),
  ];
}

function provenance({ model }) {
  // A merged row tells of the last run that scored this task, and lists any others.
  const runs = (model.runs ?? []).filter(({ tasks }) => tasks.includes(state.view.task));
  model = { ...model, ...runs.pop() };
  const { mark, environment } = model;
  const { dataset, version, fingerprint } = state.view.data;
  const pairs = (object) => Object.entries(object).map(([k, v]) => `${k} ${JSON.stringify(v)}`);
  const within = mark?.difference == null ? "" : `, within ${fixed(mark.difference, 4)}`;
  const facts = {
    Status: model.status + (mark ? `${within} (marked ${mark.date})` : ""),
    Command: html("code", {}, model.command),
    Code: model.link
      ? html("a", { href: model.code_url, rel: "nofollow noreferrer" }, model.code_url)
      : model.code_url,
    Track: model.track && model.track + (model.whiten ? ", whitened by the harness" : ""),
    Revision: model.revision,
    Licence: model.licence,
    Parameters: model.parameters?.toLocaleString("en"),
    "Trained on the works": model.trained_on_works,
    Background: model.background,
    Precision: model.dtype,
    Settings: pairs(model.settings).join(", "),
    Data: `${dataset}, ${version ? `version ${version}` : "not frozen"}, ${fingerprint.slice(0, 12)}`,
    Software: Object.entries({ Python: environment.python, ...environment.packages })
      .map((pair) => pair.join(" "))
      .join(", "),
    Hardware: environment.hardware,
    Date: model.date,
    "Earlier runs": runs
      .map((run) => `${run.date}, ${run.environment.hardware}: ${run.command}`)
      .join("; "),
    File: model.file,
  };
  const list = Object.entries(facts)
    .filter(([, value]) => value)
    .flatMap(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]);
  // Columns hidden on a narrow screen must not be spanned, or they take up room again.
  const colspan = [...$("board").rows[0].cells].filter((cell) => cell.offsetWidth).length;
  return html("tr", { class: "provenance" }, html("td", { colspan }, html("dl", {}, list)));
}

// The rows that pass the filters, in order. Chance and the controls always pass.
function chosenRows() {
  const wanted = $("filter").value.trim().toLowerCase();
  const passes = ({ name, model }) =>
    `${name} ${model.licence ?? ""}`.toLowerCase().includes(wanted) &&
    (!$("checked").checked || model.mark) &&
    (!$("untrained").checked || model.trained_on_works === "no");
  const { value } = state.sortBy;
  const order = (x, y) => {
    const [a, b] = [value(x), value(y)];
    if (a == null || b == null) return (a == null) - (b == null);
    return (typeof a === "string" ? NAMES.compare(a, b) : a - b) * (state.ascending ? 1 : -1);
  };
  const bySection = (x, y) => DATA.sections.indexOf(x.section) - DATA.sections.indexOf(y.section);
  return state.rows
    .filter((row) => isYardstick(row) || passes(row))
    .sort((x, y) => bySection(x, y) || order(x, y));
}

function drawHeader(onSort) {
  const cells = state.columns.map((column) =>
    html(
      "th",
      { scope: "col", class: column.kind },
      html("button", { click: () => onSort(column) }, column.title),
    ),
  );
  $("board").tHead.replaceChildren(html("tr", {}, cells));
}

function drawRows(rows) {
  state.columns.forEach((column, n) => {
    const direction = state.ascending ? "ascending" : "descending";
    $("board").rows[0].cells[n].ariaSort = column === state.sortBy ? direction : null;
  });
  const shown = rows.filter((row, n) => state.showAll || n < FIRST_ROWS || isYardstick(row));
  const line = (row) =>
    html(
      "tr",
      { class: isYardstick(row) ? "yardstick" : null },
      state.columns.map(({ kind, cell }) =>
        kind === "text"
          ? html("th", { scope: "row", class: kind }, cell(row))
          : html("td", { class: kind }, cell(row)),
      ),
    );
  const heading = ({ section }) =>
    html("tr", { class: "section" }, html("th", { colspan: 3, class: "text" }, section));
  $("board").tBodies[0].replaceChildren(
    ...shown.flatMap((row, n) => [
      ...(row.section && row.section !== shown[n - 1]?.section ? [heading(row)] : []),
      (row.line ??= line(row)),
    ]),
  );
  for (const open of $("board").querySelectorAll("[aria-expanded=true]")) open.ariaExpanded = false;
  $("count").textContent = `${shown.length - 1} of ${plural(state.rows.length - 1, "row")}.`;
  $("more").hidden = shown.length === rows.length;
}

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // The rule of `as_cell` in escaping.py: an apostrophe wherever a formula could start.
  const lead = /^[\t\r\n]/.test(value) ? "'" : "";
  const text = lead + value.replace(/(^|[,;\t\r\n])(?=[ "]*[=+@\-＝＋＠－])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

function csvText() {
  const { task, protocol, data, unranked } = state.view;
  const facts = [
    "status",
    "control",
    "track",
    "parameters",
    "licence",
    "trained_on_works",
    "revision",
    "code_url",
    "date",
    "command",
  ];
  const keys = DATA.tasks[task].columns.map(({ key }) => `${task}.${key}`);
  const scores = keys.flatMap((key) => [key, `${key}.low`, `${key}.high`]);
  const lines = chosenRows().map((row) => [
    row.rank,
    row.group,
    row.name,
    ...keys.flatMap((_, n) => [row.scores[n], ...(row.intervals[n] ?? [null, null])]),
    ...facts.map((fact) => row.model[fact]),
    ...[protocol, data.dataset, data.version, unranked],
  ]);
  const header = [
    "rank",
    "tie_group",
    "model",
    ...scores,
    ...facts,
    "protocol",
    "dataset",
    "version",
    "why_unranked",
  ];
  return [header, ...lines].map((cells) => cells.map(csvCell).join(",") + "\r\n").join("");
}

function downloadCsv() {
  // Without the byte order mark, Excel misreads all but ASCII.
  const href = URL.createObjectURL(new Blob(["\ufeff", csvText()], { type: "text/csv" }));
  html("a", {
    href,
    download: `aficionados-${state.view.task}-${state.view.protocol}.csv`,
  }).click();
}
