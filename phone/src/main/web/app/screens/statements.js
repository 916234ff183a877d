/** Importing a statement, and sorting what it left uncategorised. */

import { useEffect, useState } from "preact/hooks";
import { OutcomeCard } from "../cards/outcome.js";
import { call, request, resultOf } from "../core/api.js";
import { state } from "../core/state.js";
import { attempt } from "../core/sync.js";
import { Action, Field, Form, Sheet, useFetched } from "../ui/controls.js";
import { CategoryPicker } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { day, money, t } from "../words/words.js";

const MOST_ROWS = 200;

/** @param {{ rows: StatementRow[] }} props */
const Rows = ({ rows }) => html`
  <div class="list">
    ${rows.slice(0, MOST_ROWS).map(
      (row) => html`
        <div class="row">
          <span class="grow">
            <bdi>${row.name}</bdi>
            <small>${[row.date && day(row.date), t(`fate.${row.fate}`)].filter(Boolean).join(" · ")}</small>
          </span>
          <span class=${["in", "refund"].includes(row.class) ? "amount incoming" : "amount"}>
            ${money(row.amount, row.currency || undefined)}
          </span>
        </div>
      `,
    )}
  </div>
  ${
    rows.length > MOST_ROWS &&
    html`
      <p class="note tally">${t("more_entries", rows.length - MOST_ROWS)}</p>
    `
  }
`;

/**
 * The server keeps nothing between its questions, so the file goes again with each answer.
 * @param {{ file: File | string, close: () => void }} props a string is the id of a file that came by mail
 */
export function ImportSheet({ file, close }) {
  const [given, setGiven] = useState(/** @type {Record<string, string>} */ ({ preview: "true" }));
  const [outcome, setOutcome] = useState(/** @type {Outcome | undefined} */ (undefined));

  /** @param {Record<string, string>} more */
  async function submit(more) {
    const { password = "", ...answers } = { ...given, ...more };
    const query = new URLSearchParams(typeof file === "string" ? { ...answers, file } : answers);
    const body = typeof file === "string" ? new Blob() : file;
    const reply = await request("POST", `/v1/imports?${query}`, {
      body,
      headers: { "Statement-Password": encodeURIComponent(password) },
    });
    setGiven({ ...given, ...more });
    return { reply };
  }

  const show = (/** @type {{ reply: Outcome } | undefined} */ answered) =>
    answered ? setOutcome(answered.reply) : close();
  useEffect(() => void attempt(() => submit({})).then(show), []);

  const question = outcome?.question;
  const item = outcome?.operation && state.items.find((each) => each.outcome.operation === outcome.operation);
  const worthIt = outcome?.rows?.some(({ fate }) => !["already_imported", "skipped"].includes(fate));
  return html`
    <${Sheet} title=${t("import")} close=${close}>
      ${
        item
          ? html`
              <${OutcomeCard} item=${item} />
            `
          : html`
              <p class="told" role="status">${outcome?.text ?? t("import.reading")}</p>
            `
      }
      ${question?.options.map(
        ({ value, label }) => html`
          <${Action} class="wide" work=${() => submit({ [question.field]: value })} then=${show}>${label}<//>
        `,
      )}
      ${
        question?.options.length === 0 &&
        html`
          <${Form} work=${submit} then=${show} submit=${t("answer")}>
            <${Field} label=${t(question.field === "password" ? "password" : "answer")}>
              <input
                name=${question.field}
                type=${question.field === "password" ? "password" : "text"}
                required
                autocomplete="off"
              />
            <//>
          <//>
        `
      }
      ${
        worthIt &&
        outcome?.rows?.some(({ currency }) => !currency) &&
        html`
          <${Field} label=${t("currency")}>
            <select
              value=${given.currency ?? state.standing?.region.currency}
              onChange=${(/** @type {FieldEvent} */ event) => attempt(() => submit({ currency: event.currentTarget.value })).then(show)}
            >
              ${Intl.supportedValuesOf("currency").map(
                (code) => html`
                  <option>${code}</option>
                `,
              )}
            </select>
          <//>
        `
      }
      ${
        worthIt &&
        html`
          <${Action} class="primary wide" work=${() => submit({ preview: "false" })} then=${show}>
            ${t("import.go_on")}
          <//>
        `
      }
      ${
        outcome?.rows &&
        html`
          <${Rows} rows=${outcome.rows} />
        `
      }
    <//>
  `;
}

export function ImportButton() {
  const [file, setFile] = useState(/** @type {File | undefined} */ (undefined));

  /** @param {FieldEvent} event */
  function chosen({ currentTarget: input }) {
    setFile(input.files?.[0]);
    input.value = "";
  }

  return html`
    <label class="button">
      ${t("import.short")}
      <input class="unseen" type="file" aria-label=${t("import")} onChange=${chosen} />
    </label>
    ${
      file &&
      html`
        <${ImportSheet} file=${file} close=${() => setFile(undefined)} />
      `
    }
  `;
}

export function Unsorted() {
  const [open, setOpen] = useState(false);
  const [name, setName] = useState("");
  const [report] = useFetched(
    async () => resultOf(await call("finance.query_expenses", { category: "uncategorised", group_by: "name" })),
    [state.revision],
  );
  /** @type {(Group & { count: number })[]} */
  const merchants = report?.groups ?? [];
  if (!merchants.length) return null;
  return html`
    <button class="wide" onClick=${() => setOpen(true)}>${t("sort", report.count)}</button>
    ${
      open &&
      html`
        <${Sheet} title=${t("sort.title")} close=${() => setOpen(false)}>
          <div class="list">
            ${merchants.slice(0, MOST_ROWS).map(
              ({ key, count, total }) => html`
                <button key=${key} class="row" onClick=${() => setName(key)}>
                  <span class="grow">
                    <bdi>${key}</bdi>
                    <small>${t("entries", count)}</small>
                  </span>
                  <span class="amount">${money(total)}</span>
                </button>
              `,
            )}
          </div>
        <//>
      `
    }
    ${
      name &&
      html`
        <${CategoryPicker}
          entry=${{ kind: "expense" }}
          pick=${(/** @type {string} */ category) => call("finance.sort_entries", { name, category })}
          close=${() => setName("")}
        />
      `
    }
  `;
}
