// The filtered rows, for a spreadsheet.

function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  // The rule of `as_cell` in escaping.py: an apostrophe wherever a formula could start.
  const lead = /^[\t\r\n]/.test(value) ? "'" : "";
  const text = lead + value.replace(/(^|[,;\t\r\n])(?=[ "]*[=+@\-＝＋＠－])/g, "$1'");
  return `"${text.replaceAll('"', '""')}"`;
}

function csvText() {
  const { protocol = "standard", data = {}, unranked } = state.view ?? {};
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
  const { keys } = state.table;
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
    download: `aficionados-${state.page}-${state.view?.protocol ?? "standard"}.csv`,
  }).click();
}
