/** Picks the card for an outcome. Only its status and structure decide, and never its words. */

import { call } from "../core/api.js";
import { state } from "../core/state.js";
import { Action } from "../ui/controls.js";
import { EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { t } from "../words/words.js";
import { ApprovalCard } from "./approval.js";
import { Card } from "./card.js";
import { lifeCard } from "./life.js";
import { isOpen, QuestionCard } from "./question.js";
import { ReceiptCard } from "./receipt.js";
import { Standings } from "./plans.js";
import { ReportCard } from "./report.js";
import { ReviewCard } from "./review.js";

/** A sentence that names a command is for the terminal. */
const forThePhone = (/** @type {string} */ text) =>
  text.replace(/[^.。]*`steward (approve|settle)[^`]*`[^.。]*[.。]/g, "");

/** @param {{ outcome: Outcome }} props */
export function UnsettledCard({ outcome: { status, text, receipts, operation } }) {
  const underWay = state.standing?.inbox.under_way.some((write) => write.operation === operation);
  return html`
    <${Card} tone="unsettled" icon=${status === "pending" ? "clock" : "alert"} heading=${t(`status.${status}`)}>
      <p>${forThePhone(text)}</p>
      ${receipts?.map(
        ({ entry }) =>
          entry?.amount &&
          html`
            <${EntryLine} entry=${entry} />
          `,
      )}
      <div class="actions">
        <a class="button" href="#ledger">${t("look_at_ledger")}</a>
        ${
          underWay &&
          html`
            <${Action} work=${() => call("operations.undo", { operation })}>${t("stop_waiting")}<//>
          `
        }
      </div>
    <//>
  `;
}

/** @param {{ outcome: Outcome }} props */
function Answer({ outcome: { text, prose, result } }) {
  const card = lifeCard(result, text);
  if (card && !prose) return card;
  if (result?.period && !prose)
    return html`
      <${ReviewCard} review=${result} />
    `;
  if (
    result?.budgets &&
    !prose &&
    result.budgets.length + (result.goals?.length ?? 0) > 0 &&
    !result.recurring?.length
  ) {
    return html`
      <div class="card"><${Standings} ...${result} /></div>
    `;
  }
  // The text ends with the prose, after a line that announces it.
  const own = prose
    ? text
        .split("\n")
        .slice(0, -1 - prose.split("\n").length)
        .join("\n")
    : text;
  return html`
    ${
      result?.total
        ? html`
            <${ReportCard} report=${result} text=${own} />
          `
        : (!prose || own.includes("\n")) &&
          html`
            <p class="plain-reply">${own}</p>
          `
    }
    ${
      prose &&
      html`
        <blockquote class="prose">
          <p class="note">${t("prose")}</p>
          <p>${prose}</p>
        </blockquote>
      `
    }
  `;
}

/** @param {{ item: Item, newest: boolean }} props */
export function OutcomeCard({ item, newest }) {
  const { outcome } = item;
  const approval = state.standing?.inbox.approvals.find(({ operation }) => operation === outcome.operation);
  if (item.delivered && !Object.keys(outcome.result ?? {}).length) {
    const reminds = ["reminder", "briefing"].includes(item.delivered);
    return html`
      <${Card}
        tone=${reminds ? "asking" : "unsettled"}
        icon=${reminds ? "clock" : "alert"}
        heading=${t(item.delivered)}
      >
        <p class="lines">${outcome.text}</p>
      <//>
    `;
  }
  switch (outcome.status) {
    case "recorded":
      return html`
        <${ReceiptCard} item=${item} />
      `;
    case "question":
      if (approval && !approval.expires_at && !state.outbox.some(({ reply_to }) => reply_to === outcome.question?.id)) {
        return html`
          <${ApprovalCard} approval=${approval} question=${outcome.question} />
        `;
      }
      return html`
        <${QuestionCard}
          question=${outcome.question}
          open=${isOpen(outcome) || (item.local && newest)}
          newest=${newest}
        />
      `;
    case "needs_approval":
      return approval
        ? html`
            <${ApprovalCard} approval=${approval} />
          `
        : html`
            <p class="plain-reply">${forThePhone(outcome.text)}</p>
          `;
    case "pending":
    case "needs_review":
      return html`
        <${UnsettledCard} outcome=${outcome} />
      `;
    case "answered":
      return html`
        <${Answer} outcome=${outcome} />
      `;
    default:
      return html`
        <p class="plain-reply">${outcome.text}</p>
      `;
  }
}
