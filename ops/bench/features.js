/** Every feature through every interface, on a small ledger and a very large one. The phone makes the same calls as the device API. */

import { setTimeout } from "node:timers/promises";
import { day, entry, LAST_MONTH, memory, once, shown, table, time } from "./measure.js";
import { Steward } from "./steward.js";
import { statement } from "./targets.js";

const work = (steward) => ({
  "Log, MCP": steward.write,
  "Log, device": steward.writeMessage,
  "Log, command": () => steward.run("say", `tea ${entry().amount}`),
  "Preview, device": () => steward.say("taxi 32 yesterday", true),
  "Correct the last, device": () => steward.say(`change that to ${entry().amount}`),
  "Log and undo, device": () => steward.writeMessage().then(() => steward.say("undo")),
  "Preview a refund, device": () => steward.say("headphones refund 20", true),
  "A month by category, MCP": () => steward.mcp("finance_query_expenses", { ...LAST_MONTH, group_by: "category" }),
  "Newest entries, MCP": () => steward.mcp("finance_query_expenses", {}),
  "Search all by name, MCP": () => steward.mcp("finance_query_expenses", { name: "shop 12" }),
  "Budgets, MCP": () => steward.mcp("finance_query_plans", {}),
  "Daily review, MCP": () => steward.mcp("finance_review", { period: "day", date: day(3) }),
  "Monthly review, MCP": () => steward.mcp("finance_review", { period: "month", date: day(40) }),
  "Monthly review, command": () => steward.run("review", "month", day(40)),
  "Timeline, device": () => steward.send("/v1/timeline"),
  "Status, device": () => steward.send("/v1/status"),
  "Suggestions, device": () => steward.send("/v1/tools/finance.suggestions", {}),
  "Activity, device": () => steward.send("/v1/audit?limit=300"),
});

export async function features() {
  const columns = [];
  for (const size of [1000, 1_000_000]) {
    const steward = await new Steward().start();
    const [first, later] = [{}, {}];
    await steward.say("set dining budget to 1000 with rollover");
    steward.run("keys", "recovery", "--out", `${steward.home}/key`);
    steward.fill(size);
    await steward.stop().then(() => steward.start());
    // Only their number matters to what is timed here, so they need not form a chain.
    steward.sql(
      `insert into policy.audit select (select max(seq) from policy.audit) + n, now(), 'x', 'x', 'x', null, null, null, md5(n::text) from generate_series(1, ${size}) n; analyze`,
    );
    await setTimeout(3000);
    for (const [name, call] of Object.entries(work(steward))) first[name] = await once(call);
    for (const [name, call] of Object.entries(work(steward)))
      later[name] = (await time(call, Math.ceil(Math.min(300, 2000 / (await once(call)))))).median;
    first["Import 1,000 rows, command"] = await once(statement(steward, 1000));
    first["Export to CSV, command"] = await once(() => steward.run("export", "--out", `${steward.home}/all.csv`));
    first["Backup, command"] = await once(() => steward.run("backup"));
    columns.push(first, later);
    await steward.remove();
  }
  const row = table("Work, in ms", "1,000: first", "later", "1,000,000: first", "later");
  for (const name of Object.keys(columns[0]))
    row(name, ...columns.map((column) => (column[name] ? shown(column[name]) : "")));
}

export async function soak() {
  const steward = await new Steward().start();
  const row = table("Minute", "Calls", "MiB with PostgreSQL");
  for (let minute = 1, calls = 0; minute <= 20; minute++) {
    for (const end = Date.now() + 60_000; Date.now() < end; calls += 3) {
      await Promise.all([
        steward.write(),
        steward.writeMessage(),
        steward.say("this month by category"),
        setTimeout(50),
      ]);
    }
    if (minute % 4 === 0) row(minute, shown(calls), shown(memory(steward.process.pid)));
  }
  await steward.remove();
}
