import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Device, digest, message, signingInput, statement } from "./device.js";

const { MCP_URL, MCP_TOKEN, STEWARD } = process.env;
const VECTORS = new URL("../../../../ios-contract/src/main/resources/vectors.json", import.meta.url);

function expectStatus(outcome, status) {
  assert.equal(outcome.status, status, outcome.text);
  return outcome;
}

function recorded(outcome) {
  return expectStatus(outcome, "recorded").receipts.map(({ entry: e }) => `${e.name} ${e.amount} ${e.currency}`);
}

test("the vectors", async () => {
  const { key, proof, approvals } = JSON.parse(readFileSync(VECTORS, "utf8"));
  const jwk = JSON.parse(key.jwk);
  const ecdsa = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
  const publicKey = await crypto.subtle.importKey("jwk", jwk, ecdsa, false, ["verify"]);
  const verifies = (signature, text) =>
    crypto.subtle.verify(ecdsa, publicKey, Buffer.from(signature, "base64url"), Buffer.from(text));

  const input = await signingInput(jwk, JSON.parse(proof.claims), proof.access_token);
  assert.equal(input, proof.signing_input);
  for (const jwt of [proof.low_s, proof.high_s]) assert.ok(await verifies(jwt.split(".")[2], input));

  for (const { approval, statement: expected, signatures } of approvals) {
    assert.equal(statement(approval), expected);
    assert.equal(await digest(approval), approval.digest);
    // WebCrypto does not read DER.
    for (const raw of [signatures.raw_low_s, signatures.raw_high_s]) assert.ok(await verifies(raw, approval.digest));
  }
});

test("a device", { timeout: 120_000 }, async (t) => {
  const server = MCP_URL.replace(/\/mcp$/, "");
  const device = await Device.create(server);

  await t.test("pairs, with a key that cannot leave it", async () => {
    const { result } = JSON.parse(execFileSync(STEWARD, ["pair", "--json"], { encoding: "utf8", timeout: 60_000 }));
    assert.equal(expectStatus(await device.pair(result.code, "WebCrypto"), "answered").result.device.name, "WebCrypto");
    assert.equal(device.keys.privateKey.extractable, false);
  });

  // At any other offset than the ledger's, the owner seems to be away, and is asked for the currency.
  process.env.TZ = expectStatus(await device.call("GET", "/v1/status"), "answered").result.region.zone;

  await t.test("gets a receipt, and a replay on a retry", async () => {
    const lunch = message("lunch 45");
    const first = await device.send(lunch);
    assert.deepEqual(recorded(first), ["lunch 45.00 CNY"]);
    assert.ok(!first.replay);

    const retry = await device.send(lunch);
    assert.equal(retry.replay, true);
    assert.deepEqual(retry.receipts, first.receipts);
  });

  await t.test("answers a question", async () => {
    const { question } = expectStatus(await device.send(message("taxi")), "question");
    assert.equal(question.field, "amount");
    assert.deepEqual(recorded(await device.send(message("30", question.id))), ["taxi 30.00 CNY"]);
  });

  await t.test("approves a token's large expense", async () => {
    const response = await fetch(`${server}/v1/tools/finance.log_expense`, {
      method: "POST",
      headers: { Authorization: `Bearer ${MCP_TOKEN}`, "Content-Type": "application/json", "Idempotency-Key": "sofa" },
      body: JSON.stringify({ name: "sofa", amount: "3000" }),
    });
    const { operation } = expectStatus(await response.json(), "needs_approval");
    const approval = (await device.approvals()).result.approvals.find((each) => each.operation === operation);

    await assert.rejects(device.approve({ ...approval, summary: "Record sofa, ¥30.00." }), /digest/);
    assert.deepEqual(recorded(await device.approve(approval)), ["sofa 3000.00 CNY"]);
  });

  await t.test("signs in again when its token is no good", async () => {
    device.token = "stale";
    assert.deepEqual(expectStatus(await device.approvals(), "answered").result.approvals, []);
  });
});
