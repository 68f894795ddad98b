// Nothing that a user does by the way destroys an edited shader.

import { flat, linkTo } from "../support/links.ts";
import type { Playground } from "../support/playground.ts";
import { expect, test } from "../support/visits.ts";

const shows = (play: Playground, text: string | RegExp) => expect(play.source.content).toHaveText(text);

/** The first file of each stored draft. */
const stored = async (play: Playground) => {
  const items = await play.page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.includes("draft")));
  return items.map(([, draft]) => JSON.parse(draft.replace(/^\d+ /, "")).scene.program.files[0].text).sort();
};

async function openExample(play: Playground): Promise<void> {
  await play.button("Examples").click();
  await play.button("Start from a blank shader").click();
  await shows(play, /mainImage/);
}

test("a reload keeps the last keystroke, and goes on with the same draft", async ({ visit }) => {
  const play = await visit();
  await play.paste("// on");
  await play.page.keyboard.type("e");
  await play.page.reload();
  await shows(play, "// one");
  await play.paste("// two");
  await expect.poll(() => stored(play)).toEqual(["// two"]);
});

test("leaving saves an edit that the page was too busy to render", async ({ visit }) => {
  const play = await visit();
  await play.paste("// on");
  await expect.poll(() => stored(play)).toEqual(["// on"]);
  const saved = await play.source.content.evaluate((content) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "e");
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    dispatchEvent(new Event("beforeunload"));
    return Object.values(localStorage).join();
  });
  expect(saved).toContain("// one");
});

test("the list of drafts has an edit that was still waiting to be saved", async ({ visit }) => {
  const play = await visit();
  await play.page.clock.pauseAt(Date.now() + 60_000);
  await play.paste("// just now");
  expect(await stored(play)).toEqual([]);
  await play.button("Drafts").click();
  await expect(play.dialog).toContainText("// just now");
});

test("an example, a link and Back leave each edit where it was", async ({ visit }) => {
  const play = await visit();
  await play.paste("// mine");
  await openExample(play);
  await play.page.goto(linkTo(flat("1, 0, 0")));
  await shows(play, flat("1, 0, 0"));
  await play.paste("// theirs, edited");
  await expect(play.page, "the address no longer holds the link").toHaveURL(/\/$/);
  await play.paste("// theirs, edited again");

  await play.page.goBack();
  await shows(play, /mainImage/);
  await play.page.goBack();
  await shows(play, "// mine");
  expect(await stored(play)).toEqual(["// mine", "// theirs, edited again"]);
  await play.page.reload();
  await shows(play, "// mine");
  await play.page.goForward();
  await play.page.goForward();
  await shows(play, "// theirs, edited again");
});

test("two tabs keep their own edits, and either can reopen or delete the other's", async ({ visit, profile }) => {
  const context = await profile();
  const first = await visit("./", context);
  await first.paste("// first");
  await expect.poll(() => stored(first)).toEqual(["// first"]);

  const second = await visit("./", context);
  await shows(second, "// first");
  await second.paste("// second");
  await first.paste("// first, later");
  await expect.poll(() => stored(first)).toEqual(["// first, later", "// second"]);
  await second.page.reload();
  await shows(second, "// second");
  await first.page.close();

  await second.button("Drafts").click();
  await second.button(/first, later/).click();
  await shows(second, "// first, later");
  await second.button("Drafts").click();
  await second.dialog.getByRole("listitem").filter({ hasText: "// second" }).getByLabel("Delete this draft").click();
  await second.button("Delete for good").click();
  await expect(second.dialog.getByRole("listitem")).toHaveText([/first, later/]);
  expect(await stored(second)).toEqual(["// first, later"]);
});

test("full storage gives a notice, until there is room again", async ({ visit }) => {
  const play = await visit();
  await play.page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(`filler${key++}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await play.paste(flat("0, 1, 0"));
  await expect(play.page.getByRole("alert")).toContainText("storage is full");
  await play.expectPixel(0, 0, [0, 255, 0]);
  await play.page.evaluate(() => localStorage.clear());
  await play.paste("// saved");
  await expect(play.page.getByRole("alert")).toBeEmpty();
  expect(await stored(play)).toEqual(["// saved"]);
});

test("blocked storage gives a notice, and Back and a reload still keep the edit", async ({ visit, profile }) => {
  const context = await profile();
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  const play = await visit("./", context);
  await play.paste("// unsaved");
  await expect(play.page.getByRole("alert")).toContainText("blocks storage");
  await openExample(play);
  await play.page.goBack();
  await shows(play, "// unsaved");
  await play.page.reload();
  await shows(play, "// unsaved");
});
