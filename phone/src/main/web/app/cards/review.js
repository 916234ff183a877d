import { useState } from "preact/hooks";
import { call, peek, resultOf } from "../core/api.js";
import { state } from "../core/state.js";
import { Bars, Columns } from "../ui/charts.js";
import { Action, download, useFetched } from "../ui/controls.js";
import { Editor, EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { category, day, money, month, shortDay, t } from "../words/words.js";
import { Card } from "./card.js";
import { Standings } from "./plans.js";

const MOST_LINES = 30;

/** @param {{ title?: string, lines: { entry: Entry, note?: string, gone?: boolean }[], edit?: (entry: Entry) => void }} props */
const Lines = ({ title, lines, edit }) => html`
  ${
    title &&
    lines.length > 0 &&
    html`
      <h3 class="note">${t(title)}</h3>
    `
  }
  ${lines.slice(0, MOST_LINES).map(({ entry, note, gone }) => {
    const line = html`
      <${EntryLine} entry=${entry} dated=${!edit} />
    `;
    return html`
      <div class=${gone ? "gone" : ""}>
        ${
          edit
            ? html`
                <button class="row bare" onClick=${() => edit(entry)}>${line}</button>
              `
            : line
        }
        ${
          note &&
          html`
            <p class="note was">${note}</p>
          `
        }
      </div>
    `;
  })}
  ${
    lines.length > MOST_LINES &&
    html`
      <p class="note">${t("more_entries", lines.length - MOST_LINES)}</p>
    `
  }
`;

/** @param {Entry[]} entries */
const plain = (entries) => entries.map((entry) => ({ entry }));

/** @param {{ date: string, of: NonNullable<Review["day"]> }} props */
function Day({ date, of: { entries, by_hand, unsettled, uncategorised, state: standing, seen } }) {
  const [edited, edit] = useState(/** @type {Entry | undefined} */ (undefined));
  const changes = by_hand.map(({ before, after }) => ({
    entry: /** @type {Entry} */ (after ?? before),
    gone: !after,
    note:
      before && after && t("receipt.was", `${before.name} · ${money(before.amount)} · ${category(before.category)}`),
  }));
  return html`
    <${Lines} lines=${plain(entries)} edit=${edit} />
    <${Lines} title="review.by_hand" lines=${changes} />
    <${Lines} title="review.unsettled" lines=${plain(unsettled)} />
    ${
      uncategorised > 0 &&
      html`
        <p class="note warning">${t("review.uncategorised", uncategorised)}</p>
      `
    }
    ${
      standing !== "open" &&
      html`
        <p class="note">${t(`review.${standing}`)}</p>
      `
    }
    ${
      standing !== "accepted" &&
      entries.length + changes.length > 0 &&
      html`
        <${Action} class="primary" work=${() => call("finance.accept_review", { date, seen })}>${t("review.accept")}<//>
      `
    }
    ${
      edited &&
      html`
        <${Editor} entry=${edited} close=${() => edit(undefined)} />
      `
    }
  `;
}

/** @param {{ review: Review, of: NonNullable<Review["analysis"]> }} props */
function Analysis({ review: { period, from }, of }) {
  const monthly = period === "month";
  const page = async () => resultOf(await call("finance.review", { period, date: from, html: true })).html;
  /** @type {(found: Compared[], key: string) => { entry: Entry, note: string }[]} */
  const noted = (found, key) =>
    found.map(({ entry, before }) => ({ entry, note: before ? t(key, money(before)) : t("review.new") }));
  const trend = of.trend.map(({ from: key, total }) => ({
    key,
    total,
    label: monthly ? month(key.slice(0, 7)) : day(key),
    short: monthly ? month(key.slice(0, 7), "short") : shortDay(key),
  }));
  return html`
    <${Columns} bars=${trend} chosen=${from} />
    <${Bars}
      icons
      bars=${of.categories.filter(({ total }) => Number(total)).map(({ key, total, usual }) => ({ key, total, label: category(key), note: usual && t("review.usual", money(usual)) }))}
    />
    <${Lines} title="review.largest" lines=${plain(of.largest.slice(0, 3))} />
    <${Lines} title="review.unusual" lines=${noted(of.unusual, "review.usual")} />
    <${Lines} title="review.subscriptions" lines=${noted(of.subscriptions, "receipt.was")} />
    <${Standings} budgets=${of.budgets} goals=${of.goals} />
    <${Action}
      work=${page}
      then=${(/** @type {string} */ text) => download(`steward-${period}-${from}.html`, text, "text/html")}
    >
      ${t("review.export")}
    <//>
  `;
}

/**
 * It is drawn as it was made, and then as the ledger has it now.
 * @param {{ review: Review }} props
 */
export function ReviewCard({ review: made }) {
  const { period, from, to } = made;
  const [now] = useFetched(
    async () => resultOf(await peek("finance.review", { period, date: from })),
    [from, state.revision],
  );
  /** @type {Review} */
  const review = now ?? made;
  const rate = review.analysis?.savings_rate;
  const days = { day: day(from), week: `${shortDay(from)} – ${shortDay(to)}`, month: month(from.slice(0, 7)) }[period];
  const earned = [
    Number(review.income) > 0 && t("report.income", money(review.income)),
    rate !== undefined && rate >= 0 && t("review.rate", rate),
  ].filter(Boolean);
  return html`
    <${Card} tone="review" icon="ledger" heading=${`${t(`review.${period}`)} · ${days}`}>
      <p class="figure">${money(review.spending, review.currency)}</p>
      ${
        earned.length > 0 &&
        html`
          <p class="note">${earned.join(" · ")}</p>
        `
      }
      ${
        review.day &&
        html`
          <${Day} date=${from} of=${review.day} />
        `
      }
      ${
        review.analysis &&
        html`
          <${Analysis} review=${review} of=${review.analysis} />
        `
      }
      ${made.warnings.map(
        (warning) => html`
          <p class="note warning">${warning}</p>
        `,
      )}
    <//>
  `;
}
