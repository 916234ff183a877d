import { ApprovalCard } from "../cards/approval.js";
import { Card } from "../cards/card.js";
import { UnsettledCard } from "../cards/outcome.js";
import { isOpen, QuestionCard } from "../cards/question.js";
import { state } from "../core/state.js";
import { Empty, Page } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../words/words.js";

export const waitingCount = () =>
  Object.values(state.standing?.inbox ?? {}).reduce((count, list) => count + list.length, 0);

export function Inbox() {
  const { approvals = [], drafts = [], under_way = [], notices = [] } = state.standing?.inbox ?? {};
  return html`
    <${Page} title=${t("tab.inbox")}>
      ${
        waitingCount() === 0 &&
        html`
          <${Empty} icon="check" title=${t("inbox.empty")}><p>${t("inbox.empty.hint")}</p><//>
        `
      }
      ${approvals.map(
        (approval) => html`
          <${ApprovalCard} key=${approval.operation} approval=${approval} />
        `,
      )}
      ${under_way.map(
        (outcome) => html`
          <${UnsettledCard} key=${outcome.operation} outcome=${outcome} />
        `,
      )}
      ${drafts.map(
        ({ question, text }) => html`
          <${QuestionCard}
            key=${question.id + question.field}
            question=${question}
            about=${text}
            open=${isOpen({ question })}
          />
        `,
      )}
      ${notices.map(
        (notice) => html`
          <${Card} tone="unsettled" icon="alert" heading=${t("notice")}><p>${notice}</p><//>
        `,
      )}
    <//>
  `;
}
