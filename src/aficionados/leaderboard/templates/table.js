// Draws the main table: sorted, filtered, fitted to the screen, and with some rows open.

const FIRST_ROWS = 100;

const boardOrder = () => sorting("sort", state.table.columns, state.table.usual);
const isOpen = (row) => !row.hasNoModel && state.settings.getAll("open").includes(row.id);
// Case and punctuation are ignored, so "GPT-2" finds gpt2.
const searchable = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}\s]/gu, "");

// Whether a row passes the filters. Each typed word must occur somewhere in its description.
function passes({ name, model }) {
  const text = searchable([name, model.about, model.spec, model.licence].join(" "));
  const words = searchable(setting("q") ?? "").split(/\s+/);
  return (
    words.every((word) => text.includes(word)) &&
    (!setting("kind") || model.kinds?.includes(setting("kind"))) &&
    (!setting("largest") || (model.parameters ?? Infinity) <= Number(setting("largest"))) &&
    (!setting("checked") || model.mark) &&
    (!setting("untrained") || model.trained_on_works === "no")
  );
}

// The rows that pass the filters, in order. Chance and the controls always stay.
function chosenRows() {
  const { rows, sections } = state.table;
  const { compare } = boardOrder();
  return rows
    .filter((row) => isControl(row) || passes(row))
    .sort((x, y) => sections.indexOf(x.section) - sections.indexOf(y.section) || compare(x, y));
}

function headerRow(columns, onSort) {
  const cell = (column) =>
    html(
      "th",
      { scope: "col", class: column.kind },
      html("button", { click: () => onSort(column) }, column.title),
      small(column.note),
    );
  return html("tr", {}, columns.map(cell));
}

function bodyRow(columns, row, kind) {
  const cells = columns.map(({ kind, cell }) =>
    kind === "text"
      ? html("th", { scope: "row", class: kind }, cell(row))
      : html("td", { class: kind }, cell(row)),
  );
  return html("tr", { class: kind }, cells);
}

// Mark the heading of the column that a table is sorted by.
function showOrder(table, columns, order) {
  columns.forEach((column, n) => (table.rows[0].cells[n].ariaSort = order.direction(column)));
}

function drawRows(rows) {
  const { columns } = state.table;
  showOrder($("board"), columns, boardOrder());
  const shown = rows.filter((row, n) => setting("all") || n < FIRST_ROWS || isControl(row));
  const heading = (section) =>
    html("tr", { class: "section" }, html("th", { colspan: columns.length }, section));
  const lines = shown.flatMap((row, n) => {
    // A task's lines never change, so they are kept. An overview's ranks follow its order.
    if (!row.line || !state.view)
      row.line = bodyRow(columns, row, isControl(row) ? "yardstick" : null);
    row.line.querySelector("button")?.setAttribute("aria-expanded", isOpen(row));
    const isFirst = row.section && row.section !== shown[n - 1]?.section;
    return [isFirst && heading(row.section), row.line, isOpen(row) && provenance(row)];
  });
  $("board").tBodies[0].replaceChildren(...lines.filter(Boolean));
  const counted = (some) => some.filter((row) => !row.hasNoModel).length;
  $("count").textContent = `${counted(shown)} of ${plural(counted(state.table.rows), "row")}.`;
  $("no-match").hidden = !rows.length || rows.some((row) => !row.hasNoModel && passes(row));
  $("show-all").hidden = shown.length === rows.length;
}

// Hide columns, from the right, until the table fits. It then never scrolls sideways, so the rank,
// name and score stay in view, and its headings can stay at the top of the screen.
function fitColumns() {
  const { columns } = state.table;
  const sorted = boardOrder().column;
  const optional = columns.filter((column) => !column.essential && column !== sorted);
  const rules = $("hidden-columns");
  rules.textContent = "";
  const isTooWide = () => $("board").offsetWidth > $("rows").clientWidth + 1;
  while (optional.length && isTooWide()) {
    const position = columns.indexOf(optional.pop()) + 1;
    rules.textContent += `#board tr > :nth-child(${position}) { display: none; }`;
  }
  if (isTooWide()) rules.textContent += "#board .text { min-width: 0; }";
  $("column-chooser").hidden = !rules.textContent;
  $("column").value = sorted.key;
}

// Open or close a row's details in place, so that its button keeps the focus.
function toggleRow(row) {
  const others = state.settings.getAll("open").filter((id) => id !== row.id);
  if (isOpen(row)) row.line.nextElementSibling.remove();
  else row.line.after(provenance(row));
  remember({ open: isOpen(row) ? others : [...others, row.id] });
  row.line.querySelector("button").ariaExpanded = isOpen(row);
}
