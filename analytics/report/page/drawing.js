// A thin layer over Vega. Users' text enters a specification only as data, never as an expression.

export const [INK, QUIET, RULE, ACCENT] = ["#1d2126", "#59616b", "#e3e4e0", "#0b5d66"];
const FONT = "Helvetica Neue, Arial, Liberation Sans, sans-serif";
const CONFIG = {
  background: "#fff",
  text: { font: FONT, fontSize: 13, fill: INK, baseline: "middle" },
  title: { font: FONT, subtitleFont: FONT, fontSize: 16, subtitleColor: QUIET, anchor: "start", offset: 12 },
  axis: {
    labelFont: FONT,
    titleFont: FONT,
    labelFontSize: 12,
    titleFontSize: 12,
    titleFontWeight: "normal",
    titlePadding: 7,
    labelColor: QUIET,
    titleColor: QUIET,
    gridColor: RULE,
    tickColor: RULE,
    domain: false,
    labelOverlap: true,
    labelSeparation: 8,
  },
};

export const pageWidth = () => document.querySelector("main").clientWidth;
export const isNarrow = () => pageWidth() < 680;

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, fontSize = 13, fontWeight = "normal") {
  ruler.font = `${fontWeight} ${fontSize}px ${FONT}`;
  return ruler.measureText(text).width;
}

export const extent = (values) => [Math.min(...values), Math.max(...values)];

export const field = (name, more) => ({ field: name, ...more });
export const scaled = (scale, name, more) => ({ scale, field: name, ...more });

/** Marks of one type, one for each row. A channel is a constant, or a `field` or `scaled` one. */
export const layer = (type, rows, channels) => ({ type, rows, channels });

/** Invisible marks that take clicks and keys. Each row has a `description`, and an `open` function. */
export function targets(type, rows, channels) {
  const unseen = type === "path" ? { stroke: "#000", strokeOpacity: 0 } : { fill: "#000", fillOpacity: 0 };
  return { ...layer(type, rows, { ...unseen, ...channels }), kind: type === "path" ? "line" : "area" };
}

/** A legend that wraps. Each entry has a `label` and a `colour`, and is a line if it has a `dash`. */
export function key(entries, width) {
  let [x, y] = [0, 10];
  const placed = entries.map((entry) => {
    const [sample, text] = [entry.dash ? 32 : 16, textWidth(entry.label, 12)];
    if (x && x + sample + text > width) [x, y] = [0, y + 19];
    const place = {
      ...entry,
      x,
      y,
      middle: x + 6,
      end: x + 26,
      start: x + sample,
      fill: entry.hollow ? "#fff" : entry.colour,
    };
    x += sample + text + 18;
    return place;
  });
  const shared = { y: field("y"), stroke: field("colour") };
  return {
    height: entries.length ? y + 14 : 0,
    layers: [
      layer(
        "rule",
        placed.filter((entry) => entry.dash),
        { ...shared, x: field("x"), x2: field("end"), strokeWidth: 3, strokeDash: field("dash") },
      ),
      layer(
        "symbol",
        placed.filter((entry) => !entry.dash),
        { ...shared, x: field("middle"), size: 90, fill: field("fill"), strokeWidth: 1.5 },
      ),
      layer("text", placed, { x: field("start"), y: field("y"), text: field("label"), fontSize: 12, fill: QUIET }),
    ],
  };
}

function specification({ layers, ...rest }) {
  const encoded = (value) => (typeof value === "object" && !Array.isArray(value) ? value : { value });
  return {
    autosize: "none",
    padding: 0,
    config: CONFIG,
    ...rest,
    data: layers.map(({ rows }, n) => ({
      name: `rows${n}`,
      values: rows.map((row, index) => ({ ...row, open: null, index })),
    })),
    marks: layers.map(({ type, channels, kind }, n) => ({
      type,
      name: `layer${n}`,
      from: { data: `rows${n}` },
      interactive: Boolean(kind),
      aria: Boolean(kind),
      encode: { enter: Object.fromEntries(Object.entries(channels).map(([name, value]) => [name, encoded(value)])) },
    })),
  };
}

/** With `ast`, Vega interprets its expressions, so the page's policy need not allow `eval`. */
export async function run(spec, element = document.createElement("div")) {
  const options = {
    mode: "vega",
    renderer: "svg",
    ast: true,
    actions: false,
    defaultStyle: false,
    tooltip: false,
    hover: false,
  };
  const embedded = await vegaEmbed(element, spec, options);
  embedded.finalize();
  return embedded.view;
}

/** A figure is one stop for Tab, and the arrow keys move within it. */
function rove(buttons) {
  const moves = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity };
  buttons.forEach((button, index) => {
    button.tabIndex = index ? -1 : 0;
    button.addEventListener("focus", () => buttons.forEach((other) => (other.tabIndex = other === button ? 0 : -1)));
    button.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") button.dispatchEvent(new MouseEvent("click"));
      else if (event.key in moves) buttons[Math.max(0, Math.min(buttons.length - 1, index + moves[event.key]))].focus();
      else return;
      event.preventDefault();
    });
  });
}

export async function draw(drawing, element) {
  await run(specification(drawing), element);
  const buttons = drawing.layers.flatMap(({ kind, rows }, n) => {
    if (!kind) return [];
    const group = element.querySelector(`.layer${n}`);
    group.classList.add(kind);
    return [...group.children].map((button) => {
      const { description, open, key: name } = rows[button.__data__.datum.index];
      button.setAttribute("role", "button");
      button.setAttribute("aria-label", description);
      if (name) button.dataset.key = name;
      button.appendChild(document.createElementNS(button.namespaceURI, "title")).textContent = description;
      button.addEventListener("click", open);
      return button;
    });
  });
  rove(buttons);
}

/** The drawing as a file that stands alone, under its title and the lines of `subtitle`. */
export async function toSvg(drawing, text, subtitle) {
  const layers = drawing.layers.filter(({ kind }) => !kind);
  const view = await run({
    ...specification({ ...drawing, layers }),
    autosize: "pad",
    padding: 16,
    title: { text, subtitle },
  });
  // XML has no way to write most control characters.
  return (await view.toSVG()).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, " ");
}
