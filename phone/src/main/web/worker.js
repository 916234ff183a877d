// The server puts RELEASE before this: the app's files, and a digest of them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const NEWS = {
  approval: { en: "Something is waiting for your approval.", zh: "有一项操作等待你批准。" },
  unconfirmed: { en: "A write is not confirmed, and needs a look.", zh: "有一笔写入尚未确认，请查看。" },
  review: { en: "A review is ready.", zh: "回顾已生成。" },
  budget: { en: "A budget is running out.", zh: "有一项预算快用完了。" },
  briefing: { en: "Your morning briefing is ready.", zh: "今天的简报已生成。" },
  reminder: { en: "You have a reminder.", zh: "你有一条提醒。" },
  notice: { en: "Something needs a look.", zh: "有一件事需要你查看。" },
};

worker.addEventListener("install", (event) =>
  event.waitUntil(
    caches
      .open(RELEASE.version)
      .then((cache) => cache.addAll(RELEASE.files))
      .then(() => worker.skipWaiting()),
  ),
);

worker.addEventListener("activate", (event) =>
  event.waitUntil(
    caches
      .keys()
      .then((names) => Promise.all(names.filter((name) => name !== RELEASE.version).map((name) => caches.delete(name))))
      .then(() => worker.clients.claim()),
  ),
);

worker.addEventListener("fetch", (event) => {
  const path = new URL(event.request.url).pathname.replace(/^\/pair$/, "/");
  if (event.request.method === "GET" && RELEASE.files.includes(path)) {
    event.respondWith(
      caches.match(path, { cacheName: RELEASE.version, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
    );
  }
});

// iOS ends a subscription whose push shows nothing.
worker.addEventListener("push", (event) => {
  const { kind, waiting } = event.data?.json() ?? {};
  const body = (Reflect.get(NEWS, kind) ?? NEWS.notice)[navigator.language.startsWith("zh") ? "zh" : "en"];
  event.waitUntil(
    Promise.allSettled([
      worker.registration.showNotification("Steward", { body, tag: waiting ? "inbox" : "log", icon: "/app/icon.png" }),
      waiting && navigator.setAppBadge?.(waiting),
    ]),
  );
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(
    worker.clients.matchAll({ type: "window" }).then(([open]) => {
      open?.postMessage(event.notification.tag);
      return open ? open.focus() : worker.clients.openWindow(`/#${event.notification.tag}`);
    }),
  );
});
