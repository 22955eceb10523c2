// The two charts. They follow the table's order and filters.

const GAP_LINES = 14;

function drawGap(rows) {
  const keys = DATA.tasks[state.view.task].columns.map(({ key }) => key);
  const [names, nouns] = ["proper.mrr", "common.mrr"].map((key) => keys.indexOf(key));
  const lines = rows
    .map((row) => [row.name, row.scores[names], row.scores[nouns]])
    .filter((line) => line.every((value) => value != null));
  $("gap-section").hidden = lines.length < 2;
  $("gap").replaceChildren(dumbbells(["Model", "Names", "Nouns"], lines.slice(0, GAP_LINES)));
}

function drawSize(rows) {
  const models = rows.filter((row) => !isYardstick(row) && row.scores[0] != null);
  const points = models.filter((row) => row.model.parameters > 0);
  $("size-section").hidden = !points.length;
  if (!points.length) return;
  const left = models.length - points.length;
  const { title } = DATA.tasks[state.view.task].columns[0];
  $("size-note").textContent =
    `${title} by number of parameters.` +
    (left ? ` Not shown: ${plural(left, "model")} with none, or none stated.` : "");

  const [width, height] = [Math.max($("size").clientWidth, 280), 320];
  const [chance, powers] = [
    state.view.chance[0],
    points.map((p) => Math.log10(p.model.parameters)),
  ];
  const scores = [chance, ...points.flatMap((row) => row.intervals[0] ?? row.scores[0])];
  const [x0, x1] = [Math.floor(Math.min(...powers) - 0.1), Math.ceil(Math.max(...powers) + 0.1)];
  const [y0, y1] = [Math.ceil(10 * Math.min(...scores)) - 1, Math.ceil(10 * Math.max(...scores))];
  const x = (power) => 34 + ((power - x0) / (x1 - x0)) * (width - 54);
  const y = (score) => height - 26 - ((10 * score - y0) / (y1 - y0)) * (height - 40);
  const steps = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
  const level = (score, kind) =>
    svg("line", { class: kind, x1: x(x0), x2: x(x1), y1: y(score), y2: y(score) });
  const text = (words, px, py, anchor, kind) =>
    svg("text", { x: px, y: py, "text-anchor": anchor, class: kind }, words);

  const few = points.length <= 30;
  const labelled = [];
  const marks = points.flatMap((row, n) => {
    const [px, py] = [x(powers[n]), y(row.scores[0])];
    const [low, high] = row.intervals[0] ?? [];
    const name = row.name.length > 22 ? `${row.name.slice(0, 21)}…` : row.name;
    const length = 6.5 * name.length + 9;
    const free = (from) =>
      from > 30 &&
      from + length < width &&
      labelled.every((b) => Math.abs(b.py - py) > 12 || b.from > from + length || b.to < from);
    const from = few ? [px, px - length].find(free) : undefined;
    if (from != null) labelled.push({ from, to: from + length, py });
    const tip = `${row.name}: ${fixed(row.scores[0])}, ${COMPACT.format(row.model.parameters)}`;
    return [
      few &&
        low != null &&
        svg("line", { class: "range", x1: px, x2: px, y1: y(low), y2: y(high) }),
      svg("circle", { cx: px, cy: py, r: few ? 4.5 : 2.5 }, svg("title", {}, tip)),
      from != null &&
        text(name, px + (from < px ? -9 : 9), py + 4, from < px ? "end" : "start", "name"),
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
      steps(x0, x1).map((power) =>
        text(COMPACT.format(10 ** power), x(power), height - 6, "middle"),
      ),
      level(chance, "chance"),
      text("chance", x(x1), y(chance) - 5, "end"),
      marks,
    ),
  );
}
