// Which narratives the graph shows. `entities` is as `counts` gives it, with narratives in order of tellings.

import { total } from "data.js";
import { compare } from "dom.js";

const VERBS_FOR_EACH_PAIR = 2;
const MOST_PATHS = 5;

function mainComponent(entities) {
  const seen = new Set();
  let largest = new Set();
  for (const start of entities.keys()) {
    if (seen.has(start)) continue;
    const component = new Set([start]);
    for (const label of component) {
      seen.add(label);
      for (const { agent, patient } of entities.get(label).narratives) component.add(agent).add(patient);
    }
    if (component.size > largest.size) largest = component;
  }
  return largest;
}

const ends = (edges) => new Set(edges.flatMap(({ agent, patient }) => [agent, patient]));
const joinsSame = (a, b) => [a.agent, a.patient].sort().join("\0") === [b.agent, b.patient].sort().join("\0");

/** The fewest narratives, in either direction and the most told first, that tie `edge` to the entities reached. */
function bridge(edge, reached, entities) {
  const routes = new Map([
    [edge.agent, []],
    [edge.patient, []],
  ]);
  for (const [label, route] of routes) {
    if (reached.has(label)) return route;
    for (const link of entities.get(label).narratives) {
      const next = link.agent === label ? link.patient : link.agent;
      if (!routes.has(next)) routes.set(next, [...route, link]);
    }
  }
  return [];
}

/** The main component's most told narratives, with those that it takes to join them into one picture. */
export function strongest(told, entities, count) {
  const component = mainComponent(entities);
  const shown = [];
  for (const edge of told.filter(({ agent }) => component.has(agent)).slice(0, 4 * count)) {
    if (shown.length === count) break;
    if (shown.includes(edge) || shown.filter((other) => joinsSame(edge, other)).length >= VERBS_FOR_EACH_PAIR) continue;
    const added = [edge, ...(shown.length ? bridge(edge, ends(shown), entities) : [])];
    if (shown.length + added.length <= count) shown.push(...added);
  }
  return shown;
}

/** The shortest directed paths, in the order of path.cypher: by their least told link, then by all their tellings. */
export function shortestPaths(entities, source, target) {
  const stepsLeft = new Map([[target, 0]]);
  for (const [label, steps] of stepsLeft) {
    for (const { agent, patient } of entities.get(label).narratives) {
      if (patient === label && !stepsLeft.has(agent)) stepsLeft.set(agent, steps + 1);
    }
  }
  let best = [];
  function follow(label, links, weakest) {
    if (best.length === MOST_PATHS && weakest < best.at(-1).weakest) return;
    if (label === target) {
      const text = source + links.map(({ verb, patient }) => ` -[${verb}]-> ${patient}`).join("");
      best = [...best, { links, weakest, text, sum: total(links, "statements") }]
        .sort((a, b) => b.weakest - a.weakest || b.sum - a.sum || compare(a.text, b.text))
        .slice(0, MOST_PATHS);
      return;
    }
    for (const link of entities.get(label).narratives) {
      if (link.agent === label && stepsLeft.get(link.patient) === stepsLeft.get(label) - 1) {
        follow(link.patient, [...links, link], Math.min(weakest, link.statements));
      }
    }
  }
  if (source !== target && stepsLeft.has(source)) follow(source, [], Infinity);
  return best;
}
