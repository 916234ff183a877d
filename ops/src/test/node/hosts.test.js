import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import * as modern from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernStdio } from "@modelcontextprotocol/client/stdio";
import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const url = new URL(process.env.MCP_URL);
const info = { name: "test", version: "1" };
const steward = (...args) => execFileSync(process.env.STEWARD, args, { encoding: "utf8" });
const caller = (client) => async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;

test("the client signs in from the bare URL, and reads a receipt once a device has approved", async () => {
  const saved = {};
  const redirectUrl = "http://127.0.0.1:9/callback";
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name: "Test host", redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
    clientInformation: () => saved.client,
    saveClientInformation: (client) => void (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => void (saved.tokens = tokens),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
    redirectToAuthorization: (page) => void (saved.page = page),
  };
  const transport = () => new StreamableHTTPClientTransport(url, { authProvider });
  const first = transport();
  await assert.rejects(new Client(info).connect(first), UnauthorizedError);

  const waiting = await fetch(saved.page);
  steward("approve", /steward approve (\w+)/.exec(await waiting.text())[1]);
  const back = new URL((await fetch(waiting.url, { redirect: "manual" })).headers.get("location"));
  await first.finishAuth(back.searchParams.get("code"));

  saved.tokens.access_token = "expired";
  const client = new Client(info);
  await client.connect(transport());
  const call = caller(client);
  const lunch = await call("finance_log_expense", { name: "lunch", amount: "45" });
  const sofa = await call("finance_log_expense", { name: "sofa", amount: "3000" });
  steward("approve", sofa.operation);
  const approved = await call("operations_get", { operation: sofa.operation });
  await client.close();

  assert.deepEqual([lunch.status, sofa.status, approved.status], ["recorded", "needs_approval", "recorded"]);
  assert.equal(approved.receipts[0].entry.amount, "3000.00");
});

const { command, args, env } = JSON.parse(steward("connect", "claude")).mcpServers.steward;
const capabilities = { elicitation: { form: {} } };
const yes = () => ({ action: "accept", content: { answer: "yes" } });
const bridges = {
  async 2025() {
    const client = new Client(info, { capabilities });
    client.setRequestHandler(ElicitRequestSchema, yes);
    await client.connect(new StdioClientTransport({ command, args, env }));
    return client;
  },
  async 2026() {
    const client = new modern.Client(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } });
    client.setRequestHandler("elicitation/create", yes);
    await client.connect(new ModernStdio({ command, args, env }));
    return client;
  },
};

for (const [era, connect] of Object.entries(bridges)) {
  test(`the ${era} client works through the printed bridge, which is not the owner`, async () => {
    const client = await connect();
    const call = caller(client);
    const tea = { name: `茶 ${era}`, amount: "5" };
    const outcomes = [
      await call("finance_log_expense", tea),
      await call("finance_log_expense", tea),
      await call("finance_log_expense", { name: `bed ${era}`, amount: "3000" }),
    ];
    await client.close();

    assert.deepEqual(
      outcomes.map((outcome) => outcome.status),
      ["recorded", "recorded", "needs_approval"],
    );
    assert.equal(outcomes[0].receipts[0].entry.name, tea.name);
  });
}
