// Where a row came from. It opens under the model's name.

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

function provenance({ model }) {
  // A merged row tells of the last run that scored this task, and lists any others.
  const runs = (model.runs ?? []).filter(({ tasks }) => !state.view || tasks.includes(state.page));
  if (state.view) model = { ...model, ...runs.pop() };
  const { mark, environment } = model;
  const { dataset, version, fingerprint } = state.view?.data ?? {};
  const within = mark?.difference == null ? "" : `, within ${fixed(mark.difference, 4)}`;
  const frozen = version ? `version ${version}` : "not frozen";
  const { trained_by: _, ...settings } = model.settings;
  const facts = {
    Status: model.status + (mark ? `${within} (marked ${mark.date})` : ""),
    "Trained by": model.training && html("code", {}, model.training),
    Command: html("code", {}, model.command),
    Code: model.link
      ? html("a", { href: model.code_url, rel: "nofollow noreferrer" }, model.code_url)
      : model.code_url,
    Track: model.track && model.track + (model.whiten ? ", whitened by the harness" : ""),
    Revision: model.revision,
    Licence: model.licence,
    Parameters: model.parameters?.toLocaleString("en"),
    "Trained on the works": model.trained_on_works,
    Background: model.background,
    Precision: model.dtype,
    Settings: inWords(model.training ? settings : model.settings),
    Data: dataset && `${dataset}, ${frozen}, ${fingerprint.slice(0, 12)}`,
    Software: Object.entries({ Python: environment.python, ...environment.packages })
      .map((pair) => pair.join(" "))
      .join(", "),
    Hardware: environment.hardware,
    Date: model.date,
    [state.view ? "Earlier runs" : "Runs"]:
      runs.length &&
      runs.map((run) => html("p", {}, `${run.date}, ${run.environment.hardware}: ${run.command}`)),
    File: model.file,
  };
  const list = definitions(Object.entries(facts).filter(([, value]) => value));
  const colspan = state.table.columns.length;
  return html("tr", { class: "provenance" }, html("td", { colspan }, html("dl", {}, list)));
}
