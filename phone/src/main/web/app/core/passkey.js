/** Face ID and its like. The challenge is the hash of the request's proof, which ties the two together. */

import { base64url, sha256 } from "./signing.js";
import { load, save } from "./storage.js";

/** A passkey belongs to a name, so a server that has only an IP address can have none. */
export const canHavePasskey = async () =>
  !/^[\d.]+$|:/.test(location.hostname) &&
  (await window.PublicKeyCredential?.isUserVerifyingPlatformAuthenticatorAvailable());

/**
 * @param {Credential | null} given
 * @param {string[]} parts
 */
function asJson(given, parts) {
  const { id, type, response } = /** @type {PublicKeyCredential} */ (given);
  const encoded = Object.fromEntries(parts.map((part) => [part, base64url(Reflect.get(response, part))]));
  return JSON.stringify({ id, rawId: id, type, response: encoded, clientExtensionResults: {} });
}

/**
 * @param {string} proof
 * @param {string} name
 */
export async function createPasskey(proof, name) {
  const made = await navigator.credentials.create({
    publicKey: {
      challenge: await sha256(proof),
      rp: { name: "Steward" },
      user: { id: crypto.getRandomValues(new Uint8Array(16)), name, displayName: name },
      pubKeyCredParams: [-7, -257].map((alg) => ({ type: "public-key", alg })),
      authenticatorSelection: { authenticatorAttachment: "platform", userVerification: "required" },
    },
  });
  await save("passkey", /** @type {PublicKeyCredential} */ (made).rawId);
  return asJson(made, ["clientDataJSON", "attestationObject"]);
}

/** @param {string} proof */
export async function showPasskey(proof) {
  const shown = await navigator.credentials.get({
    publicKey: {
      challenge: await sha256(proof),
      allowCredentials: [{ type: "public-key", id: await load("passkey") }],
      userVerification: "required",
    },
  });
  return asJson(shown, ["clientDataJSON", "authenticatorData", "signature"]);
}
