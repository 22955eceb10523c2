// Defines the two tables with a column for each task: the headlines, and all the other tasks.
// Both use the standard protocol. They are not split by track, so the best model comes first.

const isWorthNoting = ([key, value]) => value > 0 || key.includes(".memory.");

// One row for each model. Its `byTask` holds the model's row in each task's own table.
function modelRows() {
  const { sampled, ceiling, controls } = DATA.sections;
  const rows = new Map();
  for (const view of STANDARD_VIEWS)
    for (const own of rowsOf(view)) {
      const { id, name, model, hasNoModel } = own;
      const sample = own.sample && "fixed sample"; // its size differs from task to task
      const section = [sampled, ceiling, controls].includes(own.section) ? own.section : "";
      const { commands } = model;
      if (!rows.has(id))
        rows.set(id, { id, name, model, hasNoModel, sample, section, commands, byTask: {} });
      rows.get(id).byTask[view.task] = own;
    }
  return [...rows.values()].map((row) => ({ ...row, notes: readerNotes(row) }));
}

// A reader's abstentions and memory probe, on each task where it abstained or was probed.
function readerNotes({ byTask }) {
  return Object.entries(byTask)
    .filter(([, { reader = {} }]) => Object.entries(reader).some(isWorthNoting))
    .map(([task, { notes }]) => `${DATA.tasks[task].title}: ${notes}`)
    .join(". ");
}

function overviewTable(headlines) {
  const views = STANDARD_VIEWS.filter((view) => isHeadline(view.task) === headlines);
  const scores = views.map(({ task, chance }) => ({
    key: task,
    title: headlines ? DATA.headlines[task] : taskTitle(task),
    note: `chance ${fixed(chance[0])}`,
    kind: "task-score",
    essential: headlines,
    value: (row) => row.byTask[task]?.scores[0],
    cell: (row) => overviewCell(task, row.byTask[task]),
  }));
  // The rank and the track are those in the task that the table is sorted by.
  const sortedTask = () => sorting("sort", scores, scores[0] ?? NAME_COLUMN).column.key;
  const own = (row) => row.byTask[sortedTask()];
  const track = (row) => (isControl(row) ? null : own(row)?.track);
  const trackColumn = { ...plainColumn("track", "Track", track), kind: "words" };
  // Models with no score in the sorted column follow in the order of their other scores.
  const byScores = (x, y) =>
    scores.map(({ value }) => (value(y) ?? -1) - (value(x) ?? -1)).find(Boolean) ?? 0;
  // The headlines' table lists every model, so that a visitor can find any of them there.
  const isListed = (row) =>
    (headlines && !isControl(row)) || views.some(({ task }) => row.byTask[task]);
  const { sampled, ceiling, controls } = DATA.sections;
  const rank = rankColumn("Rank in track", own);
  return {
    rows: views.length ? modelRows().filter(isListed).sort(byScores) : [],
    columns: [rank, NAME_COLUMN, ...scores, trackColumn, SIZE_COLUMN, RUN_COLUMN],
    usual: scores[0] ?? NAME_COLUMN,
    sections: ["", sampled, ceiling, controls],
    trackOf: track,
  };
}

function overviewCell(task, own) {
  const score = own?.scores[0];
  const missing = { class: "missing", role: "img", "aria-label": "not scored" };
  const raw = own?.scores[DATA.tasks[task].columns.findIndex(({ key }) => key === "proper.mrr")];
  return [
    html(own?.group === "A" ? "mark" : "span", score == null ? missing : {}, fixed(score)),
    raw != null && !own.hasNoModel && small(`raw ${fixed(raw)}`),
    own?.sample ? small(range(own.intervals[0]), "interval") : null,
  ];
}

function taskTitle(task) {
  const { title, superseded_by } = DATA.tasks[task];
  return superseded_by ? `${title} (superseded)` : title;
}

// Draw what stands around the two tables.
function drawOverview() {
  drawHeadlineLeaders();
  const local = DATA.views.filter((view) => view.unranked);
  $("local").hidden = !local.length;
  $("local-links").replaceChildren(
    ...local.map((view) => link(pathOf(view), `${DATA.tasks[view.task].title}: ${view.label}`)),
  );
  const tasks = Object.entries(DATA.tasks).map(([task, { about }]) => {
    const [view] = viewsOf(task);
    return [view ? link(pathOf(view), taskTitle(task)) : taskTitle(task), about];
  });
  $("task-list").replaceChildren(...definitions(tasks));
}
