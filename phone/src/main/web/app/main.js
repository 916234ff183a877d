import { render } from "preact";
import { start } from "./core/sync.js";
import { App } from "./screens/app.js";
import { html } from "./ui/html.js";

await start();
render(
  html`
    <${App} />
  `,
  document.body,
);

navigator.serviceWorker?.register("/worker.js");
navigator.serviceWorker?.addEventListener("message", (event) => (location.hash = event.data));

// The keyboard of iOS covers the page without resizing it, so the app is fitted to what stays in sight.
const viewport = window.visualViewport;
if (viewport) {
  const fit = () => {
    const root = document.documentElement;
    const covered = viewport.scale === 1 && root.clientHeight - viewport.height > 100;
    root.classList.toggle("keyboard", covered);
    root.style.setProperty("--sight-height", covered ? `${viewport.height}px` : "100%");
    root.style.setProperty("--sight-top", covered ? `${viewport.offsetTop}px` : "0px");
  };
  viewport.addEventListener("resize", fit);
  viewport.addEventListener("scroll", fit);
}
