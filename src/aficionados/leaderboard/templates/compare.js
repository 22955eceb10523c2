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

function offerComparison() {
  const [rows, { clusters }] = [comparable(), state.view];
  $("compare-section").hidden = rows.length < 2 || !clusters.length;
  if ($("compare-section").hidden) return;
  ["first", "second"].forEach((id, n) => {
    $(id).replaceChildren(...rows.map((row) => html("option", {}, row.name)));
    $(id).selectedIndex = n;
  });
  drawComparison();
}

function drawComparison() {
  const [rows, { clusters, task }] = [comparable(), state.view];
  const [a, b] = ["first", "second"].map((id) => rows[$(id).selectedIndex]);
  const { cluster, columns } = DATA.tasks[task];
  const lines = clusters
    .map((name, n) => [name, a.clusters[n], b.clusters[n]])
    .sort((x, y) => y[1] - y[2] - (x[1] - x[2]));
  const ahead = lines.filter(([, x, y]) => x > y).length;
  const behind = lines.filter(([, x, y]) => x < y).length;
  const [low, high] = pairedInterval(a, b);
  const judgement = low > 0 || high < 0 ? "a clear difference" : "too close to call";
  const paired = ` (paired 95% interval ${signed(low)} to ${signed(high)}): ${judgement}`;
  $("verdict").textContent =
    `${columns[0].title} differs by ${signed(a.scores[0] - b.scores[0])}` +
    `${clusters.length > 1 ? paired : ""}. The first is ahead on ${plural(ahead, cluster)}, ` +
    `behind on ${behind} and level on ${lines.length - ahead - behind}.`;
  $("by-cluster").firstChild.textContent = `See each ${cluster}`;
  const heading = cluster[0].toUpperCase() + cluster.slice(1);
  $("clusters").replaceChildren(dumbbells([heading, "First", "Second"], lines));
}
