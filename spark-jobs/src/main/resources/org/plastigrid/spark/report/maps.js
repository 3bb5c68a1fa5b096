// The charts of MapSection.java. Shapes are placed in pixels, so that both axes keep one scale.
(() => {
  const { charts, style: { COLOURS, INK, SOFT, short, tooltip } } = Plastigrid;
  const RAMP = ["#f4f6f8", "#56b4e9", "#0072b2", "#12304a"];
  const CLASS_COLOURS = [...COLOURS, "#f0e442", "#999999", "#882255", "#44aa99", "#999933"];
  const MOST_LISTED = 36;
  const HEXAGON = [0, 1, 2, 3, 4, 5].map((corner) =>
    [Math.sin, Math.cos].map((of) => of((corner * Math.PI) / 3) / Math.sqrt(3)));
  const SQUARE = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

  const range = (values) => [Math.min(...values), Math.max(...values)];
  const brief = (value) => short(Number(value.toPrecision(4)));
  const classColour = (label) => CLASS_COLOURS[label % CLASS_COLOURS.length];

  function inkOn(fill) {
    const [red, green, blue] = echarts.color.parse(fill);
    return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? INK : "#fff";
  }

  const text = (content, x, y, style) =>
    ({ type: "text", silent: true, x, y, style: { text: content, fill: SOFT, fontSize: 11, verticalAlign: "middle", ...style } });

  /** A series of `count` shapes. */
  const shapes = (count, shape, name) => ({
    type: "custom",
    coordinateSystem: "none",
    progressive: 0,
    silent: !name,
    data: Array.from({ length: count }, (_, at) => ({ value: at, name: name?.(at) })),
    renderItem: ({ dataIndex }) => shape(dataIndex),
  });

  /** Centres points in a box, with `margin` of their own units around them. */
  function fit(x, y, margin, { left, top, width, height }) {
    const [[x0, x1], [y0, y1]] = [range(x), range(y)];
    const scale = Math.min(width / (x1 - x0 + 2 * margin || 1), height / (y1 - y0 + 2 * margin || 1));
    return {
      scale,
      at: (unit) => [
        left + width / 2 + scale * (x[unit] - (x0 + x1) / 2),
        top + height / 2 + scale * (y[unit] - (y0 + y1) / 2),
      ],
    };
  }

  /** The classes that occur, in rows along the top; none where they are too many to tell apart. */
  function legend(classes, labels, width) {
    const used = [...new Set(labels)].sort((a, b) => a - b);
    let [x, y] = [0, 8];
    const items = (classes.length && used.length <= MOST_LISTED ? used : []).map((label) => {
      const length = 26 + 6.2 * Math.min(20, classes[label].length);
      [x, y] = x > 0 && x + length > width ? [length, y + 17] : [x + length, y];
      const mark = { type: "circle", shape: { cx: x - length + 6, cy: y, r: 5 }, style: { fill: classColour(label) } };
      return [mark, text(classes[label], x - length + 15, y, { fill: INK, width: 126, overflow: "truncate" })];
    });
    return { height: items.length ? y + 14 : 0, series: shapes(1, () => ({ type: "group", children: items.flat() })) };
  }

  function colourBar([least, most], centre, y, room) {
    const half = Math.max(8, Math.min(70, room / 2 - 48));
    const fill = new echarts.graphic.LinearGradient(
      0, 0, 1, 0, RAMP.map((color, at) => ({ color, offset: at / (RAMP.length - 1) })));
    return [
      { type: "rect", shape: { x: centre - half, y: y - 4, width: 2 * half, height: 8 }, style: { fill } },
      text(brief(least), centre - half - 4, y, { align: "right" }),
      text(brief(most), centre + half + 4, y),
    ];
  }

  /** One panel's tiles, its name and its scale. */
  function panel({ x, y, hexagonal, classes, faint }, { name, values }, box) {
    const [above, below] = [name ? 18 : 0, classes.length ? 0 : 26];
    const { scale, at } = fit(x, y, 0.6, { ...box, top: box.top + above, height: box.height - above - below });
    const [least, most] = range(values);
    const empty = new Set(faint);
    const shown = (unit) => (classes.length ? classes[values[unit]] : brief(values[unit]));
    const written = !name && values.every((value, unit) => Number.isInteger(value) && 4 + 6 * shown(unit).length < scale);

    function tile(unit) {
      const [left, top] = at(unit);
      const size = scale * (empty.has(unit) ? 0.45 : 1);
      const share = (values[unit] - least) / (most - least || 1);
      const fill = classes.length ? classColour(values[unit]) : echarts.color.lerp(share, RAMP);
      const points = (hexagonal ? HEXAGON : SQUARE).map(([across, down]) => [left + size * across, top + size * down]);
      const children = [{ type: "polygon", shape: { points }, style: { fill, stroke: scale > 14 ? "#fff" : fill, lineWidth: 0.6 } }];
      if (written && !empty.has(unit)) {
        children.push(text(shown(unit), left, top, { align: "center", fill: inkOn(fill), fontSize: 10 }));
      }
      return { type: "group", children };
    }

    const centre = box.left + box.width / 2;
    const frame = [
      text(name, centre, box.top + 8, { align: "center", fill: INK, width: box.width - 8, overflow: "truncate" }),
      ...(classes.length ? [] : colourBar([least, most], centre, box.top + box.height - 18, box.width)),
    ];
    return [
      shapes(values.length, tile, (unit) => `unit ${unit + 1}: ${shown(unit)}`),
      shapes(1, () => ({ type: "group", children: frame })),
    ];
  }

  charts.tiles = (data, width) => {
    const { x, y, panels, classes } = data;
    const key = legend(classes, panels[0].values, width);
    const many = panels[0].name !== "";
    const columns = many ? Math.min(panels.length, Math.max(1, Math.floor(width / 170))) : 1;
    const room = width / columns;
    const slope = (range(y)[1] + 1.2) / (range(x)[1] + 1.2);
    const each = many ? 48 + Math.min(190, Math.max(20, slope * (room - 12))) : Math.min(360, Math.max(110, 60 + slope * width)) - Math.min(40, key.height);
    const box = (at) =>
      ({ left: (at % columns) * room + 6, top: key.height + Math.floor(at / columns) * each, width: room - 12, height: each });
    return {
      height: key.height + Math.ceil(panels.length / columns) * each,
      tooltip: tooltip(({ name }) => name),
      series: [key.series, ...panels.flatMap((one, at) => panel(data, one, box(at)))],
    };
  };

  charts.web = ({ x, y, neighbours, labels, classes }, width) => {
    const height = 360;
    const key = legend(classes, labels, width);
    const { at } = fit(x, y, 0, { left: 8, top: key.height + 8, width: width - 16, height: height - key.height - 16 });
    const line = ([x1, y1], [x2, y2]) => ({ type: "line", shape: { x1, y1, x2, y2 }, style: { stroke: "#b9c3cd", lineWidth: 0.7 } });
    const dot = (unit) => ({
      type: "circle",
      shape: { cx: at(unit)[0], cy: at(unit)[1], r: x.length > 150 ? 2.5 : 4.5 },
      style: { fill: classColour(labels[unit] ?? 0) },
    });
    const lines = neighbours.flatMap((others, unit) => others.map((other) => line(at(unit), at(other))));
    return {
      height,
      tooltip: tooltip(({ name }) => name),
      series: [
        key.series,
        shapes(1, () => ({ type: "group", children: lines })),
        shapes(x.length, dot, (unit) => `unit ${unit + 1}${labels.length ? `: ${classes[labels[unit]]}` : ""}`),
      ],
    };
  };
})();
