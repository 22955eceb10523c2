// The rows and columns of one task's table.

const isControl = (row) => row.model.control;

// Chance, and any control that needs no model, are more rows, so that they sort among the others.
function rowsOf(view) {
  const section = view.rows[0].section && DATA.sections.at(-1);
  return [
    ...view.rows.map((row) => ({ ...row, model: DATA.sources[row.source] })),
    ...Object.entries({ ...view.yardsticks, chance: view.chance }).map(([name, scores]) => ({
      name,
      scores,
      section,
      intervals: [],
      model: { control: true, about: DATA.yardsticks[name] },
      isChance: true,
    })),
  ];
}

const plainColumn = (key, title, value) => ({ key, title, value, cell: value, ascending: true });
const NAME_COLUMN = {
  ...plainColumn("model", "Model", (row) => row.name),
  kind: "text",
  cell: nameCell,
};
const RUN_COLUMN = { ...plainColumn("run", "Run", (row) => row.model.status), kind: "run" };

function taskTable(view) {
  const rank = {
    ...plainColumn("rank", "Rank", (row) => row.rank),
    kind: "rank",
    cell: (row) =>
      row.rank && [row.rank, html("span", { class: "group", title: "Tie group" }, row.group)],
  };
  const scores = DATA.tasks[view.task].columns.map((column, n) => ({
    ...column,
    kind: n ? null : "headline",
    value: (row) => row.scores[n],
    cell: (row) => (n ? fixed(row.scores[n], column.digits) : headlineCell(row, view)),
  }));
  const size = {
    key: "size",
    title: "Size",
    value: (row) => row.model.parameters,
    cell: ({ model }) => (model.parameters == null ? "" : COMPACT.format(model.parameters)),
  };
  const trained = plainColumn("trained", "Trained on the works", (r) => r.model.trained_on_works);
  return {
    rows: rowsOf(view),
    columns: [...(view.unranked ? [] : [rank]), NAME_COLUMN, ...scores, size, trained, RUN_COLUMN],
    usual: scores[0],
    sections: DATA.sections,
    keys: scores.map(({ key }) => `${view.task}.${key}`),
  };
}

function headlineCell(row, view) {
  const [score, interval] = [row.scores[0], row.intervals[0]];
  const range = interval && interval.map((end) => fixed(end)).join(" to ");
  return html(
    "div",
    {},
    track(row.isChance || score == null ? [] : [score], interval, view.chance[0]),
    html("span", {}, html("b", {}, fixed(score)), html("small", {}, range)),
  );
}

function nameCell(row) {
  const { model } = row;
  const name = html("bdi", {}, row.name);
  return html(
    "div",
    {},
    row.isChance ? name : html("button", { click: () => toggleRow(row) }, name),
    model.ours && html("span", { class: "tag" }, "ours"),
    model.submitted === false && html("span", { class: "tag local" }, "local"),
    html("small", {}, html("bdi", {}, model.about)),
  );
}
