// Times the site on a submission and its reference, chosen the moment that a new page has loaded, and prints the result as
// JSON. `cargo xtask bench` runs it.

import { launch, verdict, visit } from "../tests/harness.js";

const [submission, reference] = process.argv.slice(2);
const browser = await launch();
const result = await visit(browser, async (page) => {
  await page.evaluate(() => {
    window.timing = new Promise((resolve) => {
      let start, last, longestPause = 0;
      addEventListener("change", () => (start = last = performance.now()), { capture: true, once: true });
      setInterval(() => {
        const now = performance.now();
        [longestPause, last] = [start ? Math.max(longestPause, now - last) : 0, now];
      }, 10);
      new MutationObserver(() => {
        if (!document.querySelector("[data-testid=verdict], [data-testid=error]")) return;
        resolve({ seconds: (performance.now() - start) / 1000, longest_pause_seconds: longestPause / 1000 });
      }).observe(document.body, { childList: true, subtree: true });
    });
  });
  if (reference) await page.getByTestId("reference").setInputFiles(reference);
  await page.getByTestId("submission").setInputFiles(submission);
  return { ...(await page.evaluate(() => window.timing)), verdict: await verdict(page) };
});
await browser.close();
console.log(JSON.stringify(result));
