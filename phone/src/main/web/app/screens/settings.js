import { useState } from "preact/hooks";
import { HealthImport } from "../cards/life.js";
import { call, get, request } from "../core/api.js";
import { canHavePasskey } from "../core/passkey.js";
import { canHavePush, setPasskey, setPush } from "../core/phone.js";
import { state } from "../core/state.js";
import { Field, Form, Page, Sheet, Switch, useFetched } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { day, dayOf, has, language, t, time } from "../words/words.js";

export function PhoneSwitches() {
  const [phone, reload] = useFetched(async () => ({ ...(await get("/v1/phone")), capable: await canHavePasskey() }));
  return html`
    ${
      (phone?.capable || phone?.passkey) &&
      html`
        <${Switch}
          label=${t("passkey")}
          hint=${t("passkey.hint")}
          on=${phone.passkey}
          set=${setPasskey}
          then=${reload}
        />
      `
    }
    ${
      phone &&
      canHavePush &&
      html`
        <${Switch}
          label=${t("push")}
          hint=${t("push.hint")}
          on=${phone.push}
          set=${(/** @type {boolean} */ on) => setPush(on, phone.push_key)}
          then=${reload}
        />
      `
    }
  `;
}

export function Region() {
  const [open, setOpen] = useState(false);
  const { currency = "", zone = "" } = state.standing?.region ?? {};

  function changed(/** @type {Outcome} */ outcome) {
    setOpen(false);
    if (outcome.status === "needs_approval") location.hash = "inbox";
  }

  const choices = (/** @type {"currency" | "timeZone"} */ kind, /** @type {string} */ chosen) =>
    [...new Set([chosen, ...Intl.supportedValuesOf(kind)])].map(
      (value) => html`
        <option>${value}</option>
      `,
    );
  return html`
    <button class="row" onClick=${() => setOpen(true)}>
      <span class="grow">
        ${t("region")}
        <small>${currency} · ${zone}</small>
      </span>
      <${Icon} name="forward" />
    </button>
    ${
      open &&
      html`
        <${Sheet} title=${t("region")} close=${() => setOpen(false)}>
          <${Form}
            work=${(/** @type {object} */ fields) => call("finance.set_region", fields)}
            then=${changed}
            submit=${t("save")}
          >
            <${Field} label=${t("currency")}>
              <select name="currency">
                ${choices("currency", currency)}
              </select>
            <//>
            <${Field} label=${t("zone")}>
              <select name="zone">
                ${choices("timeZone", zone)}
              </select>
            <//>
            <p class="note">${t("region.hint")}</p>
          <//>
        <//>
      `
    }
  `;
}

function Health() {
  const { domains, models, inbox } = state.standing ?? {};
  const ledger = `ledger.${domains?.ledger}`;
  const facts = [
    [t("server"), `${location.host} · ${t(state.online ? "server.up" : "server.down")}`],
    [t("tab.ledger"), `${has(ledger) ? t(ledger) : (domains?.ledger ?? "")} · ${t("entries", domains?.entries ?? 0)}`],
    [
      t("model"),
      models?.language.length
        ? `${models.language.join(" → ")} · ${t("model.tokens", models.tokens_today, models.daily_tokens)}`
        : t("model.none"),
    ],
    ...(domains && domains.backup !== "none"
      ? [[t("backup"), `${day(dayOf(domains.backup))} ${time(domains.backup)}`]]
      : []),
    ...(models?.vision ? [[t("photo"), models.vision]] : []),
    ...(models?.speech ? [[t("voice"), models.speech]] : []),
  ];
  return html`
    ${facts.map(
      ([label, fact]) => html`
        <div class="row">
          <span class="grow">
            ${label}
            <small>${fact}</small>
          </span>
        </div>
      `,
    )}
    ${[...(domains?.backup === "none" ? [t("backup.none")] : []), ...(inbox?.notices ?? [])].map(
      (notice) => html`
        <div class="row warning">
          <${Icon} name="alert" />
          <span class="grow">${notice}</span>
        </div>
      `,
    )}
  `;
}

/** @param {FieldEvent} event */
function speak({ currentTarget: { value } }) {
  localStorage.setItem("language", value);
  location.reload();
}

export const Settings = () => html`
  <${Page} title=${t("tab.settings")}>
    <div class="list">
      <${Switch}
        label=${t("pause")}
        hint=${t("pause.hint")}
        on=${!!state.standing?.paused}
        set=${(/** @type {boolean} */ on) => request(on ? "POST" : "DELETE", "/v1/pause")}
      />
    </div>
    <div class="list">
      ${["activity", "devices", "tokens", "memory"].map(
        (name) => html`
          <a class="row" href="#settings/${name}">
            <span class="grow">${t(name)}</span>
            <${Icon} name="forward" />
          </a>
        `,
      )}
    </div>
    <h2 class="section">${t("this_device")}</h2>
    <div class="list">
      <${PhoneSwitches} />
      <label class="row">
        <span class="grow">${t("language")}</span>
        <select value=${language()} onChange=${speak}>
          <option value="en">English</option>
          <option value="zh" lang="zh">中文</option>
        </select>
      </label>
    </div>
    <h2 class="section">${t("connections")}</h2>
    <div class="list">
      <${Health} />
      <${Region} />
      <${HealthImport} />
    </div>
  <//>
`;
