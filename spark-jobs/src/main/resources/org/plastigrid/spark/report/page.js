"use strict";
// Builds the page from its JSON. Every text goes in as a text node, never as HTML.
const Plastigrid = {
  /** By kind: (data, width, height) => ECharts options, with a `height` in pixels. */
  charts: {},
  /** By kind: data => an element. */
  parts: {},

  element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  },
};

(() => {
  const { element, charts, parts } = Plastigrid;
  const drawn = new Map();
  let study = "";

  const watcher = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.isConnected) {
        // Drawing changes the height, which an observer must not do within its own call.
        setTimeout(() => drawn.get(target)?.());
      } else {
        watcher.unobserve(target);
        drawn.delete(target);
        echarts.dispose(target);
      }
    }
  });

  function chart(part) {
    const box = element("div", { className: "chart", role: "img", ariaLabel: `${part.title}. ${part.caption}` });
    box.style.minHeight = `${charts[part.kind](part.data, 600, 0).height}px`;
    let width = 0;
    drawn.set(box, () => {
      const instance = echarts.getInstanceByDom(box) ?? echarts.init(box, null, { renderer: "svg" });
      // Panels that wrap are as high as the width makes them.
      box.style.minHeight = `${charts[part.kind](part.data, box.clientWidth, 0).height}px`;
      instance.resize();
      if (width !== box.clientWidth) {
        width = box.clientWidth;
        instance.setOption({ ...Plastigrid.look, ...charts[part.kind](part.data, width, box.clientHeight), height: undefined }, true);
      }
    });
    watcher.observe(box);
    return box;
  }

  function save(box, title) {
    const svg = new XMLSerializer().serializeToString(box.querySelector("svg"));
    const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    element("a", { href, download: `${title.toLowerCase().replace(/\W+/g, "-")}.svg` }).click();
  }

  function figure(part) {
    const body = charts[part.kind] ? chart(part) : parts[part.kind](part.data);
    const caption = element("figcaption", {}, element("h3", {}, part.title));
    if (charts[part.kind]) {
      caption.append(element("button", { className: "plain save", onclick: () => save(body, part.title) }, "Save SVG"));
    }
    caption.append(element("p", {}, part.caption));
    return element("figure", {}, ...(part.title ? [caption] : []), body);
  }

  function row(list) {
    const narrow = list.filter((part) => !part.wide).length;
    const made = list.map((part) => {
      const one = part.kind === "note" || part.kind === "choice" ? parts[part.kind](part.data) : figure(part);
      one.classList.toggle("wide", part.wide);
      return one;
    });
    return element("div", { className: narrow % 3 === 0 ? "parts thirds" : "parts" }, ...made);
  }

  parts.note = (text) => element("p", { className: "note" }, text);
  parts.study = () => element("pre", {}, study);
  parts.facts = (facts) =>
    element("dl", {}, ...facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));

  parts.choice = ({ label, views }) => {
    const select = element("select", {}, ...views.map((view) => element("option", {}, view.name)));
    const picker = views.length > 1 ? [element("label", {}, `${label} `, select)] : [];
    const box = element("div", { className: "choice" }, ...picker, row(views[0].parts));
    select.onchange = () => box.lastChild.replaceWith(row(views[select.selectedIndex].parts));
    return box;
  };

  function finding({ headline, detail, caution }) {
    return element("li", { className: caution ? "caution" : "" }, element("strong", {}, headline), element("span", {}, detail));
  }

  Plastigrid.show = (content) => {
    study = content.study;
    const about = element("p", {});
    const links = element("div", {});
    const main = element("main", {});
    const tabs = content.sheets.map((sheet, at) => element("button", { onclick: () => open(at) }, sheet.name));

    function open(at) {
      const sheet = content.sheets[at];
      const sections = [
        ["Findings", element("ul", { className: "findings" }, ...sheet.findings.map(finding))],
        ...sheet.chapters.map((chapter) => [chapter.title, row(chapter.parts)]),
      ];
      const id = (title) => title.toLowerCase().replace(/\W+/g, "-");
      tabs.forEach((tab, other) => (tab.ariaPressed = other === at));
      about.textContent = sheet.about;
      links.replaceChildren(...sections.map(([title]) => element("a", { href: `#${id(title)}` }, title)));
      main.replaceChildren(
        ...sections.map(([title, body]) => element("section", { id: id(title) }, element("h2", {}, title), body)));
    }

    const heading = [element("p", { className: "brand" }, "Plastigrid report"), element("h1", {}, content.title), about];
    if (tabs.length > 1) {
      heading.push(element("div", { className: "tabs" }, ...tabs));
    }
    document.body.append(element("header", {}, element("div", {}, ...heading)), element("nav", {}, links), main);
    open(0);
  };
})();
