/** Steward and lark-mcp, each on the Feishu simulator. */

import { spawn } from "node:child_process";
import { once as event } from "node:events";
import { createInterface } from "node:readline";
import { entry, memory, shown, table, time } from "./measure.js";
import { ROOT, Steward } from "./steward.js";

const CALLS = 5000;

async function simulator(rows, latency) {
  const process = spawn(`${ROOT}testkit/feishu-simulator`, ["--rows", rows, "--latency-ms", latency], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = [];
  for await (const line of createInterface(process.stdout)) if (lines.push(line) === 4) break;
  return {
    process,
    link: lines[0].replace("Ledger: ", ""),
    settings: Object.fromEntries(lines.slice(1).map((line) => line.split("="))),
  };
}

async function larkMcp() {
  const { process, link, settings } = await simulator(0, 0);
  const { STEWARD_FEISHU_URL: url, STEWARD_FEISHU_APP_ID: id, STEWARD_FEISHU_APP_SECRET: secret } = settings;
  const peer = spawn(
    "node_modules/.bin/lark-mcp",
    [
      "mcp",
      "-a",
      id,
      "-s",
      secret,
      "--domain",
      url,
      "-t",
      "preset.base.default",
      "--token-mode",
      "tenant_access_token",
    ],
    { stdio: ["pipe", "pipe", "ignore"] },
  );
  const replies = createInterface(peer.stdout);
  async function rpc(method, params) {
    peer.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`);
    for (;;) {
      const [line] = await event(replies, "line");
      if (line.startsWith("{")) return line;
    }
  }
  async function call(name, given) {
    const { result } = JSON.parse(await rpc("tools/call", { name, arguments: given }));
    if (result.isError) throw new Error(result.content[0].text);
    return JSON.parse(result.content[0].text);
  }
  await rpc("initialize", {
    protocolVersion: "2025-03-26",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  });
  const app_token = link.match(/base\/(\w+)/)[1];
  const [{ table_id }] = (await call("bitable_v1_appTable_list", { path: { app_token } })).items;
  await time(
    () =>
      call("bitable_v1_appTableRecord_create", {
        path: { app_token, table_id },
        data: { fields: { 名称: "lunch", 金额: entry().cents / 100 } },
      }),
    CALLS,
    { untimed: 0 },
  );
  const results = { memory: memory(peer.pid), listing: Buffer.byteLength(await rpc("tools/list")) };
  [peer, process].forEach((each) => each.kill());
  return results;
}

export async function feishu() {
  const row = table("Work", "Steward", "Beside it", "Target", "Met");
  for (const rows of [100, 20_000]) {
    const { process, link, settings } = await simulator(rows, 100);
    const steward = await new Steward(settings).start();
    steward.run("connect", "feishu", link, "--yes");
    const { median } = await time(steward.write, 60, { untimed: 60 });
    row(
      `Verified write to Feishu at 100 ms a call, ${shown(rows)} rows`,
      `${shown(median)} ms`,
      "",
      "320 ms",
      median < 320 ? "yes" : "no",
    );
    await steward.remove();
    process.kill();
  }
  const peer = await larkMcp();
  const steward = await new Steward().start();
  await time(steward.write, CALLS, { untimed: 0 });
  const ours = memory(steward.process.pid);
  row(
    `Memory with PostgreSQL, after ${shown(CALLS)} writes`,
    `${shown(ours)} MiB`,
    `lark-mcp ${shown(peer.memory)} MiB`,
    "below it",
    ours < peer.memory ? "yes" : "no",
  );
  const listing = Buffer.byteLength(await steward.rpc("tools/list"));
  row(
    "`tools/list`",
    `${shown(listing)} bytes`,
    `lark-mcp ${shown(peer.listing)}`,
    "half",
    2 * listing <= peer.listing ? "yes" : "no",
  );
  await steward.remove();
}
