// Written from docs/device-api.md and openapi.yaml alone, to show that they are enough.

/**
 * @typedef {{status: string, text: string, operation?: string, receipts?: any[], result?: any, question?: any,
 *   error?: {code: string, message: string}, replay?: boolean}} Outcome
 * @typedef {{operation: string, tool: string, asked_by: string, rule: string, reason: string, summary: string,
 *   action: string, confirmations_left: number, expires_at?: string, digest: string}} Approval
 * @typedef {{key: string, text: string, sent_at: string, reply_to?: string}} Message
 */

const SIGNED = /** @type {const} */ ([
  "operation", "tool", "asked_by", "rule", "reason", "summary", "action", "confirmations_left", "expires_at",
]);

/** @param {string} text */
const utf8 = (text) => new TextEncoder().encode(text);

/** @param {string} text */
const sha256 = async (text) => new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)));

/** @param {Uint8Array} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

/** @param {Approval} approval */
export function statement(approval) {
  const values = SIGNED.map((name) => String(approval[name] ?? ""));
  return "steward-approval-v1\n" + values.map((value) => `${utf8(value).length}:${value}\n`).join("");
}

/** @param {Approval} approval */
export async function digest(approval) {
  return Array.from(await sha256(statement(approval)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {JsonWebKey} jwk
 * @param {{jti: string, htm: string, htu: string, iat: number}} claims
 * @param {string} [token]
 */
export async function signingInput({ crv, kty, x, y }, { jti, htm, htu, iat }, token) {
  const header = { typ: "dpop+jwt", alg: "ES256", jwk: { crv, kty, x, y } };
  const claims = { jti, htm, htu, iat, ath: token && base64url(await sha256(token)) };
  return [header, claims].map((part) => base64url(utf8(JSON.stringify(part)))).join(".");
}

/**
 * @param {string} text
 * @param {string} [replyTo]
 * @returns {Message}
 */
export function message(text, replyTo) {
  return { key: crypto.randomUUID(), text, sent_at: localTime(new Date()), reply_to: replyTo };
}

/** @param {Date} date */
function localTime(date) {
  const offset = -date.getTimezoneOffset() * 60_000;
  const clock = new Date(date.getTime() + offset).toISOString().slice(0, 19);
  return clock + (offset < 0 ? "-" : "+") + new Date(Math.abs(offset)).toISOString().slice(11, 16);
}

export class Device {
  /** @type {string | undefined} */
  token;

  /**
   * @param {string} server
   * @param {CryptoKeyPair} keys
   */
  constructor(server, keys) {
    this.server = server;
    this.keys = keys;
  }

  /** @param {string} server */
  static async create(server) {
    return new Device(server, await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, false, ["sign"]));
  }

  /**
   * @param {string} code
   * @param {string} name
   */
  pair(code, name) {
    return this.#openSession("/v1/devices", { code, name });
  }

  signIn() {
    return this.#openSession("/v1/sessions");
  }

  /** @param {Message} message */
  send({ key, ...body }) {
    return this.call("POST", "/v1/messages", body, { "Idempotency-Key": key });
  }

  approvals() {
    return this.call("GET", "/v1/approvals");
  }

  /** @param {Approval} approval */
  async approve(approval) {
    const shown = await digest(approval);
    if (shown !== approval.digest) throw new Error("The digest is not that of what was shown.");
    return this.call("POST", `/v1/approvals/${approval.operation}/approve`, { signature: await this.#sign(shown) });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Record<string, string>} [headers]
   * @returns {Promise<Outcome>}
   */
  async call(method, path, body, headers) {
    const attempt = () => this.#request(method, path, body, headers, this.token);
    if (this.token) {
      const outcome = await attempt();
      if (outcome.error?.code !== "invalid_token") return outcome;
    }
    const session = await this.signIn();
    return session.error ? session : attempt();
  }

  /**
   * @param {string} path
   * @param {object} [body]
   */
  async #openSession(path, body) {
    const outcome = await this.#request("POST", path, body);
    this.token = outcome.result?.access_token;
    return outcome;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [body]
   * @param {Record<string, string>} [headers]
   * @param {string} [token]
   * @returns {Promise<Outcome>}
   */
  async #request(method, path, body, headers, token) {
    const url = this.server + path;
    const claims = { jti: crypto.randomUUID(), htm: method, htu: url.split("?")[0], iat: Math.floor(Date.now() / 1e3) };
    const input = await signingInput(await crypto.subtle.exportKey("jwk", this.keys.publicKey), claims, token);
    const response = await fetch(url, {
      method,
      headers: {
        ...headers,
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `DPoP ${token}` }),
        DPoP: `${input}.${await this.#sign(input)}`,
      },
      body: body && JSON.stringify(body),
    });
    // Such a reply settles nothing, so it must not pass for a refusal: the caller sends the same message again.
    if (response.status >= 500) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
    return response.json();
  }

  /** @param {string} text */
  async #sign(text) {
    const signature = await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, this.keys.privateKey, utf8(text));
    return base64url(new Uint8Array(signature));
  }
}
