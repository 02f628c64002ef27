// Writes a picture of every state of the page, wide and narrow, into target/screenshots, to be looked at.

import { download, drop, inRepo, launch, picture, practice, visit } from "./harness.js";

const SCREENS = {
  desktop: { viewport: { width: 1360, height: 860 } },
  phone: { viewport: { width: 390, height: 800 }, colorScheme: "dark" },
};

const browser = await launch();
for (const [screen, options] of Object.entries(SCREENS)) {
  await visit(browser, async (page, { host }) => {
    const shoot = (state, fullPage = screen === "phone", target = page) =>
      target.screenshot({ path: inRepo(`target/screenshots/${screen}-${state}.png`), fullPage });
    const click = (name) => page.getByRole("button", { name, exact: true }).first().click();
    const drawn = (state, fullPage) => picture(page).then(() => shoot(state, fullPage));

    await shoot("start");
    await page.getByRole("button", { name: "Paste" }).click();
    await shoot("paste");
    await click("Close");
    await drop(page, [{ name: "notes.step", content: "not a STEP file" }]);
    await page.getByTestId("error").waitFor();
    await shoot("error");
    await drop(page, [{ name: "asset.ts", content: "Array.prototype.indexOf.call({ length: 2 ** 52 }, 1);" }]);
    await page.getByText("Running the module").waitFor();
    await shoot("progress");
    await click("Cancel");
    await shoot("cancelled");
    await drop(page, [{ name: "asset.ts", content: "export default () => missing;" }]);
    await page.getByText("There is no geometry").waitFor();
    await shoot("no-geometry");
    await drop(page, [practice.flawed, practice.reference]);
    await picture(page);
    await drop(page, [practice.good]);
    await drawn("better", true);

    for (const lane of ["assembly", "house", "object"]) {
      await page.goto(host.url);
      await page.getByTestId(`example-${lane}`).click();
      await drawn(lane);
      await page.getByTestId("finding").first().click();
      await drawn(`${lane}-finding`);
      await page.getByTestId("finding").first().click();
      if (lane === "assembly") {
        await page.getByLabel("Colour the parts").selectOption("By error");
        await page.getByLabel("Section plane").selectOption("Section Y");
        await page.getByLabel("Explode").fill("0.3");
      } else if (lane === "house") {
        await click("Plan");
      } else {
        await click("Fit");
        await page.getByText("Parts of the task").click();
        await click("Item 1");
      }
      await drawn(`${lane}-tools`);
      const report = await page.context().newPage();
      await report.setContent(await download(page, "download-html"));
      await shoot(`${lane}-report`, true, report);
      await report.close();
    }
  }, options);
}
await browser.close();
