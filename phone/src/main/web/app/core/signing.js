/** This device's key, and the two things that it signs: requests and approvals. docs/device-api.md has the rules. */

import { load, save } from "./storage.js";

const encoder = new TextEncoder();

/** @param {ArrayBuffer | Uint8Array} bytes */
export const base64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @param {string} text */
export const sha256 = (text) => crypto.subtle.digest("SHA-256", encoder.encode(text));

/** @returns {Promise<CryptoKeyPair>} */
const storedKey = () => load("key");

/** Some browsers accept a key and then lose it, so it is read back before a code is spent on it. */
export async function ensureKey() {
  if (!(await storedKey())) {
    await save("key", await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, false, ["sign"]));
  }
  await sign("");
}

/** @param {string} text */
async function sign(text) {
  const { privateKey } = await storedKey();
  return base64url(await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, privateKey, encoder.encode(text)));
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} [token]
 */
export async function proof(method, path, token) {
  const { kty, crv, x, y } = await crypto.subtle.exportKey("jwk", (await storedKey()).publicKey);
  const claims = {
    jti: crypto.randomUUID(),
    htm: method,
    htu: location.origin + new URL(path, location.origin).pathname,
    iat: Math.floor(Date.now() / 1000),
    ath: token && base64url(await sha256(token)),
  };
  const signed = [{ typ: "dpop+jwt", alg: "ES256", jwk: { kty, crv, x, y } }, claims]
    .map((part) => base64url(encoder.encode(JSON.stringify(part))))
    .join(".");
  return `${signed}.${await sign(signed)}`;
}

/**
 * Signs a digest of what was shown, and not the digest that the server sent.
 * @param {Approval} shown
 */
export async function signApproval(shown) {
  const { operation, tool, asked_by, rule, reason, summary, action, confirmations_left, expires_at } = shown;
  const statement = [
    operation,
    tool,
    asked_by,
    rule,
    reason,
    summary,
    action,
    `${confirmations_left}`,
    expires_at ?? "",
  ]
    .map((field) => `${encoder.encode(field).length}:${field}\n`)
    .join("");
  const digest = new Uint8Array(await sha256(`steward-approval-v1\n${statement}`));
  return sign(Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join(""));
}
