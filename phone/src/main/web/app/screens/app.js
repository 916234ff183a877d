import { useLayoutEffect, useState } from "preact/hooks";
import { state, useUpdates } from "../core/state.js";
import { Toast } from "../ui/controls.js";
import { html } from "../ui/html.js";
import { Icon } from "../ui/icons.js";
import { language, t } from "../words/words.js";
import { Devices, Tokens } from "./access.js";
import { Activity } from "./activity.js";
import { Inbox, waitingCount } from "./inbox.js";
import { Ledger } from "./ledger.js";
import { Memory } from "./memory.js";
import { Plans } from "./plans.js";
import { Settings } from "./settings.js";
import { Timeline } from "./timeline.js";
import { Guide, Pairing } from "./welcome.js";

const TABS = ["log", "ledger", "inbox", "settings"];

/** @type {Record<string, import("preact").FunctionComponent>} */
const SCREENS = {
  log: Timeline,
  ledger: Ledger,
  "ledger/plans": Plans,
  inbox: Inbox,
  settings: Settings,
  "settings/activity": Activity,
  "settings/devices": Devices,
  "settings/tokens": Tokens,
  "settings/memory": Memory,
};

function useRoute() {
  const [hash, setHash] = useState(location.hash.slice(1));
  useLayoutEffect(() => {
    document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
    addEventListener("hashchange", () => setHash(location.hash.slice(1)));
  }, []);
  return Object.hasOwn(SCREENS, hash) ? hash : "log";
}

export function App() {
  useUpdates();
  const route = useRoute();
  if (!state.device || !state.guided) {
    return html`
      <div class="app alone">
        <main>
          <${state.device ? Guide : Pairing} />
          <${Toast} />
        </main>
      </div>
    `;
  }
  const banner = !state.online ? "offline" : state.standing?.paused ? "paused" : "";
  const count = waitingCount();
  return html`
    <div class="app">
      <main>
        <p class="banner" role="status">${banner && t(banner)}</p>
        <${SCREENS[route]} />
        <${Toast} />
      </main>
      <nav>
        ${TABS.map(
          (tab) => html`
            <a href="#${tab}" aria-current=${route.startsWith(tab) ? "page" : undefined}>
              <${Icon} name=${tab} />
              ${t(`tab.${tab}`)}${
                tab === "inbox" &&
                count > 0 &&
                html`
                  <span class="count">${count}</span>
                `
              }
            </a>
          `,
        )}
      </nav>
    </div>
  `;
}
