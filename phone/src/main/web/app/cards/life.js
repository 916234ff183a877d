/** Answers of the notes, agenda and health tools. */

import { useState } from "preact/hooks";
import { call, request } from "../core/api.js";
import { update } from "../core/state.js";
import { attempt, refresh } from "../core/sync.js";
import { Columns } from "../ui/charts.js";
import { Action } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { day, language, t, time } from "../words/words.js";

/** @param {{ trend: Trend }} props */
function TrendChart({ trend: { label, by, points } }) {
  const known = points.filter((point) => point.average);
  const [chosen, choose] = useState(known[known.length - 1].start);
  const shown = points.find(({ start }) => start === chosen);
  const format = new Intl.DateTimeFormat(language(), {
    timeZone: "UTC",
    ...(by === "week" ? { month: "numeric", day: "numeric" } : { month: "short" }),
  });
  const short = (/** @type {string} */ start) => format.format(new Date(start));
  const bars = points.map(({ start, average = "0", figure = t("trend.none") }) => ({
    key: start,
    label: short(start),
    short: short(start),
    total: average,
    figure,
  }));
  return html`
    <p class="spread">
      <span class="summary capital">${label}</span>
      <span class="amount">${shown?.figure ?? t("trend.none")}</span>
    </p>
    <p class="note">${t(`trend.${by}`, short(chosen), shown?.days ?? 0)}</p>
    <${Columns} bars=${bars} chosen=${chosen} choose=${choose} />
  `;
}

/** @param {{ item: AgendaItem }} props */
function AgendaRow({ item: { id, kind, title, start, end, location } }) {
  const [done, setDone] = useState(false);
  const timed = start?.includes("T") && [start, end].flatMap((each) => (each ? time(each) : [])).join("–");
  return html`
    <div class=${done ? "spread gone" : "spread"}>
      <span class="grow">
        <bdi>${title}</bdi>
        <p class="note">${[start && day(start.slice(0, 10)), timed, location].filter(Boolean).join(" · ")}</p>
      </span>
      ${
        kind === "task" &&
        !done &&
        html`
          <${Action}
            aria-label=${`${t("task.done")}: ${title}`}
            work=${() => call("agenda.change", { id, done: true })}
            then=${(/** @type {Outcome} */ { status }) => setDone(status === "recorded")}
          >
            ${t("task.done")}
          <//>
        `
      }
    </div>
  `;
}

/**
 * @param {any} result
 * @param {string} text
 */
export function lifeCard(result, text) {
  const { trends = [], lately = [], agenda = [], hits = [], content, journal = [] } = result ?? {};
  const lines = text.split("\n");
  const note = (/** @type {string} */ line) => html`
    <p class="note">${line}</p>
  `;
  const parts = [
    ...trends.map(
      (/** @type {Trend} */ trend) => html`
        <${TrendChart} trend=${trend} />
      `,
    ),
    ...lately.map(note),
    ...agenda.map(
      (/** @type {AgendaItem} */ item) => html`
        <${AgendaRow} item=${item} />
      `,
    ),
    ...hits.map(
      (/** @type {{ path: string, line: number, text: string }} */ hit) => html`
        <div>
          ${note(`${hit.path}:${hit.line}`)}
          <bdi>${hit.text}</bdi>
        </div>
      `,
    ),
    // After a line for each item, the text may say what is missing.
    ...(agenda.length + hits.length ? lines.slice(agenda.length + hits.length).map(note) : []),
    ...(content || journal.length
      ? [
          html`
            <p class="lines">${text}</p>
          `,
        ]
      : []),
  ];
  return (
    parts.length > 0 &&
    html`
      <div class="card">${parts}</div>
    `
  );
}

export function HealthImport() {
  const [busy, setBusy] = useState(false);

  /** @param {Event & { currentTarget: HTMLInputElement }} event */
  async function chosen({ currentTarget: input }) {
    const body = input.files?.[0];
    setBusy(true);
    const outcome = await attempt(() => request("POST", "/v1/tools/health.import/file", { body, slow: true }));
    setBusy(false);
    input.value = "";
    if (outcome) update({ toast: { text: outcome.text } });
    await refresh();
  }

  return html`
    <label class="row">
      <span class="grow">
        ${t("health.import")}
        <small>${t(busy ? "health.importing" : "health.import.hint")}</small>
      </span>
      <${Icon} name="forward" />
      <input class="unseen" type="file" accept=".zip,.xml" disabled=${busy} onChange=${chosen} />
    </label>
  `;
}
