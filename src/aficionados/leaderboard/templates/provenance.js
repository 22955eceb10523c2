// Draws the details that open under a model's name: its scores, and where they came from.

// Write any JSON value as plain text.
function inWords(value) {
  if (value == null) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(inWords).join(", ");
  const nested = (each) => (each && typeof each === "object" ? `(${inWords(each)})` : inWords(each));
  return Object.entries(value)
    .map(([name, each]) => `${name.replaceAll("_", " ")}: ${nested(each)}`)
    .join("; ");
}

// Every score of a row, since a narrow screen hides some of the table's columns.
function allScores(row) {
  if (!state.view)
    return Object.entries(row.byTask).map(([t, own]) => `${taskTitle(t)}: ${fixed(own.scores[0])}`);
  return DATA.tasks[state.page].columns.flatMap(({ title, digits }, n) => {
    const interval = row.intervals[n] ? ` (${range(row.intervals[n], digits)})` : "";
    return row.scores[n] == null ? [] : `${title}: ${fixed(row.scores[n], digits)}${interval}`;
  });
}

function provenance(row) {
  // A row may be merged from several runs. These are the ones that scored what is shown.
  const { model, commands } = row;
  const own = (model.runs ?? []).filter(({ tasks }) => !state.view || tasks.includes(state.page));
  const runs = own.length ? own : [model];
  const ofRuns = (fact) => [...new Set(runs.map(fact))].filter(Boolean).join("; ");
  const { mark } = model;
  const { environment } = runs.at(-1);
  const { dataset, version, fingerprint } = state.view?.data ?? {};
  const within = mark?.difference == null ? "" : `, within ${fixed(mark.difference, 4)}`;
  const frozen = version ? `version ${version}` : "not frozen";
  const { trained_by: _, ...settings } = model.settings;
  const facts = {
    About: model.about,
    Scores: allScores(row).map((text) => html("p", {}, text)),
    Status: model.status + (mark ? `${within} (marked ${mark.date})` : ""),
    "Trained by": model.training && html("code", {}, model.training),
    [commands.length > 1 ? "Commands (each gives some of the scores)" : "Command"]: commands.map((command) =>
      html("p", {}, html("code", {}, command)),
    ),
    Code: model.link
      ? html("a", { href: model.code_url, rel: "nofollow noreferrer" }, model.code_url)
      : model.code_url,
    Track: model.track && model.track + (model.whiten ? ", whitened by the harness" : ""),
    Revision: model.revision,
    Licence: model.licence,
    Parameters: model.parameters?.toLocaleString("en"),
    "Trained on the works": model.trained_on_works,
    Background: model.background,
    Precision: ofRuns((run) => run.dtype),
    Settings: inWords(model.training ? settings : model.settings),
    Data: dataset && `${dataset}, ${frozen}, ${fingerprint.slice(0, 12)}`,
    Software: Object.entries({ Python: environment.python, ...environment.packages })
      .map((pair) => pair.join(" "))
      .join(", "),
    Hardware: ofRuns((run) => run.environment.hardware),
    Date: ofRuns((run) => run.date),
    File: model.file,
  };
  const list = definitions(Object.entries(facts).filter(([, value]) => value));
  const colspan = state.table.columns.length;
  return html("tr", { class: "provenance" }, html("td", { colspan }, html("dl", {}, list)));
}
