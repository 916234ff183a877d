/** The device API: signing in, the passkey where it is asked for, and what to do on being revoked. */

import { language } from "../words/words.js";
import { showPasskey } from "./passkey.js";
import { ensureKey, proof } from "./signing.js";
import { update } from "./state.js";
import { clear } from "./storage.js";

/** Long enough for two models to time out. */
const SLOW = 270_000;
const QUICK = 20_000;

/** No outcome came back, so the request may or may not have been acted on. */
export class NoAnswer extends Error {}

/** The server answered, and failed. */
export class Fault extends NoAnswer {}

/**
 * @typedef {object} Options
 * @property {Record<string, string>} [headers]
 * @property {boolean} [slow] whether it may take minutes
 * @property {object | ((proof: string) => Promise<string>)} [body] JSON, a Blob, or what makes the body from the proof
 * @property {string} [key] the idempotency key
 * @property {(text: string) => void} [onProgress]
 */

/** @type {Promise<string> | undefined} */
let session;

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 * @param {string} [token]
 * @returns {Promise<Outcome>}
 */
async function exchange(method, path, { body, key, onProgress, slow, headers: more }, token, withPasskey = false) {
  const signed = await proof(method, path, token);
  const headers = new Headers({ ...more, DPoP: signed, "Accept-Language": language() });
  if (token) headers.set("Authorization", `DPoP ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  if (withPasskey) headers.set("Steward-Passkey", await showPasskey(signed));
  const content = typeof body === "function" ? await body(signed) : body instanceof Blob ? body : JSON.stringify(body);
  const signal = AbortSignal.timeout(slow || onProgress || body instanceof Blob ? SLOW : QUICK);
  const outcome = await fetch(path, { method, headers, body: content, signal })
    .then((response) =>
      response.headers.get("Content-Type") === "text/event-stream" ? lastEvent(response, onProgress) : response.json(),
    )
    // A proxy's error page and a broken connection mean the same.
    .catch(() => undefined);
  update({ online: !!outcome?.status });
  if (!outcome?.status || outcome.error?.code === "rate_limited") throw new NoAnswer(outcome?.text);
  if (["internal", "unavailable"].includes(outcome.error?.code)) throw new Fault(outcome.text);
  return outcome;
}

/**
 * @param {Response} response
 * @param {Options["onProgress"]} onProgress
 */
async function lastEvent(response, onProgress) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let received = "";
  let last;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    received += chunk.value;
    last = JSON.parse([...received.matchAll(/^data: (.*)\n/gm)].at(-1)?.[1] ?? "{}");
    if (last.text && !last.status) onProgress?.(last.text);
  }
  return last;
}

/** The server has said that this key is no longer the owner's, so nothing of theirs may stay here. */
export async function wipe() {
  await clear();
  localStorage.clear();
  const registration = await navigator.serviceWorker?.getRegistration();
  await Promise.allSettled([
    registration?.pushManager?.getSubscription().then((push) => push?.unsubscribe()),
    navigator.clearAppBadge?.(),
  ]);
  sessionStorage.setItem("revoked", "true");
  location.replace("/");
}

/** @param {Outcome} outcome */
async function unlessRevoked(outcome) {
  if (outcome.error?.code === "unauthorized") await wipe();
  if (["unauthorized", "invalid_dpop_proof"].includes(outcome.error?.code ?? "")) throw new NoAnswer(outcome.text);
  return outcome;
}

function signIn() {
  session ??= exchange("POST", "/v1/sessions", {})
    .then(unlessRevoked)
    .then((outcome) => outcome.result.access_token)
    .catch((error) => {
      session = undefined;
      throw error;
    });
  return session;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Options} options
 */
export async function request(method, path, options = {}) {
  let outcome = await exchange(method, path, options, await signIn());
  if (outcome.error?.code === "invalid_token") {
    session = undefined;
    outcome = await exchange(method, path, options, await signIn());
  }
  if (outcome.error?.code === "passkey_required") {
    outcome = await exchange(method, path, options, await signIn(), true);
  }
  return unlessRevoked(outcome);
}

/** @param {Outcome} outcome */
export function resultOf(outcome) {
  if (outcome.status !== "answered") throw new Error(outcome.text);
  return outcome.result;
}

/** @param {string} path */
export const get = (path) => request("GET", path).then(resultOf);

/**
 * @param {string} tool
 * @param {object} body
 */
export const call = (tool, body = {}) =>
  request("POST", `/v1/tools/${tool}`, { body, key: crypto.randomUUID(), slow: true });

/**
 * Reads the server's own copy of the ledger, which costs no call to an outside one.
 * @param {string} tool
 * @param {object} body
 * @returns {Promise<Outcome>}
 */
export const peek = (tool, body) => request("POST", `/v1/tools/${tool}?preview=true`, { body });

/**
 * @param {string} code
 * @param {string} name
 */
export async function pair(code, name) {
  await ensureKey();
  const outcome = await exchange("POST", "/v1/devices", { body: { code, name } });
  if (outcome.error?.code === "unauthorized") await clear();
  session = Promise.resolve(resultOf(outcome).access_token);
  return outcome.result.device;
}
