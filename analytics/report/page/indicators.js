// The indicators of discourse quality: their names, and how well the model finds them.

import { decimal, whole } from "dom.js";

const NAMES = { score: "Overall score", narrative: "Personal story (narrative)" };

export const indicatorName = (indicator) =>
  NAMES[indicator] ?? indicator[0].toUpperCase() + indicator.slice(1).replaceAll("_", " ");

/** The test on the legislature's own coded turns if there is one; else the default's, if that is its model. */
export function measured(accuracy, legislature, indicator) {
  const own = accuracy.own[legislature ?? ""];
  const row = own?.indicators[indicator];
  if (row?.f1 != null && row.positives) return { ...row, basis: `${whole(row.coded)} turns coded in this workspace` };
  if (own?.model != null || !accuracy.default) return null;
  const { indicators, turns, split } = accuracy.default;
  const kind = split === "test" ? "test" : "development";
  return {
    ...indicators[indicator],
    basis: `the default model’s ${kind} set of ${whole(turns)} model-labelled turns, not these speeches`,
  };
}

export function f1Text(test, acceptable) {
  if (!test) return "F1 not measured";
  return `F1 ${decimal(test.f1)}${test.f1 < acceptable ? " (weak)" : ""}`;
}

export function accuracyNote(tests, acceptable) {
  const bases = [...new Set(tests.filter(Boolean).map(({ basis }) => basis))];
  return (
    `F1 is how well the model finds an indicator, from 0 to 1; under ${decimal(acceptable)} it is marked weak. ` +
    (bases.length ? `It comes from ${bases.join(", or ")}. ` : "") +
    "To measure it on your own coding, run: hustings dqi evaluate"
  );
}
