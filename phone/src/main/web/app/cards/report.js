import { Bars } from "../ui/charts.js";
import { EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { category, day, has, money, month, t } from "../words/words.js";

const MOST_ROWS = 12;

/** @param {Group} group */
function label({ key, month: within }) {
  if (/^\d{4}-\d\d(-\d\d)?$/.test(key)) return key.length > 7 ? day(key) : month(key);
  const known = ["kind", "scope"].map((prefix) => `${prefix}.${key}`).find(has);
  return (within ? `${month(within, "short")} · ` : "") + (known ? t(known) : category(key));
}

/** @param {{ report: Report }} props */
export const Caveats = ({ report }) => html`
  ${
    report.waiting &&
    html`
      <p class="note warning">${t("report.waiting", report.waiting.count, money(report.waiting.total))}</p>
    `
  }
  ${report.warnings?.map(
    (warning) => html`
      <p class="note warning">${warning}</p>
    `,
  )}
`;

/**
 * The first line of the server's text says what was asked, in full. The rest is drawn from the figures.
 * @param {{ report: Report, text: string }} props
 */
export function ReportCard({ report, text }) {
  const { groups = [], entries = [], compared } = report;
  const period = (/** @type {{ from?: string, to?: string }} */ { from, to }) =>
    from && to ? `${day(from)} – ${day(to)}` : "";
  const bars = compared
    ? [report, compared].map((each) => ({ key: "", label: period(each), total: each.total }))
    : groups.map((group) => ({ ...group, label: label(group) }));
  const hidden =
    Math.max(bars.length, entries.length && report.count) - Math.min(MOST_ROWS, Math.max(bars.length, entries.length));
  return html`
    <div class="card">
      <p class="note">${text.split("\n")[0].replace(/[:：][^:：]*$/, "")}</p>
      <p class="figure">${money(report.total, report.currency)}</p>
      <p class="note">
        ${[t("entries", report.count), Number(report.income) > 0 && t("report.income", money(report.income ?? "")), report.family_fund && t("report.fund", money(report.family_fund))].filter(Boolean).join(" · ")}
      </p>
      <${Bars} bars=${bars.slice(0, MOST_ROWS)} icons=${groups.some(({ key }) => has(`category.${key}`))} />
      ${entries.slice(0, MOST_ROWS).map(
        (entry) => html`
          <${EntryLine} entry=${entry} />
        `,
      )}
      ${
        hidden > 0 &&
        html`
          <p class="note"><a href="#ledger">${t("report.more", hidden)}</a></p>
        `
      }
      <${Caveats} report=${report} />
    </div>
  `;
}
