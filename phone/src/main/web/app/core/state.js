/** All that the screens show, in one place. Each change replaces a member, so a screen can tell what changed. */

import { useEffect, useReducer } from "preact/hooks";

export const state = {
  /** @type {Device | undefined} */
  device: undefined,
  guided: false,
  online: true,
  /** @type {Item[]} Newest first. */
  items: [],
  /** @type {string | undefined} Where the next older page of items begins. */
  older: undefined,
  /** @type {Queued[]} */
  outbox: [],
  /** @type {Standing | undefined} */
  standing: undefined,
  /** @type {Suggestions} */
  suggestions: { spending: [], income: [], frequent: [] },
  /** Counts the changes seen in the ledger, so that a view of it knows when to ask again. */
  revision: 0,
  /** @type {{ text: string } | undefined} */
  toast: undefined,
};

/** @type {Set<() => void>} */
const listeners = new Set();

/** @param {Partial<typeof state>} changes */
export function update(changes) {
  if (Object.entries(changes).some(([name, value]) => Reflect.get(state, name) !== value)) {
    Object.assign(state, changes);
    listeners.forEach((listener) => listener());
  }
}

/** For the root alone: the rest of the tree is rendered with it. */
export function useUpdates() {
  const [, rerender] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useEffect(() => {
    const listener = () => rerender(0);
    listeners.add(listener);
    listener();
    return () => listeners.delete(listener);
  }, []);
}
