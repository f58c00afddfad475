// Where the nodes of a small graph go: Vega's force simulation, with a spring between every two nodes whose length is
// their distance in the graph. That spreads branches far better than springs on the edges alone.

import { run } from "drawing.js";

const STEP = 100;
const TRIES = 5;

function springs(labels, edges) {
  const neighbours = new Map(labels.map((label) => [label, []]));
  for (const { agent, patient } of edges) {
    neighbours.get(agent).push(patient);
    neighbours.get(patient).push(agent);
  }
  return labels.flatMap((start, source) => {
    const hops = new Map([[start, 0]]);
    for (const [label, count] of hops) {
      for (const next of neighbours.get(label)) if (!hops.has(next)) hops.set(next, count + 1);
    }
    return labels.slice(0, source).map((end, target) => {
      const count = hops.get(end) ?? 3;
      return { source, target, distance: STEP * count ** 0.85, strength: 0.3 / count ** 1.5 };
    });
  });
}

function crossings(edges, places) {
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const lines = edges.map(({ agent, patient }) => [places.get(agent), places.get(patient)]);
  const cross = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
  return lines.reduce((sum, line, index) => sum + lines.slice(0, index).filter((other) => cross(line, other)).length, 0);
}

/** Turns the points so that they spread most along the x axis. */
function levelled(places) {
  const points = [...places.values()];
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [mx, my] = [mean(({ x }) => x), mean(({ y }) => y)];
  const angle = Math.atan2(2 * mean(({ x, y }) => (x - mx) * (y - my)), mean(({ x, y }) => (x - mx) ** 2 - (y - my) ** 2)) / 2;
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
  const tries = [...Array(before ? 1 : TRIES).keys()];
  const view = await run({
    data: tries.flatMap((n) => [
      { name: `links${n}`, values: links.map((link) => ({ ...link })) },
      {
        name: `nodes${n}`, values: labels.map(start),
        transform: [{
          type: "force", static: true, iterations: 200,
          forces: [
            { force: "link", links: `links${n}`, distance: { field: "distance" }, strength: { field: "strength" } },
            { force: "collide", radius: STEP * 0.3 },
          ],
        }],
      },
    ]),
  });
  const layouts = tries.map((n) => new Map(view.data(`nodes${n}`).map(({ x, y }, index) => [labels[index], { x, y }])));
  const [best] = layouts.sort((a, b) => crossings(edges, a) - crossings(edges, b));
  return before ? best : levelled(best);
}
