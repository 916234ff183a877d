/** Named values in IndexedDB, the only store that can hold a key that cannot be exported. */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * Resolves once the transaction has committed. Each has a connection of its own, since iOS drops those of a sleeping app.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(values: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const opening = indexedDB.open("steward");
  opening.onupgradeneeded = () => opening.result.createObjectStore("values");
  const database = await done(opening);
  const transaction = database.transaction("values", mode, { durability: "strict" });
  const request = work(transaction.objectStore("values"));
  database.close();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @param {string} name */
export const load = (name) => transact("readonly", (values) => values.get(name));

/** @param {string} prefix */
export const loadAll = (prefix) =>
  transact("readonly", (values) => values.getAll(IDBKeyRange.bound(prefix, `${prefix}\uffff`)));

/**
 * @param {string} name
 * @param {unknown} value
 */
export const save = (name, value) => transact("readwrite", (values) => values.put(value, name));

/** @param {string} name */
export const remove = (name) => transact("readwrite", (values) => values.delete(name));

export const clear = () => transact("readwrite", (values) => values.clear());
