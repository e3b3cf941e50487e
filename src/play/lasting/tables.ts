import { flagOf } from "../../foundry/documents";
import {
  INJURY_TABLES,
  parseLetter,
  parseLocation,
  readTable,
  type InjuryTables,
  type Table,
} from "../../rules/injuries/tables";

const plain = (html: string): string => new DOMParser().parseFromString(html, "text/html").body.textContent ?? "";

/** The GM's copy of a table if the world has one, and ours if not. A copy keeps the flag that says which it is. */
function tableOf<Result>(
  key: keyof InjuryTables,
  parse: (text: string) => Result | null,
  first?: number,
): Table<Result> {
  const copy = game.tables.contents.findLast((table) => flagOf<{ key: string }>(table, "table")?.key === key);
  if (!copy) return INJURY_TABLES[key] as Table<Result>;
  const rows = copy.results.map(({ range, name, description }) => ({
    from: Number(range[0]),
    to: Number(range[1]),
    text: name || plain(description),
  }));
  return readTable(copy.name, rows, parse, first);
}

export const injuryTables = (): InjuryTables => ({
  severity: tableOf("severity", parseLetter),
  limb: tableOf("limb", parseLocation, 1),
  body: tableOf("body", parseLocation, 1),
});
