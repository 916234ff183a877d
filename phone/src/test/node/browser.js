import { execFileSync } from "node:child_process";
import { chromium, devices } from "playwright-core";

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export const IPHONE = {
  ...devices["iPhone 15"],
  viewport: { width: 393, height: 780 },
  timezoneId: "Asia/Shanghai",
  locale: "en-GB",
};

export const launch = () =>
  chromium.launch({ executablePath, args: ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"] });

/** A Face ID that always sees its owner, until it is told otherwise. */
export async function addFaceId(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("WebAuthn.enable");
  const { authenticatorId } = await session.send("WebAuthn.addVirtualAuthenticator", {
    options: { protocol: "ctap2", transport: "internal", hasUserVerification: true, isUserVerified: true },
  });
  return (isUserVerified) => session.send("WebAuthn.setUserVerified", { authenticatorId, isUserVerified });
}

export async function say(page, text) {
  await page.locator(".composer form > input").fill(text);
  await page.keyboard.press("Enter");
  await page.locator(".bubble", { hasText: text }).last().waitFor();
  await page.locator(".queued").waitFor({ state: "detached" });
}
