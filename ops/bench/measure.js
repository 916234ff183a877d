/** Timing, and the sample entries that every contender is given. */

import { readdirSync, readFileSync } from "node:fs";

const THINGS = ["lunch", "coffee", "taxi", "groceries", "book", "movie", "rent", "shoes", "medicine", "gift"];
export const CATEGORIES = [
  "dining",
  "dining",
  "transport",
  "groceries",
  "education",
  "entertainment",
  "housing",
  "shopping",
  "health",
  "gifts",
];

export const day = (ago) => new Date(Date.now() - ago * 86_400_000).toISOString().slice(0, 10);
export const LAST_MONTH = { from: day(60), to: day(30) };
export const THREE_YEARS = { from: day(1095), to: day(0) };

let serial = 0;

/** No two are equal, so none is a duplicate. */
export function entry() {
  serial++;
  return {
    name: THINGS[serial % THINGS.length],
    cents: 100 + serial,
    amount: ((100 + serial) / 100).toFixed(2),
    date: day(1 + ((serial * 7919) % 1095)),
  };
}

export async function once(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Half as many calls again go first, untimed, for the compilers on either side. */
export async function time(work, calls, { clients = 1, untimed = calls / 2 } = {}) {
  const run = async (count) => {
    const times = [];
    await Promise.all(
      Array.from({ length: clients }, async () => {
        while (count-- > 0) times.push(await once(work));
      }),
    );
    return times.sort((one, other) => one - other);
  };
  await run(untimed);
  const start = performance.now();
  const times = await run(calls);
  return {
    median: times[times.length >> 1],
    p99: times[Math.floor(times.length * 0.99)],
    rate: (1000 * calls) / (performance.now() - start),
  };
}

/** In MiB, with its descendants. A page that several of them share counts once. */
export function memory(pid) {
  const read = (name) => readFileSync(`/proc/${pid}/${name}`, "utf8");
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    read(`task/${task}/children`).split(" ").filter(Boolean),
  );
  return children.reduce(
    (sum, child) => sum + memory(child),
    Number(read("smaps_rollup").match(/^Pss:\s+(\d+)/m)[1]) / 1024,
  );
}

export const shown = (value) =>
  value >= 100 ? Math.round(value).toLocaleString("en") : value.toPrecision(value >= 10 ? 3 : 2);

export function table(...headings) {
  console.log(`\n| ${headings.join(" | ")} |\n|${"---|".repeat(headings.length)}`);
  return (...cells) => console.log(`| ${cells.join(" | ")} |`);
}
