import { Meter } from "../ui/charts.js";
import { html } from "../ui/html.js";
import { category, day, money, t } from "../words/words.js";

/** @param {{ budgets?: Budget[], goals?: Goal[], editBudget?: (budget: Budget) => void, editGoal?: (goal: Goal) => void }} props */
export const Standings = ({ budgets = [], goals = [], editBudget, editGoal }) => html`
  ${
    budgets.length > 0 &&
    html`
      <h3 class="note">${t("budgets")}</h3>
    `
  }
  ${budgets.map((budget) => {
    const over = budget.left.startsWith("-");
    const carried = Number(budget.carried) > 0 && t("budget.carried", money(budget.carried));
    return html`
      <${Meter}
        icon=${budget.category ?? "ledger"}
        label=${budget.category ? category(budget.category) : t("budget.overall")}
        figure=${t(over ? "budget.over" : "budget.left", money(budget.left.replace("-", "")))}
        note=${[t("part_of", money(budget.spent), money(budget.limit)), carried].filter(Boolean).join(" · ")}
        share=${Number(budget.spent) / Number(budget.limit)}
        warns=${over}
        choose=${editBudget && (() => editBudget(budget))}
      />
    `;
  })}
  ${
    goals.length > 0 &&
    html`
      <h3 class="note">${t("goals")}</h3>
    `
  }
  ${goals.map(
    (goal) => html`
      <${Meter}
        icon="income"
        label=${goal.name}
        figure=${t("part_of", money(goal.saved), money(goal.target))}
        note=${goal.monthly && goal.by && t("goal.monthly", money(goal.monthly), day(goal.by))}
        share=${Number(goal.saved) / Number(goal.target)}
        choose=${editGoal && (() => editGoal(goal))}
      />
    `,
  )}
`;
