/** Text, money and dates, in the owner's language. */

import { state } from "../core/state.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

/** @returns {"en" | "zh"} */
export const language = () => ((localStorage.getItem("language") || navigator.language).startsWith("zh") ? "zh" : "en");

/** @type {Record<string, string>} */
const WORDS = { en, zh }[language()];
const LOCALE = navigator.language.startsWith(language()) ? navigator.language : language();

/** @param {string} key */
export const has = (key) => key in WORDS;

/**
 * @param {string} key
 * @param {...(string | number)} values for {0}, {1} and so on
 */
export const t = (key, ...values) =>
  (WORDS[values[0] === 1 && has(`${key}.one`) ? `${key}.one` : key] ?? key).replace(
    /\{(\d)}/g,
    (_, index) => `${values[index]}`,
  );

/** @param {string | undefined} id */
export const category = (id) =>
  has(`category.${id ?? "uncategorised"}`) ? t(`category.${id ?? "uncategorised"}`) : `${id}`;

/** @type {Map<string, Intl.NumberFormat>} */
const currencies = new Map();

/**
 * A decimal string is formatted as it is, and never passes through a float.
 * @param {string} amount
 */
export function money(amount, currency = state.standing?.region.currency ?? "CNY") {
  const currencyDisplay = currency === state.standing?.region.currency ? "narrowSymbol" : "code";
  const format =
    currencies.get(currency + currencyDisplay) ??
    new Intl.NumberFormat(LOCALE, { style: "currency", currency, currencyDisplay });
  currencies.set(currency + currencyDisplay, format);
  return format.format(/** @type {`${number}`} */ (amount));
}

/** @param {Intl.DateTimeFormatOptions} options */
const formatter = (options) => new Intl.DateTimeFormat(LOCALE, options).format;

const clock = formatter({ hour: "numeric", minute: "2-digit" });
const dayThisYear = formatter({ month: "short", day: "numeric", weekday: "short" });
const dayWithYear = formatter({ year: "numeric", month: "short", day: "numeric" });
const months = {
  long: formatter({ year: "numeric", month: "long" }),
  short: formatter({ month: "short" }),
  narrow: formatter({ month: "narrow" }),
};

/** @param {string} day */
const noon = (day) => new Date(`${day}T12:00`);

/** @param {string | number} instant */
export function dayOf(instant = Date.now()) {
  const time = new Date(instant);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} instant */
export const time = (instant) => clock(new Date(instant));

const dayAndMonth = formatter({ month: "short", day: "numeric" });

/** @param {string} date */
export const shortDay = (date) => dayAndMonth(noon(date));

/** @param {string} date as 2027-01-02 */
export function day(date) {
  const ago = Math.round((noon(dayOf()).getTime() - noon(date).getTime()) / 86_400_000);
  if (ago === 0 || ago === 1) return t(ago ? "yesterday" : "today");
  return (date.slice(0, 4) === dayOf().slice(0, 4) ? dayThisYear : dayWithYear)(noon(date));
}

/**
 * @param {string} key as 2027-01
 * @param {keyof typeof months} form
 */
export const month = (key, form = "long") => months[form](noon(`${key}-01`));
