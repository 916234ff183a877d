import { useState } from "preact/hooks";
import { call } from "../core/api.js";
import { state } from "../core/state.js";
import { category, day, money, t } from "../words/words.js";
import { Action, Field, Form, Sheet } from "./controls.js";
import { html } from "./html.js";
import { Icon } from "./icons.js";

const KINDS = ["expense", "refund", "reimbursement", "income", "transfer"];

/** @param {string} kind */
export const categoriesOf = (kind) =>
  kind === "transfer" ? [] : state.suggestions[kind === "income" ? "income" : "spending"];

/** @param {{ name: string }} props */
export const Badge = ({ name }) => html`
  <span class="badge" data-of=${name}><${Icon} name=${name} /></span>
`;

/** @param {{ entry: Entry, dated?: boolean }} props */
export function EntryLine({ entry, dated = true }) {
  const spending = entry.kind !== "income" && entry.kind !== "transfer";
  const incoming = entry.kind !== "expense" && entry.kind !== "transfer";
  const details = [
    entry.kind !== "expense" && t(`kind.${entry.kind}`),
    (entry.category || entry.kind === "expense") && category(entry.category),
    dated && day(entry.date),
    entry.scope === "family" && t("scope.family"),
    entry.trip,
    [entry.account, entry.to_account && `→ ${entry.to_account}`].join(" ").trim(),
    entry.kind === "refund" && !entry.offsets && t("unlinked"),
    entry.note,
  ];
  return html`
    <span class="entry">
      <${Badge} name=${spending ? (entry.category ?? "question") : entry.kind} />
      <span class="grow">
        <bdi>${entry.name}</bdi>
        <small>${details.filter(Boolean).join(" · ")}</small>
      </span>
      <span class=${incoming ? "amount incoming" : "amount"}>
        ${incoming ? "+" : ""}${money(entry.amount, entry.currency)}
        ${
          entry.original &&
          html`
            <small>${money(entry.original.amount, entry.original.currency)}</small>
          `
        }
      </span>
    </span>
  `;
}

/** @param {{ entry: Entry, pick: (id: string) => Promise<unknown>, close: () => void }} props */
export const CategoryPicker = ({ entry, pick, close }) => html`
  <${Sheet} title=${t("category")} close=${close}>
    <div class="grid">
      ${categoriesOf(entry.kind).map(
        (id) => html`
          <${Action} aria-pressed=${id === entry.category} work=${() => pick(id)} then=${close}>
            <${Badge} name=${id} />
            ${category(id)}
          <//>
        `,
      )}
    </div>
  <//>
`;

/** @param {{ entry: Entry, close: () => void }} props */
export function Editor({ entry, close }) {
  const [kind, setKind] = useState(entry.kind);
  const { name, date, scope } = entry;
  const paid = entry.original ?? entry;
  /** @type {Record<string, string>} */
  const before = {
    name,
    amount: paid.amount,
    date,
    kind: entry.kind,
    scope,
    category: entry.category ?? "none",
    note: entry.note ?? "",
  };

  /** Only what was touched is sent, so that an edit made elsewhere meanwhile stands. */
  function save(/** @type {Record<string, string>} */ fields) {
    const changed = Object.entries(fields).filter(([field, value]) => value !== before[field]);
    return call("finance.correct_entry", {
      id: entry.id,
      ...Object.fromEntries(changed.map(([field, value]) => [field, value || "none"])),
    });
  }

  function leave(/** @type {Outcome} */ outcome) {
    close();
    if (!["recorded", "answered"].includes(outcome.status)) location.hash = "inbox";
  }

  const options = (
    /** @type {string[]} */ ids,
    /** @type {(id: string) => string} */ label,
    /** @type {string} */ chosen,
  ) =>
    ids.map(
      (id) => html`
        <option value=${id} defaultSelected=${id === chosen}>${label(id)}</option>
      `,
    );
  return html`
    <${Sheet} title=${t("edit")} close=${close}>
      <${Form} work=${save} then=${leave} submit=${t("save")}>
        <${Field} label=${t("name")}><input name="name" required maxlength="200" defaultValue=${name} /><//>
        <div class="pair">
          <${Field} label=${`${t("amount")} (${paid.currency})`}>
            <input name="amount" required inputmode="decimal" defaultValue=${paid.amount} />
          <//>
          <${Field} label=${t("date")}><input name="date" type="date" required defaultValue=${date} /><//>
          <${Field} label=${t("kind")}>
            <select name="kind" onChange=${(/** @type {FieldEvent} */ event) => setKind(event.currentTarget.value)}>
              ${options(KINDS, (id) => t(`kind.${id}`), entry.kind)}
            </select>
          <//>
          <${Field} label=${t("category")}>
            <select name="category" disabled=${kind === "transfer"}>
              ${options(["none", ...categoriesOf(kind)], (id) => category(id === "none" ? undefined : id), before.category)}
            </select>
          <//>
          <${Field} label=${t("scope")}>
            <select name="scope">
              ${options(["personal", "family"], (id) => t(`scope.${id}`), scope)}
            </select>
          <//>
          <${Field} label=${t("note")}><input name="note" maxlength="1000" defaultValue=${before.note} /><//>
        </div>
      <//>
      <${Action} class="danger wide" work=${() => call("finance.remove_entry", { id: entry.id })} then=${leave}>
        ${t("remove_entry")}
      <//>
    <//>
  `;
}
