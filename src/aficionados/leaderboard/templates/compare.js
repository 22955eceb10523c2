// Compares two models on one task, with the paired interval of their difference. The table below
// it has a line for each cluster: the work, target or character that the bootstrap resamples.

// Decode a row's score in each bootstrap resample. `_place_data` in page.py encodes them.
function resampled(row) {
  const bytes = atob(row.resampled);
  const value = (n) => (bytes.charCodeAt(2 * n) + 256 * bytes.charCodeAt(2 * n + 1)) / 0xffff;
  const [low, high] = row.range;
  return Float64Array.from({ length: bytes.length / 2 }, (_, n) => low + value(n) * (high - low));
}

// The 95% interval of the first row's score less the second's.
function pairedInterval(a, b) {
  const other = resampled(b);
  const differences = resampled(a)
    .map((value, n) => value - other[n])
    .sort();
  return [0.025, 0.975].map((share) => {
    const place = share * (differences.length - 1);
    const below = Math.floor(place);
    return differences[below] + (place - below) * (differences[below + 1] - differences[below]);
  });
}

// A row on a sample answered other questions, so it cannot be paired with the rest.
const comparable = () => state.view.rows.filter((row) => row.scores[0] != null && !row.sample);
const pairNames = () => ["a", "b"].map((name, n) => setting(name) ?? comparable()[n].name);

// Fill the two menus, and draw the comparison that they start with.
function offerComparison() {
  const names = comparable().map((row) => row.name);
  $("compare-section").hidden = names.length < 2 || !state.view.clusters.length;
  if ($("compare-section").hidden) return;
  // A model that was chosen on another task stays chosen, even if it has no score on this one.
  pairNames().forEach((chosen, n) => {
    const select = $(["first", "second"][n]);
    const offered = [...new Set([...names, chosen])];
    select.replaceChildren(...offered.map((value) => html("option", { value }, value)));
    select.value = chosen;
  });
  $("by-cluster").open = Boolean(setting("each"));
  if (["a", "b", "each"].some(setting)) $("compare-section").open = true;
  drawComparison();
}

function drawComparison() {
  const { cluster, columns } = DATA.tasks[state.page];
  const names = pairNames();
  const [a, b] = names.map((name) => comparable().find((row) => row.name === name));
  $("by-cluster").hidden = !(a && b);
  if (!(a && b)) {
    $("verdict").textContent = `${names[a ? 1 : 0]} is not scored here by ${columns[0].title}.`;
    return;
  }
  $("verdict").replaceChildren(...(a.scores[0] >= b.scores[0] ? verdict(a, b) : verdict(b, a)));
  $("by-cluster").firstElementChild.textContent =
    `See each ${cluster}, starting with those that move the score most`;
  drawClusters(a, b);
}

// Describe the difference from the side of the row with the higher score.
function verdict(higher, lower) {
  const gaps = higher.clusters.map((score, n) => score - lower.clusters[n]);
  const [ahead, behind] = [1, -1].map((sign) => gaps.filter((gap) => gap * sign > 0).length);
  const [low, high] = pairedInterval(higher, lower);
  const judgement =
    gaps.length > 1 && low > 0
      ? `${higher.name} is clearly ahead of ${lower.name}.`
      : `${higher.name} and ${lower.name} are too close to call.`;
  const paired = gaps.length > 1 ? ` (paired 95% interval ${signed(low)} to ${signed(high)})` : "";
  const tracks = higher.rank && lower.rank && higher.track !== lower.track;
  return [
    html("b", {}, judgement),
    ` The difference is ${signed(higher.scores[0] - lower.scores[0])}${paired}. ` +
      `${higher.name} is ahead on ${plural(ahead, DATA.tasks[state.page].cluster)}, ` +
      `behind on ${behind} and level on ${gaps.length - ahead - behind}.`,
    tracks ? " They are in different tracks." : "",
  ];
}

function drawClusters(a, b) {
  const { clusters, sizes } = state.view;
  const lines = clusters.map((name, n) => ({
    name,
    size: sizes[n],
    pair: [a.clusters[n], b.clusters[n]],
    gap: a.clusters[n] - b.clusters[n],
  }));
  const score = (key, row, side) => ({
    key,
    title: row.name,
    kind: "named",
    value: ({ pair }) => pair[side],
    cell: ({ pair }) => fixed(pair[side]),
  });
  const items = { key: "items", title: "Items", value: (l) => l.size, cell: (l) => l.size };
  const columns = [
    {
      ...plainColumn("name", capitalised(DATA.tasks[state.page].cluster), ({ name }) => name),
      kind: "text",
    },
    ...(sizes.some(Boolean) ? [items] : []),
    score("a", a, 0),
    score("b", b, 1),
    {
      key: "difference",
      title: "Difference",
      kind: "main-score",
      // A large gap on one item moves the score less than a small gap on many.
      value: ({ gap, size }) => Math.abs(gap) * (size ?? 1),
      cell: ({ pair, gap }) => html("div", {}, scale(pair, pair), html("span", {}, signed(gap))),
    },
  ];
  const order = () => sorting("by", columns, columns.at(-1));
  const draw = () => {
    const sorted = [...lines].sort(order().compare);
    $("clusters").tBodies[0].replaceChildren(...sorted.map((line) => bodyRow(columns, line)));
    showOrder($("clusters"), columns, order());
  };
  const sortBy = (column) => {
    order().choose(column);
    draw();
  };
  $("clusters").tHead.replaceChildren(headerRow(columns, sortBy));
  draw();
}
