// A table that sorts, filters, and shows its rows a page at a time.
Plastigrid.parts.table = ({ header, rows, marked, mark }) => {
  const { element } = Plastigrid;
  const FIRST_PAGE = 10;
  const NEXT_PAGE = 100;
  const EMPTY = "-";
  const isId = header.map((name) => name.endsWith("_id"));
  const isNumber = header.map((_, column) =>
    !isId[column] && rows.every((row) => /^(-|[-+<]?[\d.]+(e[-+]?\d+)?(%| to .*)?)$/i.test(row[column])));
  const classOf = (column) => (isId[column] ? "id" : isNumber[column] ? "number" : "");
  const collator = new Intl.Collator("en", { numeric: true });
  const valueOf = (cell) => (cell.startsWith("<") ? 0 : parseFloat(cell));

  const search = element("input", { type: "search", placeholder: "Filter by words, or by column=value", ariaLabel: "Filter" });
  const onlyMarked = element("input", { type: "checkbox" });
  const count = element("span", { className: "count" });
  const more = element("button", { className: "plain more" }, "Show more");
  const body = element("tbody", {});
  const heads = header.map((name, column) =>
    element("th", { className: classOf(column) }, element("button", { onclick: () => sortBy(column) }, name)));
  let order = rows.map((_, row) => row);
  let shown = FIRST_PAGE;

  function sortBy(column) {
    const sign = heads[column].ariaSort === "ascending" ? -1 : 1;
    heads.forEach((head) => head.removeAttribute("aria-sort"));
    heads[column].ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = isNumber[column] ? (a, b) => valueOf(a) - valueOf(b) : collator.compare;
    order = order.sort((first, second) => {
      const [a, b] = [rows[first][column], rows[second][column]];
      return (a === EMPTY) - (b === EMPTY) || sign * compare(a, b) || first - second;
    });
    refresh();
  }

  /** A word is looked for in every cell but the id, which it must begin; column=value must match a whole cell. */
  function matches(row, word) {
    const [name, value] = word.split("=");
    const named = value === undefined ? -1 : header.indexOf(name);
    return named >= 0
      ? row[named].toLowerCase() === value
      : row.some((cell, column) => (isId[column] ? word.length > 3 && cell.startsWith(word) : cell.toLowerCase().includes(word)));
  }

  function refresh() {
    const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const kept = order.filter((row) => (marked[row] || !onlyMarked.checked) && words.every((word) => matches(rows[row], word)));
    body.replaceChildren(...kept.slice(0, shown).map((row) =>
      element("tr", { className: marked[row] ? "marked" : "" },
        ...rows[row].map((cell, column) => element("td", { className: classOf(column) }, cell)))));
    count.textContent = `${Math.min(shown, kept.length)} of ${kept.length.toLocaleString("en")} rows`;
    more.hidden = kept.length <= shown;
  }

  search.oninput = onlyMarked.onchange = refresh;
  more.onclick = () => {
    shown += NEXT_PAGE;
    refresh();
  };
  refresh();

  const long = rows.length > FIRST_PAGE;
  const key = marked.includes(true) ? [element("span", { className: "key" }, mark)] : [];
  const above = long ? [search] : [];
  if (long && key.length && marked.includes(false)) {
    above.push(element("label", {}, onlyMarked, " only highlighted rows"));
  }
  return element("div", {},
    element("div", { className: "controls" }, ...above),
    element("div", { className: "scroll" }, element("table", {}, element("thead", {}, element("tr", {}, ...heads)), body)),
    element("div", { className: "controls" }, ...(long ? [count, more] : []), ...key));
};
