/** A real server on a throw-away home, called from outside. Only the limits of its policy are raised. */

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once as event } from "node:events";
import { chmodSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { CATEGORIES, entry } from "./measure.js";

export const ROOT = new URL("../..", import.meta.url).pathname;
const COMMAND = process.env.STEWARD_COMMAND ?? `${ROOT}target/builds/current/bin/steward`;

export class Steward {
  home = mkdtempSync(`${tmpdir()}/steward-bench-`);

  constructor(settings = {}) {
    chmodSync(this.home, 0o711);
    writeFileSync(
      `${this.home}/policy.yaml`,
      "calls_per_minute: 100000000\napprove_above: 100000000\ndaily_total: 100000000000\n",
    );
    this.env = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(([name]) => !name.startsWith("STEWARD_") || name === "STEWARD_JAVA_OPTIONS"),
      ),
      STEWARD_HOME: this.home,
      STEWARD_PORT: "0",
      STEWARD_CURRENCY: "CNY",
      STEWARD_ZONE: "UTC",
      STEWARD_RATES_URL: "http://localhost:9",
      ...settings,
    };
  }

  async start() {
    this.process = spawn(COMMAND, ["serve"], { env: this.env, stdio: ["ignore", "ignore", "pipe"] });
    let said = "";
    for await (const more of this.process.stderr.iterator({ destroyOnReturn: false }))
      if ((said += more).includes("is ready")) break;
    if (!said.includes("is ready")) throw new Error(said);
    ({ url: this.url, session: this.owner } = JSON.parse(readFileSync(`${this.home}/run/server.json`)));
    this.agent = new Agent({ keepAlive: true });
    this.host ??= (
      await this.send("/v1/tokens", { name: "bench", scopes: ["finance.read", "finance.write"] })
    ).result.token;
    return this;
  }

  async stop() {
    this.agent.destroy();
    this.process.kill();
    await event(this.process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(realpathSync(`${this.home}/postgres`), { recursive: true });
    rmSync(this.home, { recursive: true });
  }

  run = (...words) =>
    execFileSync(COMMAND, words, { env: this.env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });

  async raw(path, body, token = this.owner, headers = {}) {
    const sent = request(this.url + path, {
      agent: this.agent,
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${token}`, "Idempotency-Key": randomUUID(), ...headers },
    }).end(typeof body === "object" ? JSON.stringify(body) : body);
    const [reply] = await event(sent, "response");
    let text = "";
    await event(
      reply.setEncoding("utf8").on("data", (chunk) => (text += chunk)),
      "end",
    );
    return text;
  }

  send = async (...given) => accepted(JSON.parse(await this.raw(...given)));
  say = (text, preview) => this.send("/v1/messages", { text, preview });
  rpc = (method, params) =>
    this.raw("/mcp", { jsonrpc: "2.0", id: 1, method, params }, this.host, { "MCP-Protocol-Version": "2025-11-25" });
  mcp = async (name, given) =>
    accepted(JSON.parse(await this.rpc("tools/call", { name, arguments: given })).result.structuredContent);

  write = async () => {
    const { name, amount } = entry();
    accepted(await this.mcp("finance_log_expense", { name, amount, idempotency_key: randomUUID() }), /recorded/);
  };

  writeMessage = async () => {
    const { name, amount } = entry();
    accepted(await this.say(`${name} ${amount}`), /recorded/);
  };

  /** The arguments and environment with which PostgreSQL's own tools reach its database. */
  postgres() {
    const port = readFileSync(`${this.home}/postgres/data/postmaster.pid`, "utf8").split("\n")[3];
    const password = readFileSync(`${this.home}/postgres/admin.password`, "utf8");
    return {
      ...process.env,
      PGHOST: "127.0.0.1",
      PGPORT: port,
      PGUSER: "steward_admin",
      PGPASSWORD: password,
      PGDATABASE: "steward",
    };
  }

  sql = (statement) => execFileSync("psql", ["-qAtc", statement], { env: this.postgres(), encoding: "utf8" });

  /** By SQL, as Actual's is, over three years. */
  fill(size) {
    this.sql(`insert into finance.entry (id, ledger, kind, name, name_key, amount, currency, date, category, scope)
      select gen_random_uuid(), 'local', 'expense', 'shop ' || n % 997, 'shop ' || n % 997, round((1 + random() * 300)::numeric, 2), 'CNY',
        current_date - 1 - n % 1095, ('{${CATEGORIES}}'::text[])[1 + floor(random() * 10)], 'personal'
      from generate_series(1, (${size} - (select count(*) from finance.entry))::int) n; analyze`);
  }
}

function accepted(outcome, status = /recorded|answered|preview|needs_approval/) {
  if (!status.test(outcome.status)) throw new Error(JSON.stringify(outcome));
  return outcome;
}
