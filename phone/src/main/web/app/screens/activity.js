import { useState } from "preact/hooks";
import { get, request } from "../core/api.js";
import { Action, Page, useFetched } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { day, dayOf, has, t, time } from "../words/words.js";

const STEP = 300;
const MOST = 9_900;

/** @typedef {{ seq: number, at: string, event: { caller: string, tool: string, result: string, rule?: string, operation?: string } }} Logged */

/**
 * Leaves out the owner's own reading, and the moment between a write's start and its end.
 * @param {Logged} entry
 */
const isNews = ({ event }) =>
  event.result !== "applying" &&
  !(event.caller.startsWith("device:") && ["answered", "question"].includes(event.result));

export function Activity() {
  const [limit, setLimit] = useState(STEP);
  const [log] = useFetched(() => get(`/v1/audit?limit=${limit}`), [limit]);
  const [verdict, setVerdict] = useState("");
  /** @type {Logged[]} */
  const entries = (log?.entries ?? []).filter(isNews).toReversed();

  /** @param {Logged} entry */
  function row({ seq, at, event: { caller, tool, result, rule, operation } }) {
    const whole = `did.${tool}.${result}`;
    const what = has(whole)
      ? t(whole, log.names[rule ?? ""] ?? "")
      : (log.summaries[operation ?? ""] ?? (has(`did.${tool}`) ? t(`did.${tool}`) : tool));
    const how = !has(whole) && (has(`result.${result}`) ? t(`result.${result}`) : result);
    return html`
      <div key=${seq} class="row">
        <span class="grow">
          <bdi class="clamped">${what}</bdi>
          <small>${[time(at), log.names[caller] ?? "Steward", how].filter(Boolean).join(" · ")}</small>
        </span>
      </div>
    `;
  }

  return html`
    <${Page} title=${t("activity")} back="#settings">
      <${Action}
        class="wide"
        work=${() => request("GET", "/v1/audit/verification")}
        then=${(/** @type {Outcome} */ outcome) => setVerdict(outcome.text)}
      >
        ${verdict || t("audit.verify")}
      <//>
      ${[...new Set(entries.map(({ at }) => dayOf(at)))].map(
        (date) => html`
          <h2 class="section">${day(date)}</h2>
          <div class="list">${entries.filter(({ at }) => dayOf(at) === date).map(row)}</div>
        `,
      )}
      ${
        log?.entries.length === limit &&
        limit < MOST &&
        html`
          <button class="wide" onClick=${() => setLimit(limit + STEP)}>${t("show_more")}</button>
        `
      }
    <//>
  `;
}
