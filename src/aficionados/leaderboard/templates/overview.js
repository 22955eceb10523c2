// The opening table: each model's headline on every task, under the standard protocol.

const PHRASES_ONLY = "Scored on phrases only";

function overviewTable() {
  const views = DATA.views.filter((view) => !view.unranked && view.protocol === "standard");
  const controls = DATA.sections.at(-1);
  const rows = new Map();
  views.forEach((view, n) => {
    const raw = DATA.tasks[view.task].columns.findIndex(({ key }) => key === "proper.mrr");
    for (const own of rowsOf(view)) {
      const { name, model, isChance } = own;
      const id = `${isChance} ${name}`;
      const section = own.section || (model.control ? controls : PHRASES_ONLY);
      if (!rows.has(id))
        rows.set(id, { name, model, isChance, section, scores: [], intervals: [], more: [] });
      const row = rows.get(id);
      [row.scores[n], row.intervals[n]] = [own.scores[0], own.intervals[0]];
      row.more[n] = { raw: isChance ? null : own.scores[raw], leads: own.group === "A" };
    }
  });
  const scores = views.map((view, n) => ({
    key: view.task,
    above: link(pathOf(view), DATA.tasks[view.task].title),
    title: DATA.tasks[view.task].columns[0].title,
    // A row with raw scores only stands in a section of its own, so the two never mix.
    value: (row) => row.scores[n] ?? row.more[n]?.raw,
    cell: (row) => overviewCell(row.scores[n], row.more[n]),
  }));
  const last = (row) => row.scores.at(-1) ?? -1;
  return {
    rows: [...rows.values()].sort((x, y) => last(y) - last(x)),
    columns: [NAME_COLUMN, ...scores, RUN_COLUMN],
    usual: scores[0] ?? NAME_COLUMN,
    sections: [...DATA.sections.slice(0, -1), PHRASES_ONLY, controls],
    keys: views.map(({ task }) => `${task}.${DATA.tasks[task].columns[0].key}`),
  };
}

function overviewCell(score, { raw, leads } = {}) {
  const missing = { class: "missing", role: "img", "aria-label": "not scored" };
  return [
    html(leads ? "mark" : "span", score == null ? missing : {}, fixed(score)),
    raw != null && html("small", {}, `raw ${fixed(raw)}`),
  ];
}

function drawOverview() {
  const local = DATA.views.filter((view) => view.unranked);
  $("local").hidden = !local.length;
  $("local-links").replaceChildren(
    ...local.map((view) => link(pathOf(view), `${DATA.tasks[view.task].title}: ${view.label}`)),
  );
  $("task-list").replaceChildren(
    ...Object.entries(DATA.tasks).flatMap(([task, { title, about }]) => [
      html("dt", {}, viewsOf(task).length ? link(pathOf(viewsOf(task)[0]), title) : title),
      html("dd", {}, about),
    ]),
  );
}
