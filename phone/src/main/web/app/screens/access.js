/** Who can get in: devices, and the hosts and Shortcuts that hold a token. */

import { useState } from "preact/hooks";
import { get, request, wipe } from "../core/api.js";
import { Action, Copyable, Empty, Field, Form, Page, Sheet, useFetched } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { day, dayOf, t } from "../words/words.js";

/** @param {{ name: string, detail: string, warning: string, path?: string, then: (outcome: Outcome) => void }} props */
function Holder({ name, detail, warning, path, then }) {
  const [asking, setAsking] = useState(false);
  return html`
    <div class="row">
      <span class="grow">
        <bdi>${name}</bdi>
        <small>${detail}</small>
      </span>
      ${
        path &&
        html`
          <button class="plain risky" aria-label=${`${t("revoke")} ${name}`} onClick=${() => setAsking(true)}>
            ${t("revoke")}
          </button>
        `
      }
      ${
        asking &&
        html`
          <${Sheet} title=${t("revoke.title", name)} close=${() => setAsking(false)}>
            <p>${warning}</p>
            <${Action} class="danger wide" work=${() => request("DELETE", `${path}`)} then=${then}>${t("revoke")}<//>
          <//>
        `
      }
    </div>
  `;
}

export function Devices() {
  const [listed, reload] = useFetched(() => get("/v1/devices"));
  const [shown, show] = useState(/** @type {Outcome | undefined} */ (undefined));

  /** @param {Device} device */
  function holder({ id, name, local, created_at }) {
    const own = id === listed.you;
    const revoked = (/** @type {Outcome} */ outcome) => (own ? wipe() : (show(outcome), reload()));
    return html`
      <${Holder}
        key=${id}
        name=${local ? t("device.local") : name}
        detail=${[own && t("this_device"), t("since", day(dayOf(created_at)))].filter(Boolean).join(" · ")}
        warning=${t(own ? "revoke.own" : "revoke.device")}
        path=${!local && `/v1/devices/${encodeURIComponent(id)}`}
        then=${revoked}
      />
    `;
  }

  const { code, writes } = shown?.result ?? {};
  return html`
    <${Page} title=${t("devices")} back="#settings">
      <div class="list">${listed?.devices.map(holder)}</div>
      <${Action} class="primary wide" work=${() => request("POST", "/v1/pairings")} then=${show}>${t("device.add")}<//>
      ${
        shown &&
        html`
          <${Sheet} title=${t(code ? "device.add" : "revoked")} close=${() => (show(undefined), reload())}>
            <p>${shown.text}</p>
            ${
              code &&
              html`
                <${Copyable} text=${shown.result.url} />
              `
            }
            ${writes?.map(
              (/** @type {{ summary: string, at: string }} */ write) => html`
                <p class="note">${day(dayOf(write.at))} · ${write.summary}</p>
              `,
            )}
          <//>
        `
      }
    <//>
  `;
}

/** @type {Record<string, string[]>} */
const GRANTS = { shortcut: ["finance.log"], reader: ["finance.read"], host: ["finance.read", "finance.write"] };

/** @param {{ close: () => void }} props */
function NewToken({ close }) {
  const [made, setMade] = useState(/** @type {{ token: string, grant: string } | undefined} */ (undefined));

  /** @param {Record<string, string>} fields */
  async function create({ name, grant }) {
    return { ...(await request("POST", "/v1/tokens", { body: { name, scopes: GRANTS[grant] } })), grant };
  }

  return html`
    <${Sheet} title=${t("token.add")} close=${close}>
      ${
        made
          ? html`
              <p>${t("token.once")}</p>
              <${Copyable} text=${made.grant === "shortcut" ? `Bearer ${made.token}` : made.token} />
              <${Copyable} text=${location.origin + (made.grant === "shortcut" ? "/v1/messages" : "/mcp")} />
              ${
                made.grant === "shortcut" &&
                html`
                  <ol class="steps">
                    ${t("shortcut.steps")
                      .split("|")
                      .map(
                        (step) => html`
                          <li>${step}</li>
                        `,
                      )}
                  </ol>
                `
              }
            `
          : html`
              <${Form}
                work=${create}
                then=${(/** @type {Outcome & { grant: string }} */ { result, grant }) => setMade({ token: result.token, grant })}
                submit=${t("token.create")}
              >
                <${Field} label=${t("name")}><input name="name" required maxlength="60" defaultValue="Siri" /><//>
                ${Object.keys(GRANTS).map(
                  (grant, index) => html`
                    <label class="choice">
                      <input type="radio" name="grant" value=${grant} defaultChecked=${index === 0} />
                      <span>
                        ${t(`grant.${grant}`)}
                        <small>${t(`grant.${grant}.hint`)}</small>
                      </span>
                    </label>
                  `,
                )}
              <//>
            `
      }
    <//>
  `;
}

export function Tokens() {
  const [listed, reload] = useFetched(() => get("/v1/tokens"));
  const [adding, setAdding] = useState(false);
  /** @type {{ id: string, name: string, scopes: string[] }[]} */
  const tokens = listed?.tokens ?? [];
  return html`
    <${Page} title=${t("tokens")} back="#settings">
      ${
        listed &&
        !tokens.length &&
        html`
          <${Empty} icon="shield" title=${t("tokens.none")}><p>${t("tokens.none.hint")}</p><//>
        `
      }
      <div class="list">
        ${tokens.map(
          ({ id, name, scopes }) => html`
            <${Holder}
              key=${id}
              name=${name}
              detail=${scopes.map((scope) => t(`right.${scope}`)).join(" · ")}
              warning=${t("revoke.token")}
              path=${`/v1/tokens/${encodeURIComponent(id)}`}
              then=${reload}
            />
          `,
        )}
      </div>
      <button class="primary wide" onClick=${() => setAdding(true)}>${t("token.add")}</button>
      ${
        adding &&
        html`
          <${NewToken} close=${() => (setAdding(false), reload())} />
        `
      }
    <//>
  `;
}
