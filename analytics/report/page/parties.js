// Parties' customary hues, in shades taken from or near Okabe and Ito's palette for colour-blind readers.
// Colour never stands alone: a party is always named beside it, or has a dash pattern too.

import { bySpeeches, chosen, report, spoken } from "data.js";

const [BLUE, RED, ORANGE, GREEN, SKY, YELLOW, PURPLE] = [
  "#1764ab",
  "#cf3a27",
  "#e69f00",
  "#009e73",
  "#56b4e9",
  "#c9b800",
  "#8e5aa8",
];
export const NEUTRAL = "#8a9099";

const CUSTOMARY = new Map(
  [
    [BLUE, ["Democrat", "Conservative", "Progressive Conservative", "Independent Conservative"]],
    [RED, ["Republican", "Labour", "Liberal", "Labor"]],
    [ORANGE, ["New Democratic Party", "Liberal Democrat", "Co-operative Commonwealth Federation"]],
    [GREEN, ["Green", "Canadian Alliance"]],
    [SKY, ["Bloc Québécois", "Ulster Unionist Party", "Reform UK"]],
    [YELLOW, ["Scottish National Party", "Libertarian", "Alliance"]],
    [PURPLE, ["UK Independence Party", "People's Party"]],
    ["#005b54", ["Plaid Cymru", "Sinn Féin"]],
    ["#5fb88a", ["Social Democratic and Labour Party"]],
    ["#8c3b1e", ["Democratic Unionist Party"]],
    ["#555b63", ["Independent", "Crossbench", "Speaker", "Deputy Speaker"]],
  ].flatMap(([colour, parties]) => parties.map((party) => [party, colour])),
);

const everyone = [...new Set([...bySpeeches(spoken, "party"), ...report.comparisons.map(({ versus }) => versus)])];
const taken = new Set(everyone.map((party) => CUSTOMARY.get(party)));
const spare = [PURPLE, ORANGE, GREEN, SKY, "#cc79a7", "#8c3b1e", YELLOW, "#332288"].filter((hue) => !taken.has(hue));
const others = everyone.filter((party) => !CUSTOMARY.has(party));

export const partyColour = (party) => CUSTOMARY.get(party) ?? spare[others.indexOf(party) % spare.length] ?? NEUTRAL;

const DASHES = [[], [], [9, 4], [2, 4], [12, 4, 2, 4], [5, 5], [16, 6]];
const compared = [...new Set(report.comparisons.flatMap(({ party, versus }) => [party, versus]))];
export const partyDash = (party) => DASHES[compared.indexOf(party) % DASHES.length] ?? [];

/** For each legislature, its two largest parties, or else the chosen party against the largest other. */
export function comparisons() {
  const fitting = report.comparisons.filter(
    ({ period, legislature, party, versus }) =>
      period === chosen.period &&
      [null, legislature].includes(chosen.legislature) &&
      [null, party, versus].includes(chosen.party),
  );
  return [...Map.groupBy(fitting, ({ legislature }) => legislature).values()].map(([first]) => first);
}

/** The party that each narrative leans to significantly; the surest lean if there are several legislatures. */
export function significantLeans() {
  const leans = comparisons().flatMap(({ significant, party, versus }) =>
    significant.map(([id, z]) => ({ id, sureness: Math.abs(z), side: z > 0 ? party : versus })),
  );
  return new Map(leans.sort((a, b) => a.sureness - b.sureness).map(({ id, side }) => [id, side]));
}
