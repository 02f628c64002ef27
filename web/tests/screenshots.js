// Writes a picture of every state of the page, wide and narrow, light and dark, into target/screenshots, to be looked at.
// Arguments, such as `phone-dark`, choose among the screens.

import {
  DESKTOP, PHONE, answer, asset, corpus, download, drop, inRepo, launch, picture, practice, press, redrilled, scratch, visit, withCorpus,
} from "./harness.js";
import { BALL_TASK, NAMELESS_BALL, siteWithStandIn } from "./stand-in.js";

const SCREENS = {
  "desktop-light": DESKTOP,
  "desktop-dark": { ...DESKTOP, colorScheme: "dark" },
  "phone-light": PHONE,
  "phone-dark": { ...PHONE, colorScheme: "dark" },
};

const site = siteWithStandIn(scratch()("site"), { isServed: true });
const browser = await launch();
for (const screen of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCREENS)) {
  await visit(browser, async (page, { host }) => {
    const shoot = (state, target = page) => target.screenshot({ path: inRepo(`target/screenshots/${screen}-${state}.png`) });
    const drawn = (state) => page.getByTestId("viewer").waitFor().then(() => page.waitForTimeout(500)).then(() => shoot(state));

    await shoot("start");
    await page.getByRole("button", { name: "Paste" }).click();
    await shoot("paste");
    await press(page, "Close");
    await drop(page, [{ name: "cut.step", content: "ISO-10303-21;" }]);
    await page.getByTestId("error").waitFor();
    await shoot("error");
    await drop(page, [asset("Array.prototype.indexOf.call({ length: 2 ** 52 }, 1);")]);
    await page.getByText("Running the module").waitFor();
    await shoot("progress");
    await press(page, "Cancel");
    await shoot("cancelled");
    await drop(page, [{ name: "asset.ts", content: "export default () => missing;" }]);
    await page.getByText("There is no geometry").waitFor();
    await shoot("no-geometry");
    await drop(page, [practice.flawed, practice.reference]);
    await page.getByTestId("candidate").locator("img").nth(1).waitFor();
    await shoot("question");
    await answer(page, "reference.step");
    await picture(page);
    await drop(page, [practice.good]);
    await page.getByTestId("changes").waitFor();
    await drawn("better");
    await drop(page, [{ name: "notes.txt", content: "Remember the milk" }]);
    await page.getByTestId("error").waitFor();
    await drawn("refused");

    for (const lane of ["assembly", "house", "object"]) {
      await page.goto(host.url);
      await page.getByTestId(`example-${lane}`).click();
      await drawn(lane);
      await page.getByTestId("finding").nth(1).click();
      await drawn(`${lane}-finding`);
      await page.getByTestId("finding").nth(1).click();
      await press(page, "Fit");
      if (lane === "assembly") {
        await page.getByLabel("Colour the parts").selectOption("By error");
        await page.getByLabel("Section plane").selectOption("Section Y");
        await press(page, "Reference");
      } else if (lane === "house") {
        await press(page, "Plan");
        await page.getByTestId("finding").filter({ hasText: /^window/ }).click();
        await drawn("house-window");
        await page.getByTestId("finding").filter({ hasText: /^window/ }).click();
        await press(page, "Fit");
      } else {
        await page.getByText("Parts of the task").click();
        await press(page, "Item 1");
      }
      await drawn(`${lane}-tools`);
      const report = await page.context().newPage();
      await report.setContent(await download(page, "download-html"));
      await shoot(`${lane}-report`, report);
      await report.close();
    }

    await page.goto(host.url);
    await page.getByTestId("task").selectOption("practice");
    await drop(page, [redrilled()]);
    await drawn("changed");
    await page.getByTestId("finding").first().click();
    await drawn("changed-finding");

    await page.goto(host.url);
    await drop(page, [{ name: "task.yaml", content: BALL_TASK }, { name: "asset.ts", content: NAMELESS_BALL }]);
    await drawn("sight-offer");
    await page.getByRole("button", { name: "Download it" }).click();
    await page.getByText("Found by sight").waitFor();
    await press(page, "Yes");
    await page.getByText("says a person").waitFor();
    await page.getByText("Parts of the task").click();
    await press(page, "Item 1");
    await drawn("sight");

    if (withCorpus.skip) return;
    await page.goto(host.url);
    await page.getByTestId("reference").setInputFiles(corpus("assembly/reference.step.gz"));
    await page.getByTestId("submission").setInputFiles(corpus("assembly/runs/frontier.step.gz"));
    await drawn("gantry");
    await page.getByTestId("finding").filter({ hasText: /wheel/i }).first().click();
    await drawn("gantry-finding");
  }, { ...SCREENS[screen], site });
}
await browser.close();
