// A shader with many files: folders, zip files, libraries, and their links and drafts.

import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { flat, linkTo } from "../support/links.ts";
import type { Playground } from "../support/playground.ts";
import { expect, test } from "../support/visits.ts";

const including = (path: string, colour = "TINT") => `#include "${path}"\n${flat(colour)}`;

/** It has two files of one name, and far more than any shader includes. */
const LIBRARY = {
  "colour/tint.glsl": '#include "../maths/const.glsl"\n#define TINT 0, ONE, 0',
  "colour/const.glsl": "#define BLUE 0, 0, 1",
  "maths/const.glsl": "#define ONE 1",
  ...Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`noise/n${at}.glsl`, `float n${at};`])),
};

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

async function choose(play: Playground, button: string, files: string | string[]): Promise<void> {
  const [chooser] = await Promise.all([play.page.waitForEvent("filechooser"), play.button(button).click()]);
  await chooser.setFiles(files);
}

const tabs = (play: Playground) => play.page.getByRole("tablist", { name: "Files" }).getByRole("tab");

test("a dropped folder keeps its paths, links only what is used, and is saved whole", async ({ visit, folder }) => {
  const play = await visit(linkTo(flat("0, 0, 0")));
  const root = await folder({
    "a/helper.glsl": "float domain(float x) { return x; } // main()",
    "lib/tint.glsl": '#include "one.glsl"\n#define TINT 0, ONE, 0',
    "lib/one.glsl": "#define ONE 1",
    "src/sky.frag": including("../lib/tint.glsl"),
    ".git/hidden.glsl": "",
    "README.md": "void main() {}",
  });
  const session = await play.page.context().newCDPSession(play.page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 20, data: { items: [], files: [root], dragOperationsMask: 1 } });
  }
  await expect(tabs(play)).toHaveText(["src/sky.frag", "lib/tint.glsl", "lib/one.glsl", "a/helper.glsl"]);
  await play.expectPixel(0, 0, [0, 255, 0]);
  await expect(play.page.getByTitle("Nothing includes this file")).toHaveText(["a/helper.glsl"]);

  await play.button("Share").click();
  await expect(play.dialog).toContainText("nothing includes them: a/helper.glsl");
  const link = await play.field("Link").inputValue();
  await play.button("Close").click();

  await play.button("All files").click();
  const saved = await play.downloaded(() => play.button("Save all as a zip file").click());
  await play.field("Find a file").fill("help");
  await play.page.keyboard.press("Enter");
  await expect(play.tab("a/helper.glsl")).toHaveAttribute("aria-selected", "true");
  await expect(play.tab("a/helper.glsl")).toBeInViewport({ ratio: 0.95 });

  const contents = unzipSync(saved.bytes);
  expect([saved.name, strFromU8(contents["lib/one.glsl"])]).toEqual(["sky.zip", "#define ONE 1"]);
  await play.open("sky.zip", Buffer.from(zipSync({ ...contents, "lib/one.glsl": strToU8("#define ONE 0.4") })));
  await play.expectPixel(0, 0, [0, 102, 0]);
  await expect(tabs(play)).toHaveCount(4);

  await play.page.goto(link);
  await expect(tabs(play)).toHaveText(["src/sky.frag", "lib/tint.glsl", "lib/one.glsl"]);
  await play.expectPixel(0, 0, [0, 255, 0]);
});

test("a missing include is taken from a library, in a folder of any name, a zip file or single files", async ({ visit, folder }) => {
  const play = await visit(linkTo(including("lib/colour/tint.glsl")));
  await expect(play.page.getByRole("group", { name: "Missing files" })).toContainText("lib/colour/tint.glsl is missing");
  const root = await folder(LIBRARY);
  await choose(play, "Add a folder…", root);
  await play.expectPixel(0, 0, [0, 255, 0]);
  await expect(tabs(play)).toHaveText(["shader.glsl", "lib/colour/tint.glsl", "lib/maths/const.glsl"]);
  await play.paste(including("lib/colour/const.glsl", "BLUE"));
  await play.expectPixel(0, 0, [0, 0, 255]);

  const project = under("demo-main", { ...under("lib", LIBRARY), "demo.frag": including("lib/colour/tint.glsl") });
  await play.open("demo.zip", Buffer.from(zipSync(Object.fromEntries(Object.entries(project).map(([path, text]) => [path, strToU8(text)])))));
  await expect(tabs(play)).toHaveText(["demo.frag", "lib/colour/tint.glsl", "lib/maths/const.glsl"]);
  await expect(play.page.getByRole("alert")).toContainText("61 files that nothing includes were left out");
  await play.offer("broken.zip", "This is no zip file, though it is long enough for one.");
  await expect(play.page.getByRole("alert")).toContainText("broken.zip was not opened");

  await play.open("other.frag", including("x/colour/tint.glsl"));
  await choose(play, "Add files…", [`${root}/colour/tint.glsl`, `${root}/maths/const.glsl`]);
  await expect(tabs(play)).toHaveText(["other.frag", "x/colour/tint.glsl", "x/maths/const.glsl"]);
  await play.expectPixel(0, 0, [0, 255, 0]);
});

test("any file is renamed or made the main one, notes name their file, and F8 crosses files", async ({ visit }) => {
  const play = await visit(linkTo(""));
  const files = { "lib.h": "\nfloat twice;\nfloat bad = oops;", "blue.frag": flat("0, 0, 1") };
  await play.load(`#include "lib.h"\nfloat twice;\n${flat("1, 0, 0")}`, { files });
  await expect(play.problems.filter({ hasText: "twice" })).toContainText("(lib.h, line 2)");
  await play.source.content.press("F8");
  await expect(play.source.root.locator(".cm-activeLineGutter")).toHaveText("2");
  await play.source.content.press("F8");
  await expect(play.source.root.locator(".cm-activeLineGutter")).toHaveText("3");
  await expect(play.source.content).toContainText("oops");

  await play.tab("blue.frag").click();
  await play.button("Rename or remove this file").click();
  await play.button("Make it the main shader").click();
  await play.expectPixel(0, 0, [0, 0, 255]);
  await play.tab("blue.frag").dblclick();
  await expect(play.field("Name")).toBeFocused();
  await play.page.keyboard.type("sea.frag\n");
  await expect(tabs(play)).toHaveText(["sea.frag", "shader.glsl", "lib.h"]);
});

test("drafts have titles and pictures, and the versions of one shader share a row", async ({ visit, profile }) => {
  const context = await profile();
  const version = (colour: string) => `// Evening sky\nfloat one, two;\nfloat three;\n${flat(colour)}`;
  const first = await visit(linkTo(""), context);
  await first.paste(version("1, 0, 0"));
  await first.expectPixel(0, 0, [255, 0, 0]);
  await first.button("Drafts").click();
  await first.page.close();

  const play = await visit(linkTo(""), context);
  await play.paste(version("0, 1, 0"));
  await play.button("Drafts").click();
  const rows = play.dialog.getByRole("button", { name: /^Evening sky/ });
  await expect(rows).toHaveCount(1);
  await play.expectPixel(0, 0, [0, 255, 0], rows.locator("canvas"));
  await play.button("1 earlier version").click();
  await play.expectPixel(0, 0, [255, 0, 0], rows.last().locator("canvas"));
});
