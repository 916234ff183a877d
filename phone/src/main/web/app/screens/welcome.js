import { useEffect, useState } from "preact/hooks";
import { state, update } from "../core/state.js";
import { attempt, join } from "../core/sync.js";
import { Copyable, Field, Form } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { t } from "../words/words.js";
import { PhoneSwitches, Region } from "./settings.js";

/** An app on the Home Screen has storage of its own, so a key made in Safari would be of no use to it. */
const mustInstall = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;

/** The manifest has no start_url, so that an app installed from this link is opened with its code. */
const linked = location.pathname === "/pair" ? location.hash.slice(1) : "";

function deviceName() {
  const kind = navigator.userAgent.match(/iPhone|iPad|Android/)?.[0];
  return kind ?? (["localhost", "127.0.0.1"].includes(location.hostname) ? "this computer's browser" : t("browser"));
}

/** @param {{ title: string, lead: string }} props */
const Greeting = ({ title, lead }) => html`
  <img class="logo" src="/app/icon.svg" alt="" />
  <h1>${title}</h1>
  <p class="lead">${lead}</p>
`;

export function Pairing() {
  const [here, setHere] = useState(!mustInstall);
  const revoked = sessionStorage.getItem("revoked");

  /** @param {Record<string, string>} fields */
  async function submit({ code, name }) {
    await join(code.replace(/.*#/, ""), name).catch((error) =>
      Promise.reject(
        error instanceof DOMException || error instanceof TypeError ? new Error(t("error.no_key")) : error,
      ),
    );
    history.replaceState(null, "", "/");
    return true;
  }

  useEffect(() => {
    if (linked && !mustInstall) attempt(() => submit({ code: linked, name: deviceName() }));
  }, []);

  return html`
    <div class="page welcome">
      <${Greeting} title="Steward" lead=${t(revoked ? "welcome.revoked" : "welcome")} />
      ${
        here
          ? html`
              <${Form} work=${submit} then=${() => sessionStorage.clear()} submit=${t("pair")}>
                <${Field} label=${t("pair.code")}>
                  <input
                    name="code"
                    class="code"
                    required
                    autocomplete="off"
                    autocapitalize="characters"
                    spellcheck=${false}
                    placeholder="7K2M-9QXD"
                    defaultValue=${linked}
                  />
                <//>
                <${Field} label=${t("pair.name")}>
                  <input name="name" required maxlength="60" defaultValue=${deviceName()} />
                <//>
              <//>
              <p class="note">
                ${t("pair.how")}
                <code>steward pair</code>
              </p>
            `
          : html`
              <ol class="steps">
                ${["install.share", "install.add", linked ? "install.open_linked" : "install.open"].map(
                  (step) => html`
                    <li>${t(step)}</li>
                  `,
                )}
              </ol>
              ${
                linked &&
                html`
                  <${Copyable} text=${linked} />
                `
              }
              <button class="plain wide" onClick=${() => setHere(true)}>${t("install.skip")}</button>
            `
      }
    </div>
  `;
}

export function Guide() {
  function finish() {
    localStorage.setItem("guided", "true");
    update({ guided: true });
  }
  return html`
    <div class="page welcome">
      <${Greeting} title=${t("guide")} lead=${t("guide.lead", state.device?.name ?? "")} />
      <div class="list">
        ${["log", "check", "shield"].map(
          (icon) => html`
            <div class="row">
              <span class="badge"><${Icon} name=${icon} /></span>
              <span class="grow">
                ${t(`guide.${icon}`)}
                <small>${t(`guide.${icon}.hint`)}</small>
              </span>
            </div>
          `,
        )}
      </div>
      <div class="list">
        <${Region} />
        <${PhoneSwitches} />
      </div>
      <button class="primary wide" onClick=${finish}>${t("guide.start")}</button>
    </div>
  `;
}
