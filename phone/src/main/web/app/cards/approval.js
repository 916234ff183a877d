import { useState } from "preact/hooks";
import { call, request, resultOf } from "../core/api.js";
import { signApproval } from "../core/signing.js";
import { Action, useFetched } from "../ui/controls.js";
import { EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { t } from "../words/words.js";
import { Card } from "./card.js";
import { Options } from "./question.js";

/** @param {{ added: Entry[] }} props */
function Twins({ added }) {
  const alike = async (/** @type {Entry} */ { name, date, kind, amount }) =>
    resultOf(
      await call("finance.query_expenses", {
        name,
        kind,
        from: date,
        to: date,
        min_amount: amount,
        max_amount: amount,
        limit: 3,
      }),
    ).entries;
  const [twins] = useFetched(() => Promise.all(added.slice(0, 5).map(alike)).then((found) => found.flat()));
  const side = (/** @type {string} */ label, /** @type {Entry[]} */ entries) => html`
    <div class="side">
      <p class="note">${t(label)}</p>
      ${entries.map(
        (entry) => html`
          <${EntryLine} entry=${entry} />
        `,
      )}
    </div>
  `;
  return html`
    ${twins?.length ? side("twin.there", twins) : null}${side("twin.new", added)}
  `;
}

/** A change to a page is a line and then a diff. */
function Summary(/** @type {{ text: string }} */ { text }) {
  const [head, ...diff] = text.includes("\n@@ ") ? text.split("\n") : [text];
  const tone = (/** @type {string} */ line) => (line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span");
  return html`
    <p class="summary lines">${head}</p>
    ${
      diff.length > 0 &&
      html`
        <div class="diff">
          ${diff.map(
            (line) => html`
              <${tone(line)}>${line}<//>
            `,
          )}
        </div>
      `
    }
  `;
}

/**
 * Shows all that is signed. With `question`, it came of the owner's own message, and their word is enough.
 * @param {{ approval: Approval, question?: Question }} props
 */
export function ApprovalCard({ approval, question }) {
  const action = JSON.parse(approval.action);
  /** @type {string[]} */
  const offered = approval.tool === "hosts.sign_in" ? action.scopes : [];
  const [withheld, setWithheld] = useState(/** @type {string[]} */ ([]));
  const scopes = offered.length ? offered.filter((scope) => !withheld.includes(scope)) : undefined;
  const path = `/v1/approvals/${approval.operation}`;
  const approve = async () =>
    request("POST", `${path}/approve`, { body: { signature: await signApproval(approval), scopes }, slow: true });
  const duplicate = approval.rule === "duplicate";
  const last = approval.rule === "destructive" && approval.confirmations_left === 1;
  const tone = approval.rule === "destructive" ? "danger" : "primary";
  const heading = duplicate
    ? t("twin")
    : approval.rule === "proposed"
      ? t("proposed")
      : t("approval", approval.asked_by);
  return html`
    <${Card} tone="asking" icon=${approval.expires_at ? "shield" : "question"} heading=${heading}>
      ${
        duplicate
          ? html`
              <${Twins}
                added=${action.changes.flatMap((/** @type {{ after?: Entry }} */ change) => change.after ?? [])}
              />
            `
          : html`
              <${Summary} text=${approval.summary} />
            `
      }
      ${
        (approval.rule !== "proposed" || !approval.reason.endsWith(approval.summary + " ")) &&
        html`
          <p class="note">${approval.reason}</p>
        `
      }
      ${offered.map(
        (scope) => html`
          <label class="choice">
            <input
              type="checkbox"
              checked=${!withheld.includes(scope)}
              onChange=${() => setWithheld(withheld.includes(scope) ? withheld.filter((other) => other !== scope) : [...withheld, scope])}
            />
            ${t(`right.${scope}`)}
          </label>
        `,
      )}
      <details>
        <summary>${t("exact_action")}</summary>
        <pre>
${approval.tool} · ${approval.operation.slice(0, 8)} · ${approval.asked_by}${"\n"}${JSON.stringify(action, null, 1)}</pre>
      </details>
      ${
        question
          ? html`
              <${Options} question=${question} />
            `
          : html`
              <div class="actions">
                <${Action} key=${approval.confirmations_left} class=${tone} work=${approve}>
                  ${t(duplicate ? "twin.keep" : last ? "approve.again" : "approve")}
                <//>
                <${Action} work=${() => request("POST", `${path}/deny`)}>${t(duplicate ? "twin.drop" : "deny")}<//>
              </div>
            `
      }
    <//>
  `;
}
