// Two models, work by work, with the paired interval of their difference.

function resampled(row) {
  const bytes = atob(row.resampled);
  const value = (n) => (bytes.charCodeAt(2 * n) + 256 * bytes.charCodeAt(2 * n + 1)) / 0xffff;
  const [low, high] = row.range;
  return Float64Array.from({ length: bytes.length / 2 }, (_, n) => low + value(n) * (high - low));
}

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

const comparable = () => state.view.rows.filter((row) => row.scores[0] != null);
const pairNames = () => ["a", "b"].map((name, n) => setting(name) ?? comparable()[n].name);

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
  const lines = state.view.clusters.map((name, n) => [name, a.clusters[n], b.clusters[n]]);
  const ahead = lines.filter(([, x, y]) => x > y).length;
  const behind = lines.filter(([, x, y]) => x < y).length;
  const [low, high] = pairedInterval(a, b);
  const [better, worse] = low > 0 ? names : [...names].reverse();
  const judgement =
    lines.length > 1 && (low > 0 || high < 0)
      ? `${better} is clearly ahead of ${worse}.`
      : `${a.name} and ${b.name} are too close to call.`;
  const paired = ` (paired 95% interval ${signed(low)} to ${signed(high)})`;
  $("verdict").replaceChildren(
    html("b", {}, judgement),
    ` The difference is ${signed(a.scores[0] - b.scores[0])}${lines.length > 1 ? paired : ""}. ` +
      `${a.name} is ahead on ${plural(ahead, cluster)}, behind on ${behind} ` +
      `and level on ${lines.length - ahead - behind}.`,
  );
  $("by-cluster").firstElementChild.textContent = `See each ${cluster}, largest difference first`;
  drawClusters(cluster[0].toUpperCase() + cluster.slice(1), names, lines);
}

function drawClusters(heading, names, lines) {
  const score = (key, n) => ({
    key,
    title: names[n - 1],
    value: (line) => line[n],
    cell: (line) => fixed(line[n]),
  });
  const columns = [
    {
      ...plainColumn("name", heading, ([name]) => name),
      kind: "text",
      cell: ([name]) => html("div", {}, html("bdi", {}, name)),
    },
    score("a", 1),
    score("b", 2),
    {
      key: "difference",
      title: "Difference",
      kind: "headline",
      value: ([, a, b]) => Math.abs(a - b),
      cell: ([, a, b]) => html("div", {}, track([a, b], [a, b]), html("span", {}, signed(a - b))),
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
