// Defines the rows and columns of one task's table.
//
// A column has a `key`, a `title`, a `value` to sort by and a `cell` to show. Its `kind` is its
// CSS class. On a narrow screen, only the columns that are `essential` are sure to be shown.

const isControl = (row) => row.model.control;

// A view's rows. Chance, and any control that needs no model, are added as rows of their own.
function rowsOf(view) {
  const models = view.rows.map((row) => ({
    ...row,
    id: row.sample ? `${row.name} (sample)` : row.name,
    model: DATA.sources[row.source],
  }));
  const yardsticks = Object.entries({ ...view.yardsticks, chance: view.chance });
  return [
    ...models,
    ...yardsticks.map(([name, scores]) => ({
      name,
      scores,
      id: `${name} (no model)`,
      section: DATA.sections.controls,
      intervals: [],
      model: { control: true, about: DATA.yardsticks[name] },
      hasNoModel: true,
    })),
  ];
}

const plainColumn = (key, title, value) => ({ key, title, value, cell: value, ascending: true });
const NAME_COLUMN = {
  ...plainColumn("model", "Model", (row) => row.name),
  kind: "text",
  cell: nameCell,
  essential: true,
};
const SIZE_COLUMN = {
  key: "size",
  title: "Size",
  value: (row) => row.model.parameters,
  cell: (row) => sizeOf(row.model),
};
const RUN_COLUMN = { ...plainColumn("run", "Run", (row) => row.model.status), kind: "words" };

// The rank and tie group. `own` finds the part of a row that holds them.
function rankColumn(title, own) {
  const group = (row) => html("span", { class: "group", title: "Tie group" }, own(row).group);
  return {
    ...plainColumn("rank", title, (row) => own(row)?.rank),
    kind: "rank",
    cell: (row) => own(row)?.rank && [own(row).rank, group(row)],
    essential: true,
  };
}

// Everything that `drawRows` needs to draw one task.
function taskTable(view) {
  const scores = DATA.tasks[view.task].columns.map((column, n) => ({
    ...column,
    kind: n === 0 ? "main-score" : null,
    essential: n === 0,
    value: (row) => row.scores[n],
    cell: (row) => (n === 0 ? mainScoreCell(row, view) : scoreCell(row, n, column.digits)),
  }));
  const rank = view.unranked ? [] : [rankColumn("Rank", (row) => row)];
  const trained = plainColumn("trained", "Trained on the works", (r) => r.model.trained_on_works);
  const rows = rowsOf(view);
  return {
    rows,
    columns: [...rank, NAME_COLUMN, ...scores, SIZE_COLUMN, trained, RUN_COLUMN],
    usual: scores[0],
    sections: [...new Set(rows.map((row) => row.section))],
  };
}

function mainScoreCell(row, view) {
  const [score, interval] = [row.scores[0], row.intervals[0]];
  return html(
    "div",
    {},
    scale(row.hasNoModel || score == null ? [] : [score], interval, view.chance[0]),
    html("span", {}, html("b", {}, fixed(score)), small(range(interval))),
  );
}

// A score on a sample is never shown without its interval.
const scoreCell = (row, n, digits) => [
  fixed(row.scores[n], digits),
  row.sample ? small(range(row.intervals[n]), "interval") : null,
];

function nameCell(row) {
  const { model } = row;
  const name = html("bdi", {}, row.name);
  const track = state.table.trackOf?.(row);
  return [
    row.hasNoModel ? name : html("button", { click: () => toggleRow(row) }, name),
    model.ours && html("span", { class: "tag" }, "ours"),
    model.submitted === false && html("span", { class: "tag" }, "local"),
    small(model.about, "about"),
    small([track, model.parameters ? sizeOf(model) : null].filter(Boolean).join(", "), "on-phone"),
    small([row.sample, row.notes].filter(Boolean).join("; "), "caution"),
  ];
}
