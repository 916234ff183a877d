import { useEffect, useState } from "preact/hooks";
import { Caveats } from "../cards/report.js";
import { call, resultOf } from "../core/api.js";
import { state } from "../core/state.js";
import { Bars, Columns } from "../ui/charts.js";
import { Action, Empty, Page, useFetched } from "../ui/controls.js";
import { Editor, EntryLine } from "../ui/entry.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { category, day, dayOf, money, month, t } from "../words/words.js";

import { PlanLinks } from "./plans.js";
import { ImportButton, Unsorted } from "./statements.js";

const PAGE = 50;
const SEARCH_PAUSE = 250;

/**
 * @param {object} filters
 * @returns {Promise<Report>}
 */
const query = async (filters) => resultOf(await call("finance.query_expenses", filters));

/**
 * @param {string} key as 2027-01
 * @param {number} months
 */
const shifted = (key, months) =>
  new Date(Date.UTC(+key.slice(0, 4), +key.slice(5) - 1 + months)).toISOString().slice(0, 7);

/** @param {string} key */
const lastDay = (key) => new Date(Date.parse(shifted(key, 1)) - 1).toISOString().slice(0, 10);

/** @param {string} key */
const daysOf = (key) => ({ from: `${key}-01`, to: lastDay(key) });

/**
 * A month that is still running is set against the same days of the last one.
 * @param {string} key
 */
async function summary(key) {
  const previous = daysOf(shifted(key, -1));
  const running = key === dayOf().slice(0, 7);
  const sameDay = [shifted(key, -1) + dayOf().slice(7), previous.to].sort()[0];
  return {
    running,
    report: await query({
      ...daysOf(key),
      group_by: "category",
      compare_from: previous.from,
      compare_to: running ? sameDay : previous.to,
    }),
  };
}

/** @param {{ running: boolean, report: Report }} props */
function Comparison({ running, report: { compared } }) {
  if (!compared?.count) return null;
  const change = Math.sign(Number(compared.difference));
  const direction = change > 0 ? "more" : change < 0 ? "less" : "same";
  return html`
    <p class="note ${direction}">
      ${t(`ledger.${direction}`, money(compared.difference.replace("-", "")), t(running ? "ledger.so_far" : "ledger.before"))}
    </p>
  `;
}

/** @param {{ filters: object, none: Children }} props */
function Entries({ filters, none }) {
  const asked = JSON.stringify(filters);
  const [first] = useFetched(() => query({ ...filters, limit: PAGE }), [asked, state.revision]);
  const [more, setMore] = useState(/** @type {Report[]} */ ([]));
  const [edited, setEdited] = useState(/** @type {Entry | undefined} */ (undefined));
  useEffect(() => setMore([]), [first]);
  if (!first) return null;
  const entries = [first, ...more].flatMap((page) => page.entries ?? []);
  const cursor = (more.at(-1) ?? first).next_cursor;
  const days = [...new Set(entries.map((entry) => entry.date))];
  return html`
    ${
      entries.length
        ? html`
            <p class="note tally">${t("entries", first.count)} · ${money(first.total)}</p>
          `
        : none
    }
    ${days.map(
      (date) => html`
        <h2 class="section">${day(date)}</h2>
        <div class="list">
          ${entries
            .filter((entry) => entry.date === date)
            .map(
              (entry) => html`
                <button key=${entry.id} class="row" onClick=${() => setEdited(entry)}>
                  <${EntryLine} entry=${entry} dated=${false} />
                </button>
              `,
            )}
        </div>
      `,
    )}
    ${
      cursor &&
      html`
        <${Action}
          class="wide"
          work=${() => query({ ...filters, limit: PAGE, cursor })}
          then=${(/** @type {Report} */ page) => setMore([...more, page])}
        >
          ${t("show_more")}
        <//>
      `
    }
    ${
      edited &&
      html`
        <${Editor} entry=${edited} close=${() => setEdited(undefined)} />
      `
    }
  `;
}

/** @param {{ shown: string, show: (key: string) => void, chosen: string, choose: (id: string) => void }} props */
function Overview({ shown, show, chosen, choose }) {
  const current = dayOf().slice(0, 7);
  const end = shown > shifted(current, -12) ? current : shifted(shown, 6);
  const months = Array.from({ length: 12 }, (_, index) => shifted(end, index - 11));
  const [sum] = useFetched(() => summary(shown), [shown, state.revision]);
  const [trend] = useFetched(
    () => query({ from: `${months[0]}-01`, to: lastDay(end), group_by: "month" }),
    [end, state.revision],
  );
  const totalOf = (/** @type {string} */ key) => trend?.groups?.find((group) => group.key === key)?.total ?? "0";
  const groups = sum?.report.groups ?? [];
  return html`
    <div class="card">
      <div class="spread">
        <button class="round plain" aria-label=${t("month.previous")} onClick=${() => show(shifted(shown, -1))}>
          <${Icon} name="back" />
        </button>
        <h2>${month(shown)}</h2>
        <button
          class="round plain"
          aria-label=${t("month.next")}
          disabled=${shown >= shifted(current, 12)}
          onClick=${() => show(shifted(shown, 1))}
        >
          <${Icon} name="forward" />
        </button>
      </div>
      <div class="centred" aria-live="polite">
        <p class="figure">${sum ? money(sum.report.total) : "–"}</p>
        ${
          sum &&
          html`
            <${Comparison} ...${sum} />
            <${Caveats} report=${sum.report} />
          `
        }
        ${
          Number(sum?.report.income) > 0 &&
          html`
            <p class="note">${t("report.income", money(sum?.report.income ?? ""))}</p>
          `
        }
      </div>
      ${
        Number(trend?.count) > 0 &&
        html`
          <${Columns}
            chosen=${shown}
            choose=${show}
            bars=${months.map((key) => ({ key, label: month(key), short: month(key, "narrow"), total: totalOf(key) }))}
          />
        `
      }
    </div>
    ${
      groups.length > 0 &&
      html`
        <div class="card">
          <${Bars}
            icons
            chosen=${chosen}
            choose=${(/** @type {string} */ id) => choose(id === chosen ? "" : id)}
            bars=${groups.map((group) => ({ ...group, label: category(group.key) }))}
          />
        </div>
      `
    }
  `;
}

export function Ledger() {
  const [shown, show] = useState(dayOf().slice(0, 7));
  const [chosen, choose] = useState("");
  const [kind, setKind] = useState("");
  const [typed, setTyped] = useState("");
  const [name, setName] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setName(typed.trim()), SEARCH_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  const filters = name ? { name, kind } : { ...daysOf(shown), kind, category: kind ? "" : chosen };
  const none = html`
    <${Empty} icon=${name ? "search" : "ledger"} title=${t(name ? "search.none" : "ledger.none")} />
  `;
  return html`
    <${Page}
      title=${t("tab.ledger")}
      action=${html`
        <${ImportButton} />
      `}
    >
      <label class="search">
        <${Icon} name="search" />
        <input
          type="search"
          aria-label=${t("search")}
          placeholder=${t("search")}
          onInput=${(/** @type {FieldEvent} */ event) => setTyped(event.currentTarget.value)}
        />
      </label>
      ${
        !name &&
        html`
          <${Overview} shown=${shown} show=${show} chosen=${chosen} choose=${choose} />
          <${PlanLinks} month=${shown} />
          <${Unsorted} />
        `
      }
      <div class="segments" role="group" aria-label=${t("kind")}>
        ${["", "income", "transfer"].map(
          (each) => html`
            <button aria-pressed=${each === kind} onClick=${() => setKind(each)}>
              ${each ? t(`kind.${each}`) : chosen && !name ? category(chosen) : t("spending")}
            </button>
          `,
        )}
      </div>
      <${Entries} filters=${filters} none=${none} />
    <//>
  `;
}
