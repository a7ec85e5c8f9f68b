// Records one visit to a page with Playwright, as visit.har and visit.zip.
const [, , playwright, endpoint, url] = process.argv;

(async () => {
  const browser = await require(playwright).chromium.connectOverCDP(endpoint);
  const context = await browser.newContext({ recordHar: { path: 'visit.har', content: 'embed' } });
  await context.tracing.start({ snapshots: true });
  const page = await context.newPage();
  await page.goto(url);
  await page.waitForSelector('.opblock');
  await context.tracing.stop({ path: 'visit.zip' });
  await context.close();
  await browser.close();
})();
