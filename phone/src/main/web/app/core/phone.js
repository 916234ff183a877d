/** This phone's passkey and notifications. Both are turned on by a tap, as iOS requires. */

import { request, resultOf } from "./api.js";
import { createPasskey } from "./passkey.js";
import { state } from "./state.js";

/** On an iPhone, only once the app is on the Home Screen. */
export const canHavePush = "PushManager" in window;

/** @param {boolean} on */
export async function setPasskey(on) {
  const body = (/** @type {string} */ proof) => createPasskey(proof, state.device?.name ?? "");
  return resultOf(await request(on ? "POST" : "DELETE", "/v1/phone/passkey", on ? { body } : {}));
}

/**
 * @param {boolean} on
 * @param {string} applicationServerKey
 */
export async function setPush(on, applicationServerKey) {
  const { pushManager } = await navigator.serviceWorker.ready;
  if (!on) {
    await (await pushManager.getSubscription())?.unsubscribe();
    return resultOf(await request("DELETE", "/v1/phone/push"));
  }
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey })).toJSON();
  return resultOf(await request("POST", "/v1/phone/push", { body: { endpoint, ...keys } }));
}
