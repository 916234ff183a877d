import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import axe from "axe-core";
import { addFaceId, IPHONE, launch, say } from "./browser.js";

const { STEWARD, STEWARD_PORT } = process.env;
const SITE = `http://localhost:${STEWARD_PORT}`;
const MARKUP = `<img src=x onerror="document.title='owned'">`;

const run = (...words) =>
  spawnSync(STEWARD, words, { encoding: "utf8", env: { ...process.env, BROWSER: "true" } }).stdout.trim();
const entries = () =>
  JSON.parse(run("say", "--json", "--private", "list expenses")).result.entries.map(
    ({ name, amount }) => `${name} ${amount}`,
  );

async function eventually(check) {
  for (let tries = 40; ; tries--) {
    try {
      return await check();
    } catch (error) {
      if (tries === 0) throw error;
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
  }
}

test("the app", { timeout: 280_000 }, async (t) => {
  const browser = await launch();
  t.after(() => browser.close());
  const context = await browser.newContext(IPHONE);
  context.setDefaultTimeout(10_000);
  const page = await context.newPage();
  const seesOwner = await addFaceId(page);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(SITE) || faults.push(request.url()));

  const token = run("token", "create", "Claude", "--scope", "finance.read,finance.write");
  const [link, , recovery] = run("open").split("\n");
  const asHost = (body) =>
    fetch(`${SITE}/v1/tools/finance.log_expense`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, Connection: "close" },
      body: JSON.stringify(body),
    }).then((reply) => reply.json());
  const newest = page.locator("article").last();
  const tap = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const visit = (tab) => page.getByRole("navigation").getByRole("link", { name: tab }).click();
  const shows = (text, within = page) => within.getByText(text).first().waitFor();

  // Each step builds on the last, so the first failure ends the run.
  let failed = false;
  const step = (title, work) =>
    t.test(title, { skip: failed }, (t) =>
      work(t).catch(async (error) => {
        failed = true;
        t.diagnostic(`${await page.locator("body").innerText()}`.slice(-600) + faults);
        throw error;
      }),
    );

  async function accessible() {
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
      const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.flatMap(({ id, nodes }) =>
          nodes.map(({ html, failureSummary }) => `${colorScheme} ${id} ${html} ${failureSummary}`),
        ),
        [],
      );
    }
  }

  await step("loads in under 150 KB, and refuses a wrong code", async (t) => {
    await page.goto(SITE);
    await page.getByLabel("Pairing code").fill("WRONG");
    const bytes = await page.evaluate(() =>
      performance.getEntries().reduce((sum, { transferSize = 0 }) => sum + transferSize, 0),
    );
    t.diagnostic(`first load: ${bytes} bytes`);
    assert.ok(bytes > 20_000 && bytes < 150_000, `${bytes}`);
    await tap("Pair this device");
    await shows("That code is wrong");
    await accessible();
  });

  await step("pairs by its link, with a key that cannot be exported", async () => {
    await page.goto(link);
    await shows("CNY · Asia/Shanghai");
    await page.getByRole("switch", { name: "Face ID" }).click();
    await page.getByRole("switch", { name: "Face ID", checked: true }).waitFor();
    await accessible();
    await tap("Start");
    await shows("What did you spend?");
    await accessible();
    assert.equal(
      await page.evaluate(
        async () => (await (await import("/app/core/storage.js")).load("key")).privateKey.extractable,
      ),
      false,
    );
  });

  await step("previews, logs, corrects and undoes", async () => {
    await page.getByLabel("Message").fill("lunch 45");
    await shows("¥45.00", page.locator(".preview"));
    assert.deepEqual(entries(), []);
    await say(page, "lunch 45");
    await shows("Recorded · verified in the ledger", newest);

    await tap("Edit", newest);
    await page.getByLabel("Amount").fill("54");
    await accessible();
    await tap("Save");
    await shows("Was ¥45.00", newest);
    assert.deepEqual(entries(), ["lunch 54.00"]);

    await tap("Undo", newest);
    await shows("Was ¥54.00", newest);
    assert.deepEqual(entries(), ["lunch 45.00"]);
  });

  await step("answers a question, and picks a category", async () => {
    await say(page, "paid for blorp");
    await shows("How much was blorp?", newest);
    await say(page, "12");
    await tap("Pick a category", newest);
    await accessible();
    await tap("Gifts");
    await shows("Gifts · Today", newest);
  });

  await step("shows a duplicate beside its twin", async () => {
    await say(page, "lunch 45");
    await shows("Already in the ledger", newest.locator(".side"));
    assert.equal(await newest.locator(".entry").count(), 2);
    await accessible();
    await tap("No, drop it", newest);
    await page.locator(".side").first().waitFor({ state: "detached" });
    assert.deepEqual(entries(), ["blorp 12.00", "lunch 45.00"]);
  });

  await step("never sends on the Enter that ends a composition", async () => {
    const keyboard = await context.newCDPSession(page);
    const input = page.getByLabel("Message");
    await input.fill("tea 9");
    await keyboard.send("Input.imeSetComposition", { text: "wu", selectionStart: 2, selectionEnd: 2 });
    await input.evaluate((field) => field.form.requestSubmit());
    await keyboard.send("Input.insertText", { text: "午" });
    await keyboard.send("Input.dispatchKeyEvent", {
      type: "keyDown",
      key: "Enter",
      text: "\r",
      windowsVirtualKeyCode: 229,
    });
    assert.equal(await input.inputValue(), "tea 9午");
    await input.fill("");
  });

  await step("approves a host's write only with the passkey, and shows its markup as text", async () => {
    assert.equal((await asHost({ name: MARKUP, amount: "2500" })).status, "needs_approval");
    await visit("Inbox");
    await shows(`Record ${MARKUP}`);
    await accessible();
    await seesOwner(false);
    await tap("Approve");
    await page.getByRole("alert").locator("p").waitFor();
    assert.equal(entries().length, 2);

    await seesOwner(true);
    await tap("Approve");
    await page.getByRole("button", { name: "Approve" }).waitFor({ state: "detached" });
    assert.ok(entries().includes(`${MARKUP} 2500.00`));
    await visit("Log");
    await shows(MARKUP, newest);
    assert.equal(await page.locator("main img").count(), 0);
  });

  await step("never draws a model's prose as a receipt", async () => {
    await say(page, "tell me a joke");
    await shows("Recorded <b>everything</b>.", newest.locator(".prose"));
    assert.equal(await newest.locator(".receipt").count(), 0);
  });

  await step("turns a photo into a draft, and speech into text", async () => {
    await page
      .getByLabel("Photo of a receipt")
      .setInputFiles({ name: "receipt.png", mimeType: "image/png", buffer: await page.screenshot() });
    await shows("Corner Shop, ¥86.40", newest);
    await tap("Yes, do it", newest);
    await shows("Recorded", newest.locator(".receipt"));

    const upload = page.waitForRequest("**/v1/transcriptions");
    await tap("Speak");
    await page.getByRole("button", { name: "Stop recording" }).waitFor();
    await page.waitForTimeout(600);
    await tap("Stop recording");
    assert.equal((await upload).headers()["content-type"], "audio/wav");
    assert.equal((await (await (await upload).response()).json()).status, "answered");
  });

  await step("sends a message once after being offline, and after a lost reply", async () => {
    await context.setOffline(true);
    await page.getByLabel("Message").fill("taxi 30");
    await page.keyboard.press("Enter");
    await shows("Queued, not written yet");
    await accessible();
    await context.setOffline(false);
    await shows("¥30.00", page.locator(".receipt"));

    await page.evaluate(() => {
      const real = window.fetch;
      window.fetch = async (path, options) => {
        const reply = await real(path, options);
        if (!options.headers.has("Idempotency-Key") || path !== "/v1/messages") return reply;
        window.fetch = real;
        throw new TypeError("lost");
      };
    });
    await page.getByLabel("Message").fill("metro 4");
    await page.keyboard.press("Enter");
    await eventually(async () =>
      assert.deepEqual(await page.evaluate(async () => (await import("/app/core/storage.js")).loadAll("outbox ")), []),
    );
    await shows("¥4.00", newest.locator(".receipt"));
    assert.deepEqual(
      entries().filter((entry) => /taxi|metro/.test(entry)),
      ["metro 4.00", "taxi 30.00"],
    );
    assert.equal(await page.locator(".bubble", { hasText: "metro 4" }).count(), 1);
  });

  await step("opens with the server down, and sends when it is next opened", async () => {
    run("stop");
    await page.reload();
    await shows("metro 4");
    await page.getByLabel("Message").fill("coffee 18");
    await page.keyboard.press("Enter");
    await shows("Queued, not written yet");
    await page.goto("about:blank");
    assert.ok(!entries().includes("coffee 18.00"));
    await page.goto(SITE);
    await shows("¥18.00", page.locator(".receipt"));
    assert.equal(entries().filter((entry) => entry === "coffee 18.00").length, 1);
  });

  await step("draws a query, and searches and edits the ledger", async () => {
    await say(page, "how much this month by category");
    await shows("Transport", newest.locator(".bar"));
    await accessible();
    await visit("Ledger");
    await shows("¥2,695.40");
    await accessible();
    await page.getByLabel("Search all entries").fill("taxi");
    await shows("1 entry · ¥30.00");
    await page.getByRole("button", { name: /taxi/ }).click();
    await tap("Remove this entry");
    await shows("Nothing by that name");
  });

  await step("imports a statement after a question, and sorts it by merchant", async () => {
    const csv = "Date,Description,Amount\n01/02/2026,Zorblax,-10.00\n03/02/2026,Zorblax,-12.50\n";
    await page
      .getByLabel("Import a statement")
      .setInputFiles({ name: "bank.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
    await tap("The day comes first");
    await shows("Nothing is written yet");
    await accessible();
    await tap("Continue");
    await tap("Approve");
    await shows("Imported the statement", page.locator("dialog .receipt"));
    await tap("Close");

    await page.getByLabel("Search all entries").fill("");
    await page.getByRole("button", { name: /^Sort/ }).click();
    await page.getByRole("button", { name: /Zorblax/ }).click();
    await tap("Travel");
    await page.getByRole("button", { name: /Zorblax/ }).waitFor({ state: "detached" });
    assert.match(run("say", "how much on travel in 2026"), /¥22.50/);
    await page.keyboard.press("Escape");
  });

  await step("sets a budget, signs a schedule, and accepts a review that a late entry reopens", async () => {
    await page.getByRole("link", { name: "Budgets and schedules" }).click();
    await tap("Add a budget");
    await page.getByLabel("Category").selectOption("health");
    await page.getByLabel("Amount a month").fill("100");
    // A sync may redraw the page while a form is open.
    await page.evaluate(async () => {
      const { state, update } = await import("/app/core/state.js");
      update({ revision: state.revision + 1 });
    });
    assert.equal(await page.getByLabel("Category").inputValue(), "health");
    await tap("Save");
    await shows("¥100.00 left");
    await visit("Log");
    await say(page, "rent 3000 every month on the 1st");
    await tap("Approve", newest);
    await shows("Scheduled: record rent", newest);
    await say(page, "review");
    const review = page.locator(".review");
    await tap("Looks right", review);
    await shows("Accepted", review);
    await say(page, "pharmacy 90");
    await shows("¥10.00 left of ¥100.00", newest);
    await shows("since you accepted it", review);
    await say(page, "monthly review");
    await accessible();
    const [saved] = await Promise.all([page.waitForEvent("download"), tap("Save as a page", newest)]);
    assert.match(saved.suggestedFilename(), /^steward-month-.*\.html$/);
    await visit("Ledger");
    await page.getByRole("link", { name: "Budgets and schedules" }).click();
    await shows("Next: ");
    await accessible();
    await page.getByRole("button", { name: /^End: record rent/ }).click();
    await page.getByText("Next: ").waitFor({ state: "detached" });
  });

  await step("pauses writes, and shows activity, memory, tokens and devices", async () => {
    run("say", "remember that my cat is Miso");
    await visit("Settings");
    await page.getByRole("switch", { name: "Pause" }).click();
    await shows("All writes are paused.");
    assert.equal((await asHost({ name: "tea", amount: "5" })).error.code, "paused");
    await accessible();
    await page.getByRole("switch", { name: "Pause" }).click();
    await page.getByRole("switch", { name: "Pause", checked: false }).waitFor();

    for (const [name, text] of [
      ["Activity", "Paused all writes"],
      ["Memory", "my cat is Miso"],
      ["Hosts and Shortcuts", "Claude"],
      ["Devices", "This device"],
    ]) {
      await page.getByRole("link", { name }).click();
      await shows(text);
      await accessible();
      await visit("Settings");
    }
  });

  await step("takes a note, a contact, a task and health figures", async () => {
    await visit("Log");
    await say(page, `file page garden: tomatoes ${MARKUP}`);
    await shows("Filed garden.md.", newest);
    await say(page, "add to page garden: beans");
    await shows("+beans", newest.locator("ins").locator(".."));
    await accessible();
    await tap("Approve", newest);
    await shows("Changed garden.md.", newest);
    await say(page, "search notes tomatoes");
    await shows("garden.md:1", newest);
    await shows(MARKUP, newest);

    await say(page, "tea with Wen 38");
    await shows("Recorded contact with Wen", newest);

    await say(page, "task: renew passport");
    await shows("Added the task", newest);
    await say(page, "my tasks");
    await tap("Done: renew passport");
    await shows("Ticked off: renew passport", newest);

    await visit("Settings");
    const now = `${new Date().toISOString().slice(0, 10)} 00:00:00 +0000`;
    const record = `<Record type="HKQuantityTypeIdentifierBodyMass" unit="kg" value="71.5" startDate="${now}" endDate="${now}"/>`;
    const buffer = Buffer.from(`<HealthData>${record}</HealthData>`);
    await page.getByLabel("Import Apple Health").setInputFiles({ name: "export.xml", mimeType: "text/xml", buffer });
    await shows("Recorded health figures");
    await visit("Log");
    await say(page, "weight trend");
    await shows("71.5 kg", newest);
    await accessible();
  });

  await step("keeps few of 10,000 items in the document, wherever it is scrolled", async (t) => {
    await visit("Log");
    await context.setOffline(true);
    const { most, frames } = await page.evaluate(async () => {
      const { state, update } = await import("/app/core/state.js");
      const item = state.items.find(({ outcome }) => outcome.status === "recorded" && outcome.receipts[0].entry.amount);
      const items = Array.from({ length: 10_000 }, (_, index) => ({
        ...item,
        id: crypto.randomUUID(),
        sent_at: undefined,
        text: `lunch ${index}`,
        at: new Date(Date.now() - index * 3e6).toISOString(),
      }));
      update({ items, older: undefined });
      const scroller = document.querySelector(".scroller");
      const frames = [];
      let most = 0;
      for (let frame = 0, last = performance.now(); frame < 600; frame++) {
        scroller.scrollTop -= frame % 100 === 99 ? 200_000 : 60;
        await new Promise(requestAnimationFrame);
        frames.push(performance.now() - last);
        last = performance.now();
        most = Math.max(most, document.querySelectorAll("article").length);
      }
      return { most, frames: frames.sort((one, other) => one - other) };
    });
    t.diagnostic(
      `at most ${most} items drawn; frames: median ${frames[300].toFixed(1)} ms, p99 ${frames[594].toFixed(1)} ms`,
    );
    assert.ok(most > 0 && most < 400, `${most}`);
    await context.setOffline(false);
  });

  await step("is wiped when it is revoked", async () => {
    run("devices", "revoke", "iPhone", `--recovery-code=${recovery.split(": ")[1]}`);
    await shows("This device was revoked");
    assert.deepEqual(await page.evaluate(async () => (await import("/app/core/storage.js")).loadAll("")), []);
  });

  assert.deepEqual(faults, []);
});
