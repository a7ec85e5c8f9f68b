// Usage: node record.cjs PLAYWRIGHT ENDPOINT SITE. Writes notes.har, notes.har.zip and trace.zip.
const [playwright, endpoint, site] = process.argv.slice(2);

(async () => {
  const browser = await require(playwright).chromium.connectOverCDP(endpoint);
  const context = await browser.newContext({recordHar: {path: "notes.har"}});
  await context.tracing.startHar("notes.har.zip");
  await context.tracing.start({snapshots: true});
  const page = await context.newPage();
  page.on("dialog", dialog => dialog.accept());
  await page.goto(site);
  await page.fill("#user", "ada");
  await page.fill("#word", "SECRET pass&word");
  await page.click("#login button");
  await page.waitForSelector("li:nth-child(2)");
  await page.click("#rename");
  await page.waitForSelector("h1:text('Renamed')");
  await page.click("#absent", {timeout: 50}).catch(() => {});
  await context.tracing.stop({path: "trace.zip"});
  await context.tracing.stopHar();
  await context.close();
  await browser.close();
})();
