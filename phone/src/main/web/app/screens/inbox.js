import { useState } from "preact/hooks";
import { ApprovalCard } from "../cards/approval.js";
import { Card } from "../cards/card.js";
import { UnsettledCard } from "../cards/outcome.js";
import { isOpen, QuestionCard } from "../cards/question.js";
import { call } from "../core/api.js";
import { state } from "../core/state.js";
import { Action, Empty, Page } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { t } from "../words/words.js";

import { ImportSheet } from "./statements.js";

export const waitingCount = () =>
  Object.values(state.standing?.inbox ?? {}).reduce((count, list) => count + list.length, 0);

export function Inbox() {
  const [opened, open] = useState("");
  const { approvals = [], drafts = [], under_way = [], files = [], notices = [] } = state.standing?.inbox ?? {};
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
      ${files.map(
        ({ id, name, from, preview }) => html`
          <${Card} key=${id} tone="asking" icon="inbox" heading=${t("from", from)}>
            <p class="summary">${name}</p>
            <p class="note">${preview}</p>
            <div class="actions">
              <button class="primary" onClick=${() => open(id)}>${t("import.open")}</button>
              <${Action} work=${() => call("finance.dismiss_statement", { file: id })}>${t("import.dismiss")}<//>
            </div>
          <//>
        `,
      )}
      ${
        opened &&
        html`
          <${ImportSheet} file=${opened} close=${() => open("")} />
        `
      }
      ${
        state.standing?.domains.backup === "none" &&
        html`
          <p class="note tally">${t("backup.none")}</p>
        `
      }
      ${notices.map(
        (notice) => html`
          <${Card} tone="unsettled" icon="alert" heading=${t("notice")}><p>${notice}</p><//>
        `,
      )}
    <//>
  `;
}
