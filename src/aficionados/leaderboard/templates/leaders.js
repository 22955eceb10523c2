// Draws the cards that name each track's leader: one on a task's tab, and three on the overview.

// The lines of one card: each track's leader, then the best sample, the ceiling and chance.
function leaderLines(view) {
  const line = (kind, label, name, score, ...notes) =>
    html(
      "li",
      { class: kind },
      html("span", {}, name && html("b", {}, html("bdi", {}, name)), small(label)),
      html("b", {}, fixed(score)),
      notes.map((note) => small(note)),
    );
  const leaders = view.rows.filter(
    (row, n) => row.rank === 1 && row.section !== view.rows[n - 1]?.section,
  );
  const ranked = leaders.map((row) => {
    const tied = view.rows.filter((r) => r.section === row.section && r.group === "A").length - 1;
    const label = tied ? `${row.section}, tied with ${plural(tied, "other")}` : row.section;
    return line("leader", label, row.name, row.scores[0], row.notes);
  });
  const labels = { sampled: "Best on a sample", ceiling: "Model-labelled ceiling" };
  const apart = Object.entries(labels).flatMap(([section, label]) => {
    const row = view.rows.find((each) => each.section === DATA.sections[section]);
    if (!row) return [];
    const interval = row.intervals[0] && `95% interval ${range(row.intervals[0])}`;
    const note = [row.sample, interval, row.notes].filter(Boolean).join("; ");
    return line("apart sample", label, section === "sampled" && row.name, row.scores[0], note);
  });
  const chance = view.chance[0] != null && line("apart", "Chance", null, view.chance[0]);
  return html("ul", {}, ranked, apart, chance);
}

function drawTaskLeaders(view) {
  $("leaders").hidden = !view.rows.some((row) => row.rank);
  $("leaders").replaceChildren(html("h3", {}, "The leader of each track"), leaderLines(view));
}

function drawHeadlineLeaders() {
  const cards = Object.entries(DATA.headlines).map(([task, title]) => {
    const view = STANDARD_VIEWS.find((each) => each.task === task);
    const measure = html("span", {}, DATA.tasks[task].columns[0].title);
    return html(
      "section",
      { class: "card" },
      html("h3", {}, view ? link(pathOf(view), title) : title, measure),
      view ? leaderLines(view) : html("p", { class: "note" }, "No model has been scored yet."),
    );
  });
  $("headlines").replaceChildren(...cards);
}
