// Where the nodes of a small graph go: Vega's force simulation, with a spring between every two nodes whose length is
// their distance in the graph. That spreads branches far better than springs on the edges alone.

import { run } from "drawing.js";

const STEP = 100;
const TRIES = 8;

/** Edges at a hub are longer, to leave room for their verbs. */
function springs(labels, edges) {
  const ends = edges.map(({ agent, patient }) => [labels.indexOf(agent), labels.indexOf(patient)]);
  const degrees = labels.map((_, node) => ends.filter((pair) => pair.includes(node)).length);
  const far = labels.map(() => labels.map(() => Infinity));
  for (const [a, b] of ends)
    far[a][b] = far[b][a] = 0.55 + 0.36 * Math.sqrt(Math.min(Math.max(degrees[a], degrees[b]), 20));
  for (const via of labels.keys()) {
    for (const row of far) for (const end of labels.keys()) row[end] = Math.min(row[end], row[via] + far[via][end]);
  }
  return far.flatMap((row, source) =>
    row.slice(0, source).map((length, target) => {
      const steps = Number.isFinite(length) ? length : 3;
      return { source, target, distance: STEP * steps ** 0.75, strength: 0.4 / steps ** 1.5 };
    }),
  );
}

/** Edges that cross, and twice the edges that run over a node and so seem to end there. */
function clutter(edges, places) {
  const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const lines = edges.map(({ agent, patient }) => [places.get(agent), places.get(patient)]);
  const cross = ([a, b], [c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
  const covers = ([a, b], node) =>
    node !== a && node !== b && apart(a, node) + apart(node, b) < apart(a, b) + 0.06 * STEP;
  const crossings = lines.flatMap((line, index) => lines.slice(0, index).filter((other) => cross(line, other)));
  return (
    crossings.length + 2 * lines.flatMap((line) => [...places.values()].filter((node) => covers(line, node))).length
  );
}

/** Turns the points so that they spread most along the x axis. */
function levelled(places) {
  const points = [...places.values()];
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [mx, my] = [mean(({ x }) => x), mean(({ y }) => y)];
  const angle =
    Math.atan2(
      2 * mean(({ x, y }) => (x - mx) * (y - my)),
      mean(({ x, y }) => (x - mx) ** 2 - (y - my) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return new Map([...places].map(([label, { x, y }]) => [label, { x: x * cos + y * sin, y: y * cos - x * sin }]));
}

/** A place for each label. With `before`, the nodes start where they were, so that the reader keeps their bearings. */
export async function layOut(labels, edges, before) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647; // the same picture every time
  const near = ({ x, y }, reach) => ({ x: x + reach * (random() - 0.5), y: y + reach * (random() - 0.5) });
  const start = (label) => {
    const edge = edges.find(({ agent, patient }) => agent === label || patient === label);
    const neighbour = before?.get(edge.agent) ?? before?.get(edge.patient);
    return { ...(before?.get(label) ?? (neighbour ? near(neighbour, STEP) : near({ x: 0, y: 0 }, 6 * STEP))) };
  };
  const links = springs(labels, edges);
  const tries = [...Array(labels.length > 60 ? 1 : TRIES).keys()];
  const view = await run({
    data: tries.flatMap((n) => [
      { name: `links${n}`, values: links.map((link) => ({ ...link })) },
      {
        name: `nodes${n}`,
        values: labels.map(start),
        transform: [
          {
            type: "force",
            static: true,
            iterations: 200,
            forces: [
              { force: "link", links: `links${n}`, distance: { field: "distance" }, strength: { field: "strength" } },
              { force: "collide", radius: STEP * 0.42, strength: before ? 0.5 : 0.1 },
            ],
          },
        ],
      },
    ]),
  });
  const layouts = tries.map((n) => new Map(view.data(`nodes${n}`).map(({ x, y }, index) => [labels[index], { x, y }])));
  const [best] = layouts.sort((a, b) => clutter(edges, a) - clutter(edges, b));
  return before ? best : levelled(best);
}
