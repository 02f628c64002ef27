// Writes a picture of every results page, with the default results and a large board, into target/screenshots.
// Arguments, such as `phone-dark`, choose among the screens.

import { large } from "./boards.js";
import { DESKTOP, PHONE, inRepo, launch, visit } from "./harness.js";

const SCREENS = {
  "desktop-light": DESKTOP,
  "desktop-dark": { ...DESKTOP, colorScheme: "dark" },
  "phone-light": PHONE,
  "phone-dark": { ...PHONE, colorScheme: "dark" },
};

/** Each step is the name of a link, which leads on from the page before. */
const TOURS = {
  default: ["Results", "Full table", "Charts", "Results", "MARB-A", "Houses", /^a heap/, /^Run 1/, "Results", "Three.js objects", "Tasks", "A candy cane", "Results", "Method"],
  large: ["Results", "Full table", "Charts", "Gallery", "Side by side", "Failures", "Runs", "Table", "Model 12 · high"],
};

const [browser, sites] = [await launch(), { default: {}, large: large() }];
for (const screen of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCREENS)) {
  for (const [board, steps] of Object.entries(TOURS)) {
    await visit(browser, async (page) => {
      for (const [at, name] of steps.entries()) {
        await page.getByRole("link", { name, exact: true }).first().click();
        if (name === "A candy cane") await page.getByTestId("viewer").nth(1).waitFor();
        if (at === 0) await page.getByTestId("ranking").waitFor();
        await page.waitForTimeout(1000);
        if (name !== "Results" || at === 0) await page.screenshot({ path: inRepo(`target/screenshots/${screen}-${board}-${at}.png`) });
      }
    }, { ...SCREENS[screen], ...sites[board] });
  }
}
await browser.close();
