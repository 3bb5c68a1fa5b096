"use strict";

// A world with the agent's way through it. The whole way is always drawn, so the figure also prints.
Plastigrid.parts.walk = ({ width, height, halfGap, world, walk }) => {
  const STEPS_PER_SECOND = 30;
  const PAUSE_SECONDS = 1.5;

  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
    made.append(...children);
    return made;
  }

  function piece({ vertical, line }, from, to) {
    const [x, y, across, down] = vertical ? [line, from, 1, to - from + 1] : [from, line, to - from + 1, 1];
    return shape("rect", { x: x - 0.5, y: y - 0.5, width: across, height: down, fill: "#566473" });
  }

  const mark = ({ x, y }, name, stroke) =>
    shape("circle", { cx: x, cy: y, r: 1.2, fill: "#fff", stroke, "stroke-width": 0.5 }, shape("title", {}, name));

  const path = `M${walk.path.map(({ x, y }) => `${x} ${y}`).join("L")}`;
  const colour = walk.ending === "GOAL" ? "#0072b2" : "#c77700";
  const agent = shape("circle", { r: 0.8, fill: colour });
  if (walk.path.length === 1 || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    agent.setAttribute("transform", `translate(${walk.path.at(-1).x} ${walk.path.at(-1).y})`);
  } else {
    const walking = walk.path.length / STEPS_PER_SECOND;
    const whole = walking + PAUSE_SECONDS;
    agent.append(shape("animateMotion", {
      path, dur: `${whole}s`, calcMode: "linear", keyPoints: "0;1;1", keyTimes: `0;${walking / whole};1`, repeatCount: "indefinite",
    }));
  }
  return shape("svg", { viewBox: `-2 -2 ${width + 3} ${height + 3}`, role: "img", "aria-label": "The agent's way from the grey ring to the green one" },
    shape("rect", { x: -0.6, y: -0.6, width: width + 0.2, height: height + 0.2, fill: "#f5f7f9", stroke: "#566473", "stroke-width": 0.2 }),
    ...world.walls.flatMap((wall) => [piece(wall, wall.from, wall.gap - halfGap - 1), piece(wall, wall.gap + halfGap + 1, wall.to)]),
    mark(world.start, "start", "#566473"),
    mark(world.goal, "goal", "#009e73"),
    shape("path", { d: path, fill: "none", stroke: colour, "stroke-width": 0.35, opacity: 0.6 }),
    agent);
};
