// Drawing the overview's table or a task's: sorted, filtered, and with some rows open.

const FIRST_ROWS = 100;

const wordsOf = (text) => (text ?? "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const boardOrder = () => sorting("sort", state.table.columns, state.table.usual);
const isOpen = (row) => !row.isChance && state.settings.getAll("open").includes(row.name);

// Each word must start a word of the name, or be a whole word of the licence.
function passes({ name, model }) {
  const found = (word) =>
    wordsOf(name).some((own) => own.startsWith(word)) || wordsOf(model.licence).includes(word);
  return (
    wordsOf(setting("q")).every(found) &&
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
      column.above,
      html("button", { click: () => onSort(column) }, column.title),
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

function showOrder(table, columns, order) {
  columns.forEach((column, n) => (table.rows[0].cells[n].ariaSort = order.direction(column)));
}

function drawRows(rows) {
  const { columns } = state.table;
  showOrder($("board"), columns, boardOrder());
  const shown = rows.filter((row, n) => setting("all") || n < FIRST_ROWS || isControl(row));
  const heading = (section) =>
    html("tr", { class: "section" }, html("th", { colspan: columns.length }, html("b", {}, section)));
  const lines = shown.flatMap((row, n) => {
    row.line ??= bodyRow(columns, row, isControl(row) ? "yardstick" : null);
    row.line.querySelector("button")?.setAttribute("aria-expanded", isOpen(row));
    const isFirst = row.section && row.section !== shown[n - 1]?.section;
    return [isFirst && heading(row.section), row.line, isOpen(row) && provenance(row)];
  });
  $("board").tBodies[0].replaceChildren(...lines.filter(Boolean));
  const counted = (some) => some.filter((row) => !row.isChance).length;
  $("count").textContent = `${counted(shown)} of ${plural(counted(state.table.rows), "row")}.`;
  $("no-match").hidden = !rows.length || rows.some(passes);
  $("more").hidden = shown.length === rows.length;
}

// In place, so that the button keeps the focus.
function toggleRow(row) {
  const others = state.settings.getAll("open").filter((name) => name !== row.name);
  if (isOpen(row)) row.line.nextElementSibling.remove();
  else row.line.after(provenance(row));
  remember({ open: isOpen(row) ? others : [...others, row.name] });
  row.line.querySelector("button").ariaExpanded = isOpen(row);
}
