import { html } from "./html.js";

/** @type {Record<string, string>} */
const PATHS = {
  log: "M5 5h14a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-8l-4 3.5V17H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1zM8.5 9.5h7M8.5 12.5h4",
  ledger: "M5 20v-8M12 20V4M19 20V9",
  inbox: "M4 13l2.5-8h11l2.5 8v5a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1zM4 13h5l1 2.5h4l1-2.5h5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
  send: "M12 19V6M6 11.5l6-6 6 6",
  mic: "M12 3.5a3 3 0 0 1 3 3v5a3 3 0 0 1-6 0v-5a3 3 0 0 1 3-3zM6 11.5a6 6 0 0 0 12 0M12 17.5v3",
  stop: "M8 8h8v8H8z",
  camera: "M4 8h4l1.5-2.5h5L16 8h4v11H4zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
  check: "M5.5 12.5l4.5 4.5 8.5-10",
  clock: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM12 8v4.5l3 1.5",
  shield: "M12 3.5l7 2.5v6c0 4-3 7-7 8.5-4-1.5-7-4.5-7-8.5V6z",
  alert: "M12 4l9 15.5H3zM12 10v4M12 16.7v.1",
  question: "M8.5 9a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.1-1.5 2.3M12 18.5v.1",
  back: "M14.5 5.5L8 12l6.5 6.5",
  forward: "M9.5 5.5L16 12l-6.5 6.5",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  search: "M10.5 4.5a6 6 0 1 0 0 12 6 6 0 0 0 0-12zM15 15l5 5",
  dining: "M6 4v5a2.5 2.5 0 0 0 5 0V4M8.5 4v16M18 20V4c-2.5 1.5-3.5 5-3.5 9H18",
  groceries: "M3.5 10h17l-2 9h-13zM8 10l3-5.5M16 10l-3-5.5M10 13.5V16M14 13.5V16",
  transport: "M7 4h10a1.5 1.5 0 0 1 1.5 1.5V17h-13V5.5A1.5 1.5 0 0 1 7 4zM5.5 11h13M8 17v3M16 17v3M9 14v.1M15 14v.1",
  housing: "M3.5 11.5L12 4l8.5 7.5M6 10v10h12V10M10 20v-5h4v5",
  utilities: "M13 3.5L5.5 13.5H11l-.5 7 8-10H13z",
  shopping: "M5.5 8h13l1 12h-15zM9 11V7a3 3 0 0 1 6 0v4",
  health: "M12 19.5C6 15.5 4 12.5 4 9.5A4.2 4.2 0 0 1 12 8a4.2 4.2 0 0 1 8 1.5c0 3-2 6-8 10z",
  entertainment: "M3.5 7h17v3a2 2 0 0 0 0 4v3h-17v-3a2 2 0 0 0 0-4zM14.5 7.5v9",
  travel: "M4 8h16v11H4zM9 8V5h6v3M8 8v11M16 8v11",
  education: "M12 7c-2-1.5-5-2-8-1.5v12c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-12c-3-.5-6 0-8 1.5zM12 7v12",
  subscriptions: "M5 11a7 7 0 0 1 13-2.5M18.5 4.5v4h-4M19 13a7 7 0 0 1-13 2.5M5.5 19.5v-4h4",
  gifts: "M4 8.5h16v4H4zM5.5 12.5V20h13v-7.5M12 8.5V20M12 8.5C7 8.5 7 4 9.5 4S12 8.5 12 8.5 12 4 14.5 4 17 8.5 12 8.5",
  income: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  transfer: "M4.5 8.5h14M15 5l3.5 3.5L15 12M19.5 15.5h-14M9 12l-3.5 3.5L9 19",
  other: "M4 4h8l8 8-8 8-8-8zM8.5 8.5v.1",
};

/** @param {{ name: string }} props */
export const Icon = ({ name }) => html`
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${PATHS[Object.hasOwn(PATHS, name) ? name : "other"]} />
  </svg>
`;
