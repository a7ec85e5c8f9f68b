// Usage: node record.cjs PLAYWRIGHT ENDPOINT SITE. Uses Swagger UI, and writes shop.har and trace.zip.
const [playwright, endpoint, site] = process.argv.slice(2);

(async () => {
  const browser = await require(playwright).chromium.connectOverCDP(endpoint);
  const context = await browser.newContext({recordHar: {path: "shop.har"}, httpCredentials: {username: "ada", password: "SECRET-basic"}});
  await context.tracing.start();
  await context.addInitScript(word => { window.w = word; }, "SECRET init words");
  await context.addCookies([{name: "jar", value: "SECRET-jar-5d1e", url: site}]);
  const page = await context.newPage();
  await page.goto(site);
  await page.click("button.authorize");
  await page.fill(".auth-container input", "SECRET-key-77c0");
  await page.click(".auth-btn-wrapper .authorize");
  await page.click(".btn-done");
  await page.click("#operations-default-orders button");
  await page.click(".try-out__btn");
  await page.click(".execute");
  await page.waitForSelector(".live-responses-table");
  await page.evaluate(word => word.length, "SECRET bare words");
  await page.evaluate(given => given, {list: ["SECRET9listed"], pin: 90210417, user: "ada", selector: "#swagger-ui"});
  await page.evaluate(word => { throw new Error("refused " + encodeURIComponent(word)); }, "SECRET thrown/word").catch(() => {});
  await page.evaluate("window.password = 'SECRET4inline'");
  await page.keyboard.type("SECRET keys");
  await context.request.post(site + "/api/login", {data: {password: "SECRET posted"}});
  await context.request.post(site + "/api/login", {multipart: {password: "SECRET part"}});
  await context.request.post(site + "/api/login", {data: Buffer.from("pwd=SECRET+buffer")});
  await context.tracing.stop({path: "trace.zip"});
  await context.close();
  await browser.close();
})();
