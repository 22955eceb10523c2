// The two charts. They follow the table's order and filters.

const GAP_LINES = 14;
const NAMED_DOTS = 30;

function drawGap(rows) {
  const keys = DATA.tasks[state.view.task].columns.map(({ key }) => key);
  const [names, nouns] = ["proper.mrr", "common.mrr"].map((key) => keys.indexOf(key));
  const lines = rows
    .map((row) => [row.name, row.scores[names], row.scores[nouns]])
    .filter((line) => line.every((value) => value != null));
  $("gap-section").hidden = lines.length < 2;
  const columns = [
    { kind: "text", cell: ([name]) => html("bdi", {}, name) },
    { cell: ([, a, b]) => track([a, b], [a, b]) },
    ...[1, 2].map((n) => ({ cell: (line) => fixed(line[n]) })),
  ];
  $("gap").tBodies[0].replaceChildren(...lines.slice(0, GAP_LINES).map((l) => bodyRow(columns, l)));
}

function drawSize(rows) {
  const models = rows.filter((row) => !isControl(row) && row.scores[0] != null);
  const sized = models.filter((row) => row.model.parameters > 0);
  const points = sized.slice(0, NAMED_DOTS).sort((a, b) => b.scores[0] - a.scores[0]);
  $("size-section").hidden = !points.length;
  if (!points.length) return;
  const left = models.length - sized.length;
  const { title } = DATA.tasks[state.view.task].columns[0];
  $("size-note").textContent =
    `${title}, by number of parameters` +
    (sized.length > points.length ? `, for the first ${NAMED_DOTS} rows above.` : ".") +
    (left ? ` Not shown: ${plural(left, "model")} with none, or none stated.` : "");

  // Names stand in a margin of their own, a line each, so that none can cover a dot or another.
  const [margin, line] = [150, 16];
  const width = Math.max($("size").clientWidth, 280);
  const height = Math.max(320, line * points.length + 50);
  const [chance, powers] = [
    state.view.chance[0] ?? 0,
    points.map((p) => Math.log10(p.model.parameters)),
  ];
  const scores = [chance, ...points.flatMap((row) => row.intervals[0] ?? row.scores[0])];
  const [x0, x1] = [Math.floor(Math.min(...powers) - 0.1), Math.ceil(Math.max(...powers) + 0.1)];
  const [y0, y1] = [Math.ceil(10 * Math.min(...scores)) - 1, Math.ceil(10 * Math.max(...scores))];
  const x = (power) => 34 + ((power - x0) / (x1 - x0)) * (width - 34 - margin);
  const y = (score) => height - 26 - ((10 * score - y0) / (y1 - y0)) * (height - 40);
  const steps = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
  const level = (score, kind) =>
    svg("line", { class: kind, x1: x(x0), x2: x(x1), y1: y(score), y2: y(score) });
  const text = (words, px, py, anchor, kind) =>
    svg("text", { x: px, y: py, "text-anchor": anchor, class: kind }, words);

  let above = 0;
  const marks = points.flatMap((row, n) => {
    const [px, py] = [x(powers[n]), y(row.scores[0])];
    const [low, high] = row.intervals[0] ?? [];
    const name = row.name.length > 19 ? `${row.name.slice(0, 18)}…` : row.name;
    above = Math.min(Math.max(py, above + line), height - 10 - line * (points.length - n));
    const tip = `${row.name}: ${fixed(row.scores[0])}, ${COMPACT.format(row.model.parameters)}`;
    const leader = `${px},${py} ${x(x1) + 18},${above}`;
    return [
      svg("polyline", { points: leader }),
      low != null && svg("line", { class: "range", x1: px, x2: px, y1: y(low), y2: y(high) }),
      svg("circle", { cx: px, cy: py, r: 4.5 }, svg("title", {}, tip)),
      text(name, x(x1) + 22, above + 4, "start", "name"),
    ];
  });
  const label = `${title} against size. The table above holds the same numbers.`;
  $("size").replaceChildren(
    svg(
      "svg",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
      steps(y0, y1).flatMap((n) => [
        level(n / 10),
        text(fixed(n / 10, 1), 26, y(n / 10) + 4, "end"),
      ]),
      steps(x0, x1)
        .filter((_, n) => n % Math.ceil(36 / (x(1) - x(0))) === 0)
        .map((power) => text(COMPACT.format(10 ** power), x(power), height - 6, "middle")),
      level(chance, "chance"),
      text("chance", x(x0) + 2, y(chance) - 5, "start"),
      marks,
    ),
  );
}
