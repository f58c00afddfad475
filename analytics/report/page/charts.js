// The charts: rows of bars or intervals, bars over time, and a trend.

import {
  ACCENT,
  INK,
  QUIET,
  RULE,
  extent,
  field,
  isNarrow,
  key,
  layer,
  pageWidth,
  scaled,
  targets,
  textWidth,
} from "drawing.js";

const ROW = { wide: 27, narrow: 44, heading: 34 };

/**
 * A row has a `label`, `value`, `text` and `open`, and may have a `colour`, `low` and `high`, or be `hollow`.
 * One with only a `heading` starts a group. At phone width a row's words stand above its mark.
 */
export function rowChart(rows, { title, mark = "bar", domain, format, legend = [] }) {
  const [width, narrow] = [pageWidth(), isNarrow()];
  const legendKey = key(legend, width);
  const top = legendKey.height + 44;
  const longest = (name, size) => Math.max(0, ...rows.map((row) => textWidth(row[name] ?? "", size)));
  const left = narrow ? 12 : Math.min(longest("label", 14), width * 0.36) + 22;
  const right = narrow ? width - 16 : width - Math.min(longest("text", 12), width * 0.36) - 26;
  let bottom = top;
  const placed = rows.map((row) => {
    const stacked = narrow && !row.heading && textWidth(row.label, 14) + textWidth(row.text, 12) + 12 > width;
    const [start, height] = [bottom, row.heading ? ROW.heading : narrow ? ROW.narrow + 15 * stacked : ROW.wide];
    bottom += height;
    const colour = row.colour ?? ACCENT;
    return {
      description: `${row.label}: ${row.text}`,
      ...row,
      colour,
      fill: row.hollow ? "#fff" : colour,
      start,
      end: bottom,
      words: start + (row.heading ? 22 : narrow ? 13 : height / 2),
      y: narrow ? bottom - 13 : start + height / 2,
      textY: start + (narrow ? 13 + 16 * stacked : height / 2),
      textX: stacked ? 0 : narrow ? width : right + 22,
      textAlign: narrow && !stacked ? "right" : "left",
    };
  });
  const items = placed.filter((row) => !row.heading);
  const values = items.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]);
  const [least, most] = domain ?? [Math.min(0, ...values), Math.max(0, ...values)];
  const [x, y] = [scaled("x", "value"), field("y")];
  const marks =
    mark === "bar"
      ? [
          layer("rect", items, {
            x,
            x2: { scale: "x", value: 0 },
            yc: y,
            height: narrow ? 11 : 15,
            fill: field("colour"),
          }),
        ]
      : [
          layer(
            "rule",
            items.filter((row) => row.low != null),
            { x: scaled("x", "low"), x2: scaled("x", "high"), y, stroke: field("colour"), strokeWidth: 2 },
          ),
          layer("symbol", items, { x, y, size: 90, fill: field("fill"), stroke: field("colour"), strokeWidth: 1.8 }),
        ];
  const tickCount = narrow ? 4 : 6;
  return {
    width,
    height: bottom + 4,
    scales: [
      { name: "x", domain: [least, most > least ? most : least + 1], range: [left, right], nice: !domain, zero: false },
      { name: "y", domain: [0, 1], range: [top, bottom] },
    ],
    axes: [
      {
        scale: "x",
        orient: "top",
        offset: -top,
        title,
        format,
        titleLimit: width,
        tickCount,
        tickMinStep: format === ",d" ? 1 : undefined,
        grid: !narrow,
        gridScale: "y",
      },
    ],
    layers: [
      layer("rule", narrow ? items : [], { x: left, x2: right, y, stroke: RULE }),
      layer("rule", least < 0 ? items : [], {
        x: { scale: "x", value: 0 },
        stroke: QUIET,
        y: narrow ? field("y", { offset: -8 }) : field("start"),
        y2: narrow ? field("y", { offset: 8 }) : field("end"),
      }),
      targets("rect", items, { x: 0, x2: width, y: field("start"), y2: field("end") }),
      ...marks,
      ...legendKey.layers,
      layer(
        "text",
        placed.filter((row) => row.heading),
        { x: 0, y: field("words"), text: field("heading"), fontWeight: "bold", fontSize: 14, fill: INK, limit: width },
      ),
      layer("text", items, {
        x: 0,
        y: field("words"),
        text: field("label"),
        fontSize: 14,
        limit: narrow ? width : left - 14,
      }),
      layer("text", items, {
        x: field("textX"),
        y: field("textY"),
        align: field("textAlign"),
        text: field("text"),
        fontSize: 12,
        fill: QUIET,
        limit: narrow ? width : width - right - 20,
      }),
    ],
  };
}

const DAY = 24 * 3600 * 1000;

// The days in a period and its format, by the length of its name.
const STEPS = { 4: [365.25, "%Y"], 7: [30.44, "%b %Y"], 10: [1, "%-d %b %Y"] };

/** Centres each row's `period` on the tick that names it, and gives the time scale and its axis. */
function overTime(rows, range) {
  const [days, format] = STEPS[rows[0].period.length];
  const timed = rows.map((row) => {
    const middle = Date.parse(row.period);
    return { ...row, middle, start: middle - (days * DAY) / 2, end: middle + (days * DAY) / 2 };
  });
  const domain = extent(timed.flatMap(({ start, end }) => [start, end]));
  const steps = Math.round((domain[1] - domain[0]) / (days * DAY));
  const room = Math.floor((range[1] - range[0]) / (days > 365 ? 60 : 100));
  const ticks =
    steps <= room ? { values: [...new Set(timed.map(({ middle }) => middle))] } : { tickCount: Math.floor(0.7 * room) };
  const axis = {
    scale: "x",
    orient: "bottom",
    format,
    formatType: "utc",
    ...ticks,
    labelBound: true,
    tickColor: QUIET,
  };
  return { timed, axis, scale: { name: "x", type: "utc", domain, range } };
}

/** A panel for each `label`, on one scale. A row has a `period`, `value`, `description` and `open`. */
export function barsOverTime(rows) {
  const [width, panel, plot] = [pageWidth(), 104, 66];
  const { timed, scale, axis } = overTime(rows, [40, width - 8]);
  const tallest = Math.max(...rows.map((row) => row.value)) || 1;
  const rounding = 10 ** Math.floor(Math.log10(tallest));
  const most = Math.ceil(tallest / rounding) * rounding;
  const panels = [...new Set(rows.map((row) => row.label))].map((label, n) => ({ label, base: (n + 1) * panel - 8 }));
  const bases = new Map(panels.map(({ label, base }) => [label, base]));
  const placed = timed.map((row) => ({
    ...row,
    base: bases.get(row.label),
    top: bases.get(row.label) - (plot * row.value) / most,
  }));
  const bars = placed.filter((row) => row.value > 0);
  const span = { x: scaled("x", "start"), x2: scaled("x", "end", { offset: -1 }) };
  const outlined = { ...span, strokeWidth: 0.6, y2: field("base") };
  const [base, ceiling] = [field("base"), field("base", { offset: -plot })];
  const tick = { x: 34, align: "right", fontSize: 11, fill: QUIET };
  return {
    width,
    height: panels.length * panel + 22,
    scales: [scale],
    axes: [{ ...axis, offset: -26 }],
    layers: [
      ...[base, ceiling].map((y) => layer("rule", panels, { x: 40, x2: width - 8, y, stroke: RULE })),
      layer("text", panels, { ...tick, y: ceiling, text: most.toLocaleString("en") }),
      layer("text", panels, { ...tick, y: base, text: "0" }),
      layer("text", panels, {
        x: 40,
        y: field("base", { offset: -plot - 12 }),
        text: field("label"),
        fontWeight: "bold",
        fontSize: 14,
        limit: width - 40,
      }),
      layer("rect", placed, { ...outlined, y: field("base", { offset: 2 }), fill: "#aab0b7", stroke: "#aab0b7" }),
      layer("rect", bars, { ...outlined, y: field("top"), fill: ACCENT, stroke: ACCENT }),
      targets("rect", bars, {
        x: scaled("x", "start", { offset: -1 }),
        x2: scaled("x", "end", { offset: 1 }),
        y: ceiling,
        y2: base,
      }),
    ],
  };
}

/** A point for each row's `period`, with its interval. */
export function trend(rows, { title, format, colour = ACCENT }) {
  const [width, height] = [pageWidth(), 250];
  const { timed, scale, axis } = overTime(rows, [46, width - 8]);
  const most = Math.max(...rows.map((row) => row.high ?? row.value)) || 1;
  const [x, y] = [scaled("x", "middle"), scaled("y", "value")];
  return {
    width,
    height,
    scales: [scale, { name: "y", domain: [0, most], range: [height - 28, 30], nice: true }],
    axes: [
      { ...axis, offset: -28 },
      { scale: "y", orient: "left", offset: -46, format, tickCount: 4, grid: true, gridScale: "x" },
    ],
    layers: [
      layer("text", [{ title }], { x: 0, y: 10, text: field("title"), fontSize: 12, fill: QUIET, limit: width }),
      layer(
        "rule",
        timed.filter((row) => row.low != null),
        { x, y: scaled("y", "low"), y2: scaled("y", "high"), stroke: colour, strokeWidth: 1.5 },
      ),
      layer(
        "symbol",
        timed.map((row) => ({ ...row, fill: row.hollow ? "#fff" : colour })),
        { x, y, size: timed.length > width / 12 ? 12 : 45, fill: field("fill"), stroke: colour, strokeWidth: 1.3 },
      ),
      targets("rect", timed, {
        x: scaled("x", "start", { offset: -2 }),
        x2: scaled("x", "end", { offset: 2 }),
        y: 24,
        y2: height - 28,
      }),
    ],
  };
}
