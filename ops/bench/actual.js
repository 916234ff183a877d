/** Actual Budget in its own process, called with no server between. It prints its timings as JSON. */

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import actual from "@actual-app/api";
import Sqlite from "better-sqlite3";
import { entry, LAST_MONTH, once, THREE_YEARS, time } from "./measure.js";

const dataDir = mkdtempSync(`${tmpdir()}/actual-`);
const transaction = ({ name, cents, date } = entry()) => ({ date, amount: -cents, payee_name: name });
const results = {};
await actual.init({ dataDir, verbose: false });

let account;
const newBudget = (name) =>
  actual.runImport(name, async () => (account = await actual.createAccount({ name: "cash" })));

await newBudget("imports");
const rows = Array.from({ length: 10_000 }, () => transaction());
results.import = await once(() => actual.importTransactions(account, rows));
results.importAgain = await once(() => actual.importTransactions(account, rows));

await newBudget("entries");
const budget = readdirSync(dataDir).find((name) => name.startsWith("entries"));
const categories = (await actual.getCategories()).map(({ id }) => id);

// Its API slows sharply as it fills, so the rows go in by SQL.
async function fill(count) {
  const database = new Sqlite(`${dataDir}/${budget}/db.sqlite`);
  const insert = database.prepare(
    "insert into transactions (id, isParent, isChild, acct, category, amount, date, sort_order, tombstone) values (?, 0, 0, ?, ?, ?, ?, ?, 0)",
  );
  database.transaction(() => {
    for (let i = 0; i < count; i++) {
      const { cents, date } = entry();
      insert.run(
        crypto.randomUUID(),
        account,
        categories[i % categories.length],
        -cents,
        Number(date.replaceAll("-", "")),
        i,
      );
    }
  })();
  database.close();
  await actual.loadBudget(budget);
}

const add = () => actual.addTransactions(account, [{ ...transaction(), date: THREE_YEARS.to }]);
const sum =
  ({ from, to }, ...groups) =>
  () =>
    actual.aqlQuery(
      actual
        .q("transactions")
        .filter({ date: [{ $gte: from }, { $lte: to }] })
        .groupBy(groups)
        .select(["category", { total: { $sum: "$amount" } }]),
    );

await fill(10_000);
results.add10k = (await time(add, 200)).median;
await fill(90_000);
results.month = (await time(sum(LAST_MONTH, "category"), 200)).median;
results.years = (await time(sum(THREE_YEARS, { $month: "$date" }, "category"), 20)).median;
results.add100k = (await time(add, 100)).median;

await actual.shutdown();
rmSync(dataDir, { recursive: true });
console.log(`\n${JSON.stringify(results)}`);
process.exit(0);
