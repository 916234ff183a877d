/** Steward beside Actual, and beside the floor: a bare insert in the same PostgreSQL. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { entry, LAST_MONTH, once, shown, table, THREE_YEARS, time } from "./measure.js";
import { Steward } from "./steward.js";

function floor(steward, clients) {
  steward.sql(
    "set client_min_messages = error; create table if not exists floor as select id, name, amount, date from finance.entry; create unique index if not exists floor_id on floor (id); create index if not exists floor_date on floor (date)",
  );
  const script = `${steward.home}/floor.sql`;
  writeFileSync(script, "insert into floor values (gen_random_uuid(), 'lunch', 45, current_date);");
  const said = execFileSync("pgbench", ["-n", "-T", "5", "-c", `${clients}`, "-f", script], {
    env: steward.postgres(),
    encoding: "utf8",
  });
  return Number(said.match(/tps = ([\d.]+)/)[1]);
}

export function statement(steward, rows) {
  const lines = Array.from({ length: rows }, entry).map(({ date, name, amount }) => `${date},${name},-${amount}`);
  writeFileSync(`${steward.home}/bank.csv`, ["Date,Payee,Amount", ...lines].join("\n"));
  return () =>
    steward.run(
      "import",
      "--yes",
      "--answer",
      "positive=received",
      "--answer",
      "rows=all_new",
      `${steward.home}/bank.csv`,
    );
}

export async function targets() {
  const actual = JSON.parse(
    execFileSync("node", ["actual.js"], { encoding: "utf8", maxBuffer: 2 ** 30 })
      .trim()
      .split("\n")
      .at(-1),
  );
  const row = table("Work", "Steward", "Beside it", "Ratio", "Target", "Met");
  const faster = (work, ours, theirs, wanted) =>
    row(
      work,
      `${shown(ours)} ms`,
      `Actual ${shown(theirs)} ms`,
      `${shown(theirs / ours)}× faster`,
      `${wanted}×`,
      theirs / ours >= wanted ? "yes" : "no",
    );
  const within = (work, ours, other, theirs, wanted) =>
    row(
      work,
      `${shown(ours)} ms`,
      `${other} ${shown(theirs)} ms`,
      `${shown(ours / theirs)}× as long`,
      `${wanted}×`,
      ours / theirs <= wanted ? "yes" : "no",
    );

  const importing = await new Steward().start();
  const importFile = statement(importing, 10_000);
  faster("Import 10,000 rows, by the command, just after a start", await once(importFile), actual.import, 10);
  faster("The same again", await once(importFile), actual.importAgain, 50);
  await importing.remove();

  const steward = await new Steward().start();
  await time(steward.write, 1000, { untimed: 5000 });
  steward.fill(10_000);
  faster(
    "Verified write, /mcp, 10,000 entries",
    (await time(steward.write, 1000, { untimed: 0 })).median,
    actual.add10k,
    5,
  );
  steward.fill(100_000);
  const write = await time(steward.write, 3000);
  faster("The same, 100,000 entries", write.median, actual.add100k, 20);
  within("The same", write.median, "floor", 1000 / floor(steward, 1), 6);
  const [crowd, most] = [await time(steward.write, 8000, { clients: 8 }), floor(steward, 8)];
  row(
    "The same, 8 clients",
    `${shown(crowd.rate)} a second`,
    `floor ${shown(most)}`,
    shown(crowd.rate / most),
    "0.25",
    crowd.rate / most >= 0.25 ? "yes" : "no",
  );
  within("Its p99", crowd.p99, "median", crowd.median, 5);
  within(
    '"lunch 45", /v1/messages',
    (await time(steward.writeMessage, 3000, { untimed: 3000 })).median,
    "/mcp",
    write.median,
    2,
  );
  const query = (period, group_by) => () => steward.mcp("finance_query_expenses", { ...period, group_by });
  faster("A month by category", (await time(query(LAST_MONTH, "category"), 2000)).median, actual.month, 2);
  faster(
    "36 months by month and category",
    (await time(query(THREE_YEARS, "month_category"), 200)).median,
    actual.years,
    5,
  );
  const say = await time(() => steward.run("say", `tea ${entry().amount}`), 20);
  row("`steward say`", `${shown(say.median)} ms`, "", "", "400 ms", say.median <= 400 ? "yes" : "no");
  const starts = [];
  for (let i = 0; i < 3; i++) starts.push(await steward.stop().then(() => once(() => steward.start())));
  row("Start to ready", `${shown(starts.sort((one, other) => one - other)[1])} ms`, "", "", "", "");
  const listing = Buffer.byteLength(await steward.rpc("tools/list"));
  row("`tools/list`, finance scopes", `${shown(listing)} bytes`, "", "", "9,000", listing < 9000 ? "yes" : "no");
  await steward.remove();
}
