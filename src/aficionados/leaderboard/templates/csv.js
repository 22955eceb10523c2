// Downloads the filtered rows as a CSV file.

const CSV_FACTS = [
  ...["status", "control", "ceiling", "track", "parameters", "licence", "trained_on_works"],
  ...["revision", "code_url", "date"],
];

// Quote one value, so that a spreadsheet never takes it for a formula.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // The rule of `as_cell` in escaping.py: an apostrophe wherever a formula could start.
  const lead = /^[\t\r\n]/.test(value) ? "'" : "";
  const text = lead + value.replace(/(^|[,;\t\r\n])(?=[ "]*[=+@\-＝＋＠－])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

// The CSV columns of one task: its rank, tie group and every score. `own` finds a row's result.
function csvTaskColumns(view, own, prefix) {
  const scores = DATA.tasks[view.task].columns.flatMap(({ key }, n) => [
    [`${view.task}.${key}`, (row) => own(row)?.scores[n]],
    [`${view.task}.${key}.low`, (row) => own(row)?.intervals[n]?.[0]],
    [`${view.task}.${key}.high`, (row) => own(row)?.intervals[n]?.[1]],
  ]);
  const readerKeys = new Set(view.rows.flatMap((row) => Object.keys(row.reader)));
  return [
    [`${prefix}rank`, (row) => own(row)?.rank],
    [`${prefix}tie_group`, (row) => own(row)?.group],
    [`${prefix}leader`, (row) => own(row) && own(row).rank === 1],
    ...scores,
    ...[...readerKeys].map((key) => [key, (row) => own(row)?.reader?.[key]]),
  ];
}

// A task's tab gives that task. The two overviews give every task, under the standard protocol.
function csvText() {
  const { view } = state;
  const scores = view
    ? csvTaskColumns(view, (row) => row, "")
    : STANDARD_VIEWS.flatMap((v) => csvTaskColumns(v, (row) => row.byTask[v.task], `${v.task}.`));
  const columns = [
    ["model", (row) => row.name],
    ...scores,
    ...CSV_FACTS.map((fact) => [fact, (row) => row.model[fact]]),
    ["command", (row) => row.commands?.join(" && ")],
    ["sample", (row) => row.sample],
    ["protocol", () => view?.protocol ?? "standard"],
    ["dataset", () => view?.data.dataset],
    ["version", () => view?.data.version],
    ["why_unranked", () => view?.unranked],
  ];
  const header = columns.map(([title]) => title);
  const lines = chosenRows().map((row) => columns.map(([, value]) => value(row)));
  return [header, ...lines].map((cells) => cells.map(csvCell).join(",") + "\r\n").join("");
}

function downloadCsv() {
  // Without the byte order mark, Excel misreads all but ASCII.
  const href = URL.createObjectURL(new Blob(["\ufeff", csvText()], { type: "text/csv" }));
  html("a", {
    href,
    download: `aficionados-${state.page}-${state.view?.protocol ?? "standard"}.csv`,
  }).click();
}
