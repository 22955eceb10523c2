// Draws a task's two charts. Both follow the table's filters, and give each model a line of its own.

const GAP_LINES = 14;
const SIZE_LINES = 30;

// Each model's raw score on characters, against its score on common nouns.
function drawGap(rows) {
  const keys = DATA.tasks[state.view.task].columns.map(({ key }) => key);
  const [onCharacters, onNouns] = ["proper.mrr", "common.mrr"].map((key) => keys.indexOf(key));
  const lines = rows
    .map(({ name, scores }) => ({ name, pair: [scores[onCharacters], scores[onNouns]] }))
    .filter(({ pair }) => pair.every((score) => score != null));
  $("gap-section").hidden = lines.length < 2;
  const columns = [
    { kind: "text", cell: ({ name }) => html("bdi", {}, name) },
    { kind: "plot", cell: ({ pair }) => scale(pair, pair) },
    { cell: ({ pair }) => fixed(pair[0]) },
    { cell: ({ pair }) => fixed(pair[1]) },
  ];
  $("gap").tBodies[0].replaceChildren(...lines.slice(0, GAP_LINES).map((l) => bodyRow(columns, l)));
}

// The models from the smallest to the largest. One that beats every smaller model is in bold.
function drawSize(rows) {
  const models = rows.filter((row) => !isControl(row) && !row.sample && row.scores[0] != null);
  const sized = models.filter((row) => row.model.parameters != null);
  const lines = sized
    .slice(0, SIZE_LINES)
    .sort((x, y) => x.model.parameters - y.model.parameters || y.scores[0] - x.scores[0]);
  $("size-section").hidden = lines.length < 2;
  const unsized = models.length - sized.length;
  $("size-note").textContent = [
    `${DATA.tasks[state.view.task].columns[0].title}, from the fewest parameters to the most.`,
    "A model in bold beats every smaller one, whatever its track.",
    sized.length > lines.length ? `Only the first ${SIZE_LINES} rows above are shown.` : "",
    unsized ? `Not shown: ${plural(unsized, "model")} of unstated size.` : "",
  ].join(" ");
  const columns = [
    { kind: "text", cell: (row) => html("bdi", {}, row.name) },
    SIZE_COLUMN,
    { kind: "plot", cell: (row) => scale([row.scores[0]], row.intervals[0], state.view.chance[0]) },
    { cell: (row) => fixed(row.scores[0]) },
  ];
  const isBest = (row, n) => lines.slice(0, n).every((other) => other.scores[0] < row.scores[0]);
  $("sizes").tBodies[0].replaceChildren(
    ...lines.map((row, n) => bodyRow(columns, row, isBest(row, n) ? "best" : null)),
  );
}
