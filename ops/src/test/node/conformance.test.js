import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

/** Scenarios that call the suite's own `test_*` tools, prompts and resources, or features that Steward does not declare. */
const needsFixture =
  /^(tools-call-|elicitation-|json-schema-|prompts-get-|resources-(read|templates-read|subscribe|unsubscribe)|completion-|input-required-|http-custom-header|tasks-|sep-2640-)/;

// The suite cannot send a token, so this adds one. A page's Origin is passed on with the server's port for the proxy's.
const target = new URL(process.env.MCP_URL);
const proxy = createServer((incoming, outgoing) => {
  const headers = incoming.rawHeaders.map((text) => text.replace(`:${proxy.address().port}`, `:${target.port}`));
  headers.push("Authorization", `Bearer ${process.env.MCP_TOKEN}`);
  const forwarded = request(target, { method: incoming.method, headers }, (reply) => {
    reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
  });
  incoming.pipe(forwarded);
}).listen(0, "127.0.0.1");
await once(proxy, "listening");
after(() => proxy.close().closeAllConnections());

async function checks(suite, version) {
  const folder = await mkdtemp(join(tmpdir(), "conformance-"));
  const program = join(import.meta.dirname, "node_modules", suite, "dist/index.js");
  const url = `http://127.0.0.1:${proxy.address().port}/mcp`;
  await once(execFile("node", [program, "server", "--url", url, "--suite", "all", "--spec-version", version, "-o", folder]), "close");
  const found = [];
  for (const run of await readdir(folder)) {
    const scenario = run.replace(/^server-/, "").replace(/-\d{4}-\d\d-\d\dT.*/, "");
    const results = JSON.parse(await readFile(join(folder, run, "checks.json"), "utf8"));
    found.push(...results.map(({ id, status, errorMessage }) => ({ scenario, id, status, errorMessage })));
  }
  await rm(folder, { recursive: true });
  return found.filter(({ scenario, errorMessage }) => !needsFixture.test(scenario) && !/diagnostic tool 'test_/.test(errorMessage));
}

for (const [suite, version, least] of [
  ["conformance-2025", "2025-11-25", 8],
  ["conformance-2026", "2025-11-25", 8],
  ["conformance-2026", "2026-07-28", 30],
]) {
  test(`${suite} at ${version}`, async (context) => {
    const found = await checks(suite, version);
    const passed = found.filter(({ status }) => status === "SUCCESS").length;
    context.diagnostic(`${passed} checks passed in ${new Set(found.map(({ scenario }) => scenario)).size} scenarios`);

    assert.deepEqual(found.filter(({ status }) => status === "FAILURE"), []);
    assert.ok(passed >= least);
  });
}
