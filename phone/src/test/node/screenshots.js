// Photographs every screen of `steward demo`, in both themes: node screenshots.js FOLDER [en|zh] [LINK]
// With a pairing link, it photographs that server instead.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { addFaceId, IPHONE, launch, say } from "./browser.js";

const [folder, language = "en", given] = process.argv.slice(2);
const chinese = language === "zh";
const demo = given
  ? undefined
  : spawn(new URL("../../../../steward", import.meta.url).pathname, ["demo", ...(chinese ? ["--chinese"] : [])], {
      env: { ...process.env, BROWSER: "true", TZ: IPHONE.timezoneId },
    });
const link = given ?? `${await once(demo.stdout, "data")}`.trim();
const site = new URL(link).origin;
const browser = await launch();

try {
  const page = await browser.newPage({ ...IPHONE, deviceScaleFactor: 2, locale: chinese ? "zh-CN" : "en-GB" });
  await addFaceId(page);
  let count = 0;

  async function shoot(name) {
    await page.waitForTimeout(700);
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: `${folder}/${language}-${colorScheme}-${`${count}`.padStart(2, "0")}-${name}.png`,
        animations: "disabled",
      });
    }
    count++;
  }

  async function visit(route) {
    await page.evaluate((hash) => (location.hash = hash), route);
    await shoot(route.replace("/", "-"));
  }

  async function peek(name, control) {
    await control.click();
    await shoot(name);
    await page.keyboard.press("Escape");
  }

  const tour = async () => {
    for (const route of [
      "ledger",
      "ledger/plans",
      "inbox",
      "settings",
      ...["activity", "devices", "tokens", "memory"].map((name) => `settings/${name}`),
      "log",
    ])
      await visit(route);
  };

  await page.goto(site);
  await shoot("pairing");
  await page.goto(link);
  await page.getByRole("switch").first().waitFor();
  await shoot("guide");
  await page.locator(".primary.wide").click();
  if (given) await tour();
  else {
    await page.locator(".composer input").fill(chinese ? "昨天打车32块5" : "taxi 32.5 yesterday");
    await shoot("preview");
    await peek("category", page.locator(".quiet button").nth(-3));
    await peek("edit", page.locator(".quiet button").nth(-2));
    for (const [index, text] of (chinese
      ? [
          "记住我对花生过敏",
          "晚饭大概80",
          "午饭45",
          "上个月按分类花了多少",
          "回顾",
          "上个月回顾",
          "每月1号房租3800",
          "跑步5公里",
          "健康",
        ]
      : [
          "remember that I am allergic to peanuts",
          "dinner about 80",
          "lunch 45",
          "how much last month by category",
          "review",
          "review last month",
          "rent 3800 every month on the 1st",
          "run 5k",
          "health",
        ]
    ).entries()) {
      await say(page, text);
      if (index > 0) await shoot(`said-${index}`);
    }
    await page.evaluate(() => (location.hash = "settings/tokens"));
    await page.locator(".primary.wide").click();
    await page.locator("[name=name]").fill("Claude");
    await shoot("token");
    await page.locator("dialog .primary").click();
    const bearer = await page.locator(".copyable code").first().textContent();
    await shoot("shortcut");
    await page.keyboard.press("Escape");
    await fetch(`${site}/v1/tools/finance.log_expense`, {
      method: "POST",
      headers: { Authorization: bearer, "Accept-Language": language },
      body: JSON.stringify({ name: chinese ? "去成都的机票" : "flights to Chengdu", amount: "2380" }),
    });
    await page.reload();
    await tour();
    await page.evaluate(() => (location.hash = "ledger"));
    await page.locator(".columns button").nth(-2).click();
    await shoot("last-month");
    await page.locator(".page").evaluate((scroller) => scroller.scrollTo(0, 900));
    await shoot("entries");
    await page.setViewportSize({ width: 1200, height: 780 });
    await visit("log");
    await visit("ledger");
  }
} finally {
  await browser.close();
  demo?.kill();
}
