import assert from "node:assert/strict";
import { test } from "node:test";
import * as modern from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const url = new URL(process.env.MCP_URL);
const options = { requestInit: { headers: { Authorization: `Bearer ${process.env.MCP_TOKEN}` } } };
const info = { name: "test", version: "1" };
const capabilities = { elicitation: { form: {} } };

const eras = {
  async 2025(answer) {
    const client = new Client(info, { capabilities });
    client.setRequestHandler(ElicitRequestSchema, answer);
    await client.connect(new StreamableHTTPClientTransport(url, options));
    return client;
  },
  async 2026(answer) {
    const client = new modern.Client(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } });
    client.setRequestHandler("elicitation/create", answer);
    await client.connect(new modern.StreamableHTTPClientTransport(url, options));
    return client;
  },
};

for (const [era, connect] of Object.entries(eras)) {
  test(`the ${era} client lists, logs, settles a duplicate and queries`, async () => {
    const answers = [{ action: "accept", content: { answer: "yes" } }, { action: "decline" }];
    const client = await connect(() => answers.shift());
    const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
    const lunch = { name: `lunch ${era}`, amount: "45" };

    const { tools } = await client.listTools();
    const first = await call("finance_log_expense", lunch);
    const confirmed = await call("finance_log_expense", lunch);
    const declined = await call("finance_log_expense", lunch);
    const { result } = await call("finance_query_expenses", { name: lunch.name });
    await client.close();

    assert.ok(tools.some((tool) => tool.name === "finance_log_expense"));
    assert.deepEqual([first.status, confirmed.status, declined.status], ["recorded", "recorded", "needs_approval"]);
    assert.deepEqual(result.entries, [confirmed.receipts[0].entry, first.receipts[0].entry]);
  });
}
