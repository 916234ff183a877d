import { useState } from "preact/hooks";
import { call } from "../core/api.js";
import { markUndone, send } from "../core/sync.js";
import { Action } from "../ui/controls.js";
import { categoriesOf, CategoryPicker, Editor, EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { category, day, money, t, time } from "../words/words.js";
import { Card } from "./card.js";
import { isOpen, Options } from "./question.js";

const MOST_LINES = 5;

/**
 * What an update replaced, of the fields that an entry's line shows.
 * @param {Entry} before
 * @param {Entry} after
 */
const replaced = (before, after) =>
  /** @type {((entry: Entry) => string)[]} */ ([
    (entry) => entry.name,
    (entry) => money(entry.amount, entry.currency),
    (entry) => t(`kind.${entry.kind}`),
    (entry) => category(entry.category),
    (entry) => day(entry.date),
    (entry) => t(`scope.${entry.scope}`),
  ])
    .filter((field) => field(before) !== field(after))
    .map((field) => field(before))
    .join(" · ");

/** @param {{ receipt: Receipt, edit?: (entry: Entry) => void }} props */
function Line({ receipt: { entry, before, change }, edit }) {
  const was = before && replaced(before, entry);
  const line = html`
    <${EntryLine} entry=${entry} />
  `;
  return html`
    <div class=${change === "removed" ? "gone" : ""}>
      ${
        edit && change !== "removed"
          ? html`
              <button class="row bare" onClick=${() => edit(entry)}>${line}</button>
            `
          : line
      }
      ${
        was &&
        html`
          <p class="note was">${t("receipt.was", was)}</p>
        `
      }
    </div>
  `;
}

/**
 * Only this card has the seal and the torn edge, and it is drawn only from records that were read back.
 * @param {{ item: Item }} props
 */
export function ReceiptCard({ item }) {
  const { outcome, undone } = item;
  const [picking, setPicking] = useState(false);
  const [edited, edit] = useState(/** @type {Entry | undefined} */ (undefined));
  // What was recorded beside it has a card of its own.
  const receipts = (outcome.receipts ?? []).filter(({ operation }) => operation === outcome.operation);
  const [first] = receipts;
  const ofEntries = receipts.every((receipt) => receipt.entry?.amount);
  const only = ofEntries && receipts.length === 1 && first.change !== "removed" && !undone ? first.entry : undefined;
  const asked = outcome.question && isOpen(outcome) && !undone ? outcome.question : undefined;
  const notes = outcome.text
    .split("\n")
    .slice(ofEntries ? receipts.length : 0)
    .filter((line) => !line.includes("`"));
  const pick = (/** @type {string} */ id) =>
    asked
      ? send({ text: id, reply_to: asked.id }).then(() => true)
      : call("finance.correct_entry", { id: only?.id, category: id });
  const heading = undone
    ? t("receipt.undone")
    : `${t(`receipt.${first.change}`)} · ${t(ofEntries ? "receipt.verified" : "receipt.checked", time(first.verified_at))}`;
  return html`
    <${Card} tone=${undone ? "receipt undone" : "receipt"} icon=${undone ? "back" : "check"} heading=${heading}>
      ${
        ofEntries &&
        receipts.slice(0, MOST_LINES).map(
          (receipt) => html`
            <${Line} receipt=${receipt} edit=${undone ? undefined : edit} />
          `,
        )
      }
      ${
        ofEntries &&
        receipts.length > MOST_LINES &&
        html`
          <p class="note">${t("more_entries", receipts.length - MOST_LINES)}</p>
        `
      }
      ${notes.map(
        (line) => html`
          <p class=${ofEntries ? "note" : ""}>${line}</p>
        `,
      )}
      ${
        asked &&
        !only &&
        html`
          <p>${asked.text}</p>
          <${Options} question=${asked} />
        `
      }
      ${
        !undone &&
        html`
          <div class="actions quiet">
            ${
              only &&
              categoriesOf(only.kind).length > 0 &&
              html`
                <button class=${asked ? "primary" : ""} onClick=${() => setPicking(true)}>
                  ${t(asked ? "pick_category" : "category")}
                </button>
              `
            }
            ${
              only &&
              html`
                <button onClick=${() => edit(only)}>${t("edit")}</button>
              `
            }
            ${
              first.url?.startsWith("http") &&
              html`
                <a class="button" href=${first.url} target="_blank" rel="noreferrer">${t("open_row")}</a>
              `
            }
            <${Action}
              work=${() => call("operations.undo", { operation: outcome.operation })}
              then=${(/** @type {Outcome} */ { status }) => status === "recorded" && markUndone(item)}
            >
              ${t("undo")}
            <//>
          </div>
        `
      }
      ${
        only &&
        picking &&
        html`
          <${CategoryPicker} entry=${only} pick=${pick} close=${() => setPicking(false)} />
        `
      }
      ${
        edited &&
        html`
          <${Editor} entry=${edited} close=${() => edit(undefined)} />
        `
      }
    <//>
  `;
}
