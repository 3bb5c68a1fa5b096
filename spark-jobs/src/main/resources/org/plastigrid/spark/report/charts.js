// The usual charts, one for each record of Chart.java.
(() => {
  const { charts } = Plastigrid;
  // Okabe and Ito's colours and then three of Paul Tol's, both sets made for colour-blind readers.
  const COLOURS = ["#0072b2", "#e69f00", "#000000", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#882255", "#999933", "#332288"];
  const [BLUE, ORANGE] = COLOURS;
  const INK = "#1c2733";
  const SOFT = "#566473";
  const LINE = "#e6eaef";
  const FONT = "Helvetica, Arial, sans-serif";

  Plastigrid.look = { animation: false, color: COLOURS, backgroundColor: "#fff", textStyle: { fontFamily: FONT } };

  function short(value) {
    const size = Math.abs(value);
    return size !== 0 && (size < 1e-3 || size >= 1e7)
      ? Number(value.toPrecision(3)).toExponential()
      : String(Number(value.toPrecision(6)));
  }

  // Drawn as SVG text, since a tooltip of HTML would read labels as markup.
  const tooltip = (formatter) => ({ renderMode: "richText", confine: true, formatter });
  Plastigrid.style = { COLOURS, INK, SOFT, short, tooltip };
  const grid = (more) => ({ left: 8, right: 24, top: 10, bottom: 30, containLabel: true, ...more });
  const named = (name, nameGap) => ({ name, nameGap, nameLocation: "middle", nameTextStyle: { color: SOFT } });

  const numbers = (name, width, more) => ({
    type: "value",
    scale: true,
    splitNumber: width < 420 ? 3 : 5,
    ...named(name, 28),
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: SOFT, formatter: short, hideOverlap: true },
    splitLine: { lineStyle: { color: LINE } },
    ...more,
  });

  const labels = (data, width, more) => ({
    type: "category",
    data,
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: INK, width: width * 0.46, overflow: "truncate", hideOverlap: true },
    ...more,
  });

  /** Values along the bottom, and a row for each label. */
  const rows = (xName, names, width, xAxis) => ({
    height: Math.max(150, 60 + 26 * names.length),
    grid: grid(),
    xAxis: numbers(xName, width / 2, xAxis),
    yAxis: labels(names, width, { inverse: true }),
  });

  charts.heat = ({ xName, xs, yName, ys, cells, scale: { shading, centre, reach: least } }, width, height) => {
    const sign = shading === "LOWER_IS_BETTER" ? -1 : 1;
    const reach = Math.max(least, ...cells.map((cell) => Math.abs(cell.value - centre))) || 1;
    const longest = (texts) => Math.max(...texts.map((text) => text.length));
    const room = (width - 50 - Math.min(width * 0.46, 7 * longest(ys))) / xs.length;
    const data = cells.map(({ x, y, value, label }) => {
      const strength = (sign * (value - centre)) / reach;
      return { value: [x, y, strength], name: label, label: { color: strength > 0.6 ? "#fff" : INK } };
    });
    const yAxis = labels(ys, width, { inverse: true, name: yName, nameLocation: "start", nameGap: 6 });
    return {
      height: Math.max(200, 70 + Math.min(34, 520 / ys.length) * ys.length),
      grid: grid({ top: yName ? 22 : 6, right: 6, left: 12, bottom: Math.max(30, height - 50 - 110 * ys.length) }),
      tooltip: tooltip(({ value: [x, y], name }) => `${ys[y]}, ${xs[x]}: ${name}`),
      xAxis: labels(xs, Math.max(room, 70) * 2, named(xName, 28)),
      yAxis: { ...yAxis, nameTextStyle: { color: SOFT, align: "left" } },
      visualMap: { show: false, min: -1, max: 1, inRange: { color: [ORANGE, "#f4f6f8", BLUE] } },
      series: [{
        type: "heatmap",
        data,
        label: { show: room > 6.5 * longest(cells.map((cell) => cell.label)), fontSize: 12, formatter: (cell) => cell.name },
        itemStyle: { borderColor: "#fff", borderWidth: 2 },
      }],
    };
  };

  charts.plot = ({ xName, yName, series, mayLog }, width) => {
    const axis = (key, name, span) => {
      const values = series.flatMap((each) => each[key]).filter((value) => value !== null);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      if (least === 0 && most === 1) {
        return numbers(name, width, { min: 0, max: 1, interval: 0.25 });
      }
      return numbers(name, width, mayLog && least > 0 && most > span * least ? { type: "log", scale: false } : {});
    };
    const styles = {
      LINE: () => ({ type: "line", showSymbol: false, lineStyle: { width: 2 } }),
      DOTS: (at, count) => ({ type: "scatter", symbol: ["circle", "triangle", "diamond"][at % 3], symbolSize: count === 1 ? 14 : count > 200 ? 5 : 9 }),
      GUIDE: () => ({ type: "line", showSymbol: false, silent: true, lineStyle: { width: 1, type: "dashed", color: SOFT } }),
    };
    const listed = series.filter((each) => each.name && each.x.length);
    const legendRows = Math.ceil(listed.reduce((sum, each) => sum + 34 + 6.5 * Math.min(24, each.name.length), 0) / (width - 20));
    return {
      height: 310,
      grid: grid({ top: 30 + 22 * legendRows, left: 12 }),
      legend: {
        data: listed.map((each) => ({ name: each.name, icon: each.style === "LINE" ? "rect" : undefined })),
        left: 0, top: 0, itemWidth: 12, itemHeight: listed[0]?.style === "LINE" ? 3 : 10,
        textStyle: { color: INK, width: 160, overflow: "truncate" },
      },
      tooltip: tooltip(({ name, value }) => `${name ? `${name}\n` : ""}${value.map(short).join(", ")}`),
      xAxis: axis("x", xName, 1000),
      yAxis: { ...axis("y", yName, 30), nameLocation: "end", nameGap: 12, nameTextStyle: { color: SOFT, align: "left" } },
      series: series.map(({ name, style, x, y, names }, at) => ({
        name,
        itemStyle: { color: COLOURS[at % COLOURS.length], opacity: x.length > 200 && style === "DOTS" ? 0.5 : 0.85 },
        data: x.map((_, point) => ({ name: names[point], value: [x[point], y[point]] })).filter(({ value }) => !value.includes(null)),
        ...styles[style](at, x.length),
      })),
    };
  };

  charts.bars = ({ xName, labels: names, values }, width) => ({
    ...rows(xName, names, width, { scale: false }),
    tooltip: tooltip(({ name, value }) => `${name}: ${short(value)}`),
    series: [{ type: "bar", data: values, barMaxWidth: 18 }],
  });

  charts.intervals = ({ xName, intervals, reference, reach }, width) => {
    const dot = ({ value, strong }, row) => ({ value: [value, row], itemStyle: { color: strong ? BLUE : "#fff" } });
    const bar = ({ value, halfWidth }, row) => ({
      type: "line", showSymbol: false, silent: true, lineStyle: { color: BLUE, width: 1.5 },
      data: halfWidth === null ? [] : [[value - halfWidth, row], [value + halfWidth, row]],
    });
    const guide = {
      type: "scatter", symbolSize: 0, silent: true, data: [[reference - reach, 0], [reference + reach, 0]],
      markLine: { symbol: "none", label: { show: false }, lineStyle: { color: SOFT }, data: [{ xAxis: reference }], precision: 12 },
    };
    return {
      ...rows(xName, intervals.map((each) => each.label), width),
      tooltip: tooltip(({ name, value }) => `${name}: ${short(value[0])}`),
      series: [
        ...(reference === null ? [] : [guide]),
        ...intervals.map(bar),
        { type: "scatter", z: 5, symbolSize: 9, itemStyle: { borderColor: BLUE, borderWidth: 1.5, opacity: 1 }, data: intervals.map(dot) },
      ],
    };
  };

  charts.boxes = ({ xName, labels: names, boxes }, width) => ({
    ...rows(xName, names, width),
    tooltip: tooltip(({ name, dataIndex }) => `${name}\n${boxes[dataIndex].map(short).join(", ")}`),
    series: [{ type: "boxplot", data: boxes.map((box) => [...box]), boxWidth: [6, 16], itemStyle: { color: "#e9f3fa", borderColor: BLUE } }],
  });
})();
