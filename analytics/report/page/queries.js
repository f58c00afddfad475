// The commands, SQL and Cypher that give a figure's numbers, with its filters written in.

import { report } from "data.js";

const COUNTED = ["stated", "modal"];
const hasDefaultStances = (stances) => stances.length === 2 && COUNTED.every((stance) => stances.includes(stance));

const shellWord = (word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

export function command(words, { legislatures, parties, speaker_ids, since, until, stances }) {
  const options = {
    legislature: legislatures,
    party: parties,
    speaker: speaker_ids,
    since: [since],
    until: [until],
    stance: words[0] === "dqi" || hasDefaultStances(stances) ? [] : stances,
  };
  const given = Object.entries(options).flatMap(([name, values]) =>
    values.filter(Boolean).flatMap((value) => [`--${name}`, value]),
  );
  return ["hustings", ...words, ...given].map(String).map(shellWord).join(" ");
}

export function sqlValue(value) {
  if (Array.isArray(value)) return `(${value.map(sqlValue).join(", ")})`;
  return typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value);
}

/** As `analytics.queries.bind` does, but with the values written out. */
function bind(name, values, written) {
  const marked = /\/\*(\w+)\*\/('[^']*'|\[[^\]]*\]|[\w.]+)/g;
  return report.queries[name].trim().replace(marked, (_, key, usual) => (key in values ? written(values[key]) : usual));
}

export const sqlFile = (name, values = {}) => bind(name, values, sqlValue);

export function condition({ legislatures, parties, speaker_ids, since, until }, ...more) {
  const tests = [
    legislatures.length && `legislature IN ${sqlValue(legislatures)}`,
    parties.length && `party IN ${sqlValue(parties)}`,
    speaker_ids.length && `speaker_id IN ${sqlValue(speaker_ids)}`,
    since && `date >= ${sqlValue(since)}`,
    until && `date <= ${sqlValue(until)}`,
    ...more,
  ];
  return tests.filter(Boolean).join(" AND ") || "true";
}

/** `query` with the views that it reads narrowed to the filters, as `analytics.analyses.scope` does. */
export function scoped(limits, query, { ids, relations = [] } = {}) {
  const told = condition(
    limits,
    limits.counted_stances_only && "counted",
    `stance IN ${sqlValue(limits.stances)}`,
    ids && `narrative_id IN ${sqlValue(ids)}`,
  );
  const clauses = [
    `counted_tellings AS (SELECT * FROM tellings WHERE ${told})`,
    `counted_speeches AS (SELECT * FROM counted_speeches WHERE ${condition(limits)})`,
    ...relations.map(([name, text]) => `${name} AS (\n${text}\n)`),
  ];
  return `WITH ${clauses.join(",\n")}\n${query}`;
}

export const from = (query) => `SELECT * FROM (\n${query}\n) AS answer`;

/** Neo4j has only the counted stances; for others there is no Cypher to show. */
export function cypher(name, limits, values) {
  const stances = hasDefaultStances(limits.stances) ? [] : limits.stances;
  return limits.counted_stances_only && bind(name, { ...limits, stances, ...values }, JSON.stringify);
}
