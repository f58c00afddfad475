// Draws entities and narratives at given places, with every label moved to where it covers least.

import { ACCENT, INK, extent, field, isNarrow, key, layer, pageWidth, targets, textWidth } from "drawing.js";

const [NODE_FONT, VERB_FONT, LONGEST_LINE] = [13, 12, 150];

function fitted(nodes, places, box) {
  const upright = box.bottom - box.top > box.right - box.left;
  const axis = (name, from, to) => {
    const [least, most] = extent(nodes.map(({ label }) => places.get(label)[name]));
    const stretch = Math.min((to - from) / (most - least || 1), 3.2);
    return (place) => (from + to) / 2 + (place[name] - (least + most) / 2) * stretch;
  };
  const [x, y] = [axis(upright ? "y" : "x", box.left, box.right), axis(upright ? "x" : "y", box.top, box.bottom)];
  const largest = Math.max(4, ...nodes.map(({ degree }) => degree));
  return new Map(
    nodes.map((node) => {
      const [place, radius] = [
        places.get(node.label),
        Math.max(4, (isNarrow() ? 14 : 20) * Math.sqrt(node.degree / largest)),
      ];
      return [node.label, { ...node, x: x(place), y: y(place), radius, size: 4 * radius ** 2 }];
    }),
  );
}

/** A cubic curve from rim to rim, as a function of 0 to 1. Edges between the same nodes take different `lane`s. */
function curve(from, to, lane) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const handle = (part, turn) =>
    length
      ? { x: from.x + dx * part - (dy / length) * lane * 36, y: from.y + dy * part + (dx / length) * lane * 36 }
      : { x: from.x + turn * (34 + 14 * lane), y: from.y - from.radius - 46 - 22 * lane };
  const [b, c] = [handle(1 / 3, -1), handle(2 / 3, 1)];
  const rim = (node, towards, gap) => {
    const share = (node.radius + gap) / Math.hypot(towards.x - node.x, towards.y - node.y);
    return { x: node.x + (towards.x - node.x) * share, y: node.y + (towards.y - node.y) * share };
  };
  const [a, d] = [rim(from, b, 0), rim(to, c, 9)];
  const along = (name, t) =>
    (1 - t) ** 3 * a[name] + 3 * (1 - t) ** 2 * t * b[name] + 3 * (1 - t) * t ** 2 * c[name] + t ** 3 * d[name];
  return {
    at: (t) => ({ x: along("x", t), y: along("y", t) }),
    path: `M${a.x},${a.y}C${b.x},${b.y} ${c.x},${c.y} ${d.x},${d.y}`,
    tipX: d.x,
    tipY: d.y,
    angle: (Math.atan2(to.y - d.y, to.x - d.x) * 180) / Math.PI + 90,
  };
}

function curves(edges, nodes) {
  const most = Math.max(6, ...edges.map(({ statements }) => statements));
  const pairs = Map.groupBy(edges, ({ agent, patient }) => JSON.stringify([agent, patient].sort()));
  return [...pairs.values()].flatMap((parallel) =>
    parallel.map((edge, index) => {
      const lane =
        edge.agent === edge.patient
          ? index
          : (index - (parallel.length - 1) / 2) * (edge.agent < edge.patient ? 1 : -1);
      const thickness = Math.max(1.2, (7 * edge.statements) / most);
      return {
        ...edge,
        ...curve(nodes.get(edge.agent), nodes.get(edge.patient), lane),
        thickness,
        head: (7 + 1.3 * thickness) ** 2,
      };
    }),
  );
}

const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.w / 2, b.x + b.w / 2) - Math.max(a.x - a.w / 2, b.x - b.w / 2)) *
  Math.max(0, Math.min(a.y + a.h / 2, b.y + b.h / 2) - Math.max(a.y - a.h / 2, b.y - b.h / 2));

/** A long label is broken in two at the space nearest its middle. */
function lines(label) {
  const spaces = [...label.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => Math.abs(a - label.length / 2) - Math.abs(b - label.length / 2));
  return label.length > 15 && at ? [label.slice(0, at), label.slice(at + 1)] : [label];
}

function placeLabels(nodes, edges, canvas) {
  const dots = edges.flatMap((edge) => [...Array(16).keys()].map((n) => ({ ...edge.at(n / 15), w: 5, h: 5, edge })));
  const solid = [
    ...nodes.map(({ x, y, radius }) => ({ x, y, w: 2 * radius, h: 2 * radius })),
    ...edges.map(({ tipX, tipY }) => ({ x: tipX, y: tipY, w: 10, h: 10 })),
  ];
  const names = nodes.map((node) => {
    const words = lines(node.label);
    const w = Math.min(Math.max(...words.map((line) => textWidth(line, NODE_FONT, "bold"))), LONGEST_LINE) + 4;
    const h = words.length * (NODE_FONT + 2) + 1;
    const options = [
      [0, 1],
      [0, -1],
      [1, 0],
      [-1, 0],
      [0.8, 0.8],
      [-0.8, 0.8],
      [0.8, -0.8],
      [-0.8, -0.8],
      [0.4, 1],
      [-0.4, 1],
      [0.4, -1],
      [-0.4, -1],
    ].map(([dx, dy]) => ({
      x: node.x + dx * (node.radius + w / 2 + 1),
      y: node.y + dy * (node.radius + h / 2 + 1),
      w,
      h,
    }));
    return { node, words, options };
  });
  const verbs = edges.map((edge) => {
    const size = { w: textWidth(edge.verb, VERB_FONT) + 4, h: VERB_FONT + 2 };
    return { edge, options: [0.5, 0.6, 0.4, 0.7, 0.3, 0.78, 0.22].map((t) => ({ ...edge.at(t), ...size })) };
  });
  const labels = [...names, ...verbs];
  const covered = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);
  for (const label of labels) {
    const foreign = dots.filter(({ edge }) => edge !== label.edge);
    label.options.forEach((box, n) => {
      box.cost = n + covered(box, foreign) + 4 * covered(box, solid) + 20 * (box.w * box.h - overlap(box, canvas));
    });
  }
  // Later rounds let early labels make room for later ones.
  for (const label of [labels, labels, labels].flat()) {
    const others = labels.filter((other) => other !== label && other.box).map(({ box }) => box);
    const costs = label.options.map((box) => box.cost + 6 * covered(box, others));
    label.box = label.options[costs.indexOf(Math.min(...costs))];
  }
  const nameLines = names.flatMap(({ words, box }) =>
    words.map((label, n) => ({ label, x: box.x, y: box.y + (n - (words.length - 1) / 2) * (NODE_FONT + 2) })),
  );
  return [nameLines, verbs.map(({ edge, box }) => ({ ...edge, ...box }))];
}

/** Both nodes and edges have a `description` and `open`. Edges also have a `colour` and a `dash`. */
export function network(entities, narratives, places, legend) {
  const width = pageWidth();
  const legendKey = key(legend, width);
  const height = legendKey.height + Math.min(isNarrow() ? 1500 : 1000, 220 + entities.length * (isNarrow() ? 30 : 14));
  const margin = isNarrow() ? 34 : 70;
  const top = legendKey.height + (narratives.some(({ agent, patient }) => agent === patient) ? 70 : 42);
  const byLabel = fitted(entities, places, { left: margin, right: width - margin, top, bottom: height - 42 });
  const [nodes, edges] = [[...byLabel.values()], curves(narratives, byLabel)];
  const canvas = { x: width / 2, y: (height + legendKey.height) / 2, w: width, h: height - legendKey.height };
  const [names, verbs] = placeLabels(nodes, edges, canvas);
  const at = { x: field("x"), y: field("y") };
  const haloed = (rows, channels) => [
    layer("text", rows, { ...at, align: "center", ...channels, stroke: "#fff", strokeWidth: 4, strokeJoin: "round" }),
    layer("text", rows, { ...at, align: "center", ...channels }),
  ];
  const covering = nodes.map((node) => ({ ...node, size: 4 * Math.max(13, node.radius + 4) ** 2 }));
  return {
    width,
    height,
    layers: [
      ...legendKey.layers,
      layer("path", edges, {
        path: field("path"),
        stroke: field("colour"),
        strokeWidth: field("thickness"),
        strokeDash: field("dash"),
      }),
      layer("symbol", edges, {
        x: field("tipX"),
        y: field("tipY"),
        shape: "triangle",
        angle: field("angle"),
        size: field("head"),
        fill: field("colour"),
      }),
      targets("path", edges, { path: field("path"), strokeWidth: 18 }),
      layer(
        "symbol",
        nodes.map((node) => ({ ...node, fill: node.isPicked ? ACCENT : "#eceae3" })),
        { ...at, size: field("size"), fill: field("fill"), stroke: INK, strokeWidth: 1.2 },
      ),
      ...haloed(verbs, { text: field("verb"), fontSize: VERB_FONT, fontStyle: "italic", fill: "#3a4149" }),
      ...haloed(names, { text: field("label"), fontSize: NODE_FONT, fontWeight: "bold", limit: LONGEST_LINE + 1 }),
      targets("symbol", covering, { ...at, size: field("size") }),
    ],
  };
}
