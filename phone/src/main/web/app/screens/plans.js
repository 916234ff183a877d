import { useState } from "preact/hooks";
import { Standings } from "../cards/plans.js";
import { ReviewCard } from "../cards/review.js";
import { call, resultOf } from "../core/api.js";
import { state } from "../core/state.js";
import { Action, Field, Form, Page, Sheet, useFetched } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { category, day, dayOf, t, time } from "../words/words.js";

/** @typedef {Record<string, string>} Fields */

/** @param {{ name: string, value?: string }} props */
const Amount = ({ name, value }) => html`
  <input name=${name} required inputmode="decimal" pattern="[0-9]+([.][0-9]+)?" defaultValue=${value} />
`;

/** @param {{ budget: Partial<Budget>, close: () => void }} props */
const BudgetEditor = ({ budget, close }) => html`
  <${Sheet} title=${t("budget")} close=${close}>
    <${Form}
      work=${(/** @type {Fields} */ fields) => call("finance.set_budget", { category: budget.category, ...fields, rollover: "rollover" in fields })}
      then=${close}
      submit=${t("save")}
    >
      <${Field} label=${t("category")}>
        <select name="category" disabled=${!!budget.limit}>
          <option value="">${t("budget.overall")}</option>
          ${state.suggestions.spending.map(
            (id) => html`
              <option value=${id} defaultSelected=${id === budget.category}>${category(id)}</option>
            `,
          )}
        </select>
      <//>
      <${Field} label=${t("budget.amount")}><${Amount} name="amount" value=${budget.monthly} /><//>
      <label class="choice">
        <input type="checkbox" name="rollover" defaultChecked=${budget.rollover} />
        <span>${t("budget.rollover")}</span>
      </label>
    <//>
    ${
      budget.limit &&
      html`
        <${Action}
          class="danger wide"
          work=${() => call("finance.set_budget", { category: budget.category, amount: "0" })}
          then=${close}
        >
          ${t("plan.remove")}
        <//>
      `
    }
  <//>
`;

/** @param {{ goal: Partial<Goal>, close: () => void }} props */
const GoalEditor = ({ goal, close }) => html`
  <${Sheet} title=${t("goal")} close=${close}>
    <${Form}
      work=${(/** @type {Fields} */ fields) => call("finance.set_goal", fields)}
      then=${close}
      submit=${t("save")}
    >
      <${Field} label=${t("name")}>
        <input name="name" required maxlength="60" readonly=${!!goal.name} defaultValue=${goal.name} />
      <//>
      <${Field} label=${t("goal.target")}><${Amount} name="target" value=${goal.target} /><//>
      <${Field} label=${t("goal.by")}><input name="by" type="date" min=${dayOf()} defaultValue=${goal.by} /><//>
      <p class="note">${t("goal.hint", goal.name ?? "…")}</p>
    <//>
    ${
      goal.name &&
      html`
        <${Action}
          class="danger wide"
          work=${() => call("finance.set_goal", { name: goal.name, target: "0" })}
          then=${close}
        >
          ${t("plan.remove")}
        <//>
      `
    }
  <//>
`;

function Schedules() {
  const [found] = useFetched(async () => resultOf(await call("schedules.list")), [state.revision]);
  /** @type {{ id: string, text: string, next: string }[]} */
  const schedules = found?.schedules ?? [];
  return html`
    <h2 class="section">${t("schedules")}</h2>
    <div class="list">
      ${schedules.map(
        ({ id, text, next }) => html`
          <div key=${id} class="row">
            <span class="grow">
              <bdi class="sentence">${text}</bdi>
              <small>${t("schedule.next", `${day(dayOf(next))} ${time(next)}`)}</small>
            </span>
            <${Action}
              class="round plain"
              aria-label=${t("schedule.end", text)}
              work=${() => call("schedules.remove", { id })}
            >
              <${Icon} name="close" />
            <//>
          </div>
        `,
      )}
    </div>
    <p class="note tally">${t("schedules.hint")}</p>
  `;
}

export function Plans() {
  const [plans] = useFetched(async () => resultOf(await call("finance.query_plans")), [state.revision]);
  const [budget, editBudget] = useState(/** @type {Partial<Budget> | undefined} */ (undefined));
  const [goal, editGoal] = useState(/** @type {Partial<Goal> | undefined} */ (undefined));
  return html`
    <${Page} title=${t("plans")} back="#ledger">
      <div class="card">
        <${Standings} ...${plans} editBudget=${editBudget} editGoal=${editGoal} />
        <div class="actions">
          <button onClick=${() => editBudget({})}>${t("budget.add")}</button>
          <button onClick=${() => editGoal({})}>${t("goal.add")}</button>
        </div>
      </div>
      <${Schedules} />
      ${
        budget &&
        html`
          <${BudgetEditor} budget=${budget} close=${() => editBudget(undefined)} />
        `
      }
      ${
        goal &&
        html`
          <${GoalEditor} goal=${goal} close=${() => editGoal(undefined)} />
        `
      }
    <//>
  `;
}

/** @param {{ month: string }} props */
export function PlanLinks({ month }) {
  const [review, show] = useState(/** @type {Review | undefined} */ (undefined));
  return html`
    <div class="list">
      <${Action}
        class="row"
        work=${async () => resultOf(await call("finance.review", { period: "month", date: `${month}-01` }))}
        then=${show}
      >
        <span class="grow">${t("review.month")}</span>
        <${Icon} name="forward" />
      <//>
      <a class="row" href="#ledger/plans">
        <span class="grow">${t("plans")}</span>
        <${Icon} name="forward" />
      </a>
    </div>
    ${
      review &&
      html`
        <${Sheet} title=${t("review.month")} close=${() => show(undefined)}><${ReviewCard} review=${review} /><//>
      `
    }
  `;
}
