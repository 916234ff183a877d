/** Keeps the state in step with the server, and a copy of it here for when the server cannot be reached. */

import { t } from "../words/words.js";
import { call, Fault, get, NoAnswer, pair, request, resultOf } from "./api.js";
import { state, update } from "./state.js";
import { load, loadAll, remove, save } from "./storage.js";

const POLL = 5_000;
const KEPT_ITEMS = 60;

/** After this many faults of the server, a message steps aside for those behind it, and waits for the owner. */
const MOST_FAULTS = 3;

/** @param {Queued} queued */
export const isStuck = ({ faults = 0 }) => faults >= MOST_FAULTS;

export async function start() {
  const [device, copy, outbox] = await Promise.all([load("device"), load("copy"), loadAll("outbox ")]).catch(() => []);
  update({ ...copy, device, outbox: outbox ?? [], guided: localStorage.getItem("guided") === "true" });
  const wake = () => document.hidden || !state.device || flush().then(refresh);
  addEventListener("online", wake);
  document.addEventListener("visibilitychange", wake);
  setInterval(wake, POLL);
  wake();
}

/**
 * @param {string} code
 * @param {string} name
 */
export async function join(code, name) {
  const device = await pair(code, name);
  await save("device", device);
  navigator.storage?.persist?.();
  await refresh();
  update({ device });
}

/**
 * What is unchanged keeps its identity, so that it is not drawn again.
 * @template T
 * @param {T | undefined} known
 * @param {T} fresh
 */
const stable = (known, fresh) => (known && JSON.stringify(known) === JSON.stringify(fresh) ? known : fresh);

/** @param {{ at?: string, sent_at?: string }} item */
const sentAt = (item) => Date.parse(item.sent_at ?? "");

/** @param {Item[]} items */
const newestFirst = (items) => items.sort((one, other) => Date.parse(other.at) - Date.parse(one.at));

/**
 * The newest page replaces what was known of its stretch. If it does not reach back to the rest, the rest is dropped.
 * @param {Page} page
 */
function merge(page) {
  const known = new Map(state.items.map((item) => [item.id, item]));
  const joins = page.items.some((item) => known.has(item.id));
  const ids = new Set(page.items.map((item) => item.id));
  const told = new Set(page.items.map(sentAt));
  const end = page.next ? Date.parse(page.next) : -Infinity;
  const kept = state.items.filter((item) =>
    item.local ? !told.has(sentAt(item)) : joins && !ids.has(item.id) && Date.parse(item.at) <= end,
  );
  const items = newestFirst([...page.items.map((item) => stable(known.get(item.id), item)), ...kept]);
  const same = items.length === state.items.length && items.every((item, index) => item === state.items[index]);
  update({ items: same ? state.items : items, older: kept.some((item) => !item.local) ? state.older : page.next });
  return !same;
}

let refreshes = 0;
let newestApplied = 0;

export async function refresh() {
  const own = ++refreshes;
  try {
    const [page, standing] = await Promise.all([get("/v1/timeline"), get("/v1/status")]);
    if (own < newestApplied) return;
    newestApplied = own;
    const before = state.standing;
    const changed = merge(page);
    update({ standing: stable(before, { ...standing, previews: 0 }), revision: state.revision + Number(changed) });
    if (changed || !state.suggestions.spending.length)
      update({ suggestions: resultOf(await call("finance.suggestions")) });
    if (changed || before !== state.standing) await keepCopy();
    await tellZone();
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    if (error.message) update({ toast: { text: error.message } });
  }
}

let toldZone = "";

/** Quiet hours follow the phone. */
async function tellZone() {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone !== toldZone) await request("POST", "/v1/phone/zone", { body: { zone } });
  toldZone = zone;
}

function keepCopy() {
  const items = state.items.filter((item) => !item.local);
  navigator.setAppBadge?.(state.standing?.inbox.approvals.length).catch(() => {});
  const { standing, suggestions } = state;
  return save("copy", {
    items: items.slice(0, KEPT_ITEMS),
    older: items.length > KEPT_ITEMS ? items[KEPT_ITEMS - 1].at : state.older,
    standing,
    suggestions,
  });
}

export async function loadOlder() {
  const from = state.older;
  /** @type {Page} */
  const page = await get(`/v1/timeline?limit=200&before=${from}`);
  if (state.older === from) update({ items: newestFirst([...state.items, ...page.items]), older: page.next });
}

/** The moment with this phone's offset, which decides what "today" is. */
export function now() {
  const time = new Date();
  const east = -time.getTimezoneOffset();
  const offset = new Date(Math.abs(east) * 60_000).toISOString().slice(11, 16);
  return new Date(time.getTime() + east * 60_000).toISOString().replace("Z", (east < 0 ? "-" : "+") + offset);
}

/**
 * It is stored with its key and time before it is sent, so that however often it is sent, it is written once.
 * @param {Pick<Queued, "text" | "reply_to" | "picture">} message
 */
export async function send(message) {
  const queued = { ...message, key: crypto.randomUUID(), sent_at: now() };
  const name = `outbox ${Date.now()} ${queued.key}`;
  await save(name, { ...queued, name });
  update({ outbox: [...state.outbox, { ...queued, name }] });
  flush().then(refresh);
}

/** @type {Promise<unknown> | undefined} */
let flushing;

/** In order, since a message may answer the one before it. */
function flush() {
  flushing ??= (async () => {
    for (let next; (next = state.outbox.find((queued) => !isStuck(queued)));) {
      const { key, faults = 0 } = next;
      await deliver(next).catch((error) => {
        if (error instanceof Fault) amend(key, { faults: faults + 1 });
        throw error;
      });
    }
  })()
    .catch((error) => error instanceof NoAnswer || Promise.reject(error))
    .finally(() => (flushing = undefined));
  return flushing;
}

/**
 * @param {string} key
 * @param {Partial<Queued>} changes
 */
export function amend(key, changes) {
  update({ outbox: state.outbox.map((each) => (each.key === key ? { ...each, ...changes } : each)) });
}

/** @param {Queued} queued */
export async function discard({ name }) {
  await remove(name);
  update({ outbox: state.outbox.filter((each) => each.name !== name) });
}

/**
 * A refresh reaches only the newest items, and none that is private.
 * @param {Item} undone
 */
export function markUndone({ id }) {
  update({ items: state.items.map((item) => (item.id === id ? { ...item, undone: true } : item)) });
}

/** @param {Queued} queued */
async function deliver({ key, name, text, sent_at, reply_to, picture }) {
  const onProgress = (/** @type {string} */ progress) => amend(key, { progress });
  const outcome = await (picture
    ? request("POST", `/v1/pictures?stream=true&sent_at=${encodeURIComponent(sent_at)}`, {
        key,
        onProgress,
        body: new Blob([picture], { type: "image/jpeg" }),
      })
    : request("POST", "/v1/messages", { key, onProgress, body: { text, sent_at, reply_to, stream: true } }));

  await remove(name);
  // It shows at once, and the server's own item then takes its place. A private one has none, and goes with this page.
  const item = { id: key, at: new Date().toISOString(), sent_at, text, outcome, undone: false, local: true };
  const told = state.items.some((other) => sentAt(other) === sentAt(item));
  update({
    outbox: state.outbox.filter((each) => each.key !== key),
    items: told ? state.items : [item, ...state.items],
  });
}

/**
 * Does what a tap asks, and says so if that did not work.
 * @template T
 * @param {() => Promise<T>} work
 * @returns {Promise<T | undefined>} nothing, if it failed or was refused
 */
export async function attempt(work) {
  try {
    const result = await work();
    const outcome = /** @type {Outcome | undefined} */ (result);
    await refresh();
    if (outcome?.status !== "refused" || ["denied", "cancelled"].includes(outcome.error?.code ?? "")) return result;
    update({ toast: { text: outcome.text } });
  } catch (error) {
    const said = error instanceof DOMException ? t("error.declined") : /** @type {Error} */ (error).message;
    update({ toast: { text: said || t("error.no_answer") } });
  }
}
