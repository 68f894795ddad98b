// The way back from each act that takes work away.

import { storedImages, storedSources } from "../support/drafts.ts";
import { offerImage, photo, SHOWS_PHOTO } from "../support/images.ts";
import { flat, linkTo } from "../support/links.ts";
import { expect, test } from "../support/visits.ts";

test("a removed file comes back by Undo, and after a reload from Drafts", async ({ visit }) => {
  const play = await visit(linkTo(flat("LEVEL, 0, 0")));
  await play.button("Add a file or a pass").click();
  await play.button("Add").click();
  await play.paste("#define LEVEL 0.2");
  const remove = async () => {
    await play.button("Rename or remove this file").click();
    await play.button("Remove the file and its text").click();
    await expect(play.problems.first()).toContainText("LEVEL");
  };
  await remove();
  await play.button("Undo").click();
  await expect(play.source.content).toHaveText("#define LEVEL 0.2");
  await play.drawn();

  await remove();
  await play.page.reload();
  await play.button("Drafts").click();
  await expect(play.dialog.getByRole("listitem")).toHaveCount(2);
  await play.dialog.getByRole("button", { name: /mainImage/ }).last().click();
  await play.expectPixel(0, 0, [51, 0, 0]);
});

test("a shader that another was pasted over comes back by Undo, and after a reload from Drafts", async ({ visit }) => {
  const [mine, theirs] = [`// My own work\n${flat("1, 0, 0")} // The end`, flat("0, 1, 0")];
  const play = await visit();
  await play.paste(mine);
  await play.expectPixel(0, 0, [255, 0, 0]);
  await expect(play.button("Undo"), "an example is nobody's work").toHaveCount(0);
  await play.paste(theirs);
  await play.expectPixel(0, 0, [0, 255, 0]);
  await play.button("Undo").click();
  await play.expectPixel(0, 0, [255, 0, 0]);

  await play.paste(theirs);
  await play.page.reload();
  await play.expectPixel(0, 0, [0, 255, 0]);
  await play.button("Drafts").click();
  await expect(play.dialog.getByRole("listitem")).toHaveCount(2);
  await play.button(/My own work/).click();
  await play.expectPixel(0, 0, [255, 0, 0]);
});

test("an image that a generated texture replaced comes back by Undo", async ({ visit }) => {
  const play = await visit(linkTo(SHOWS_PHOTO));
  await offerImage(play, "photo.png", photo(8));
  await play.expectPixel(0, 0, [0, 51, 102]);
  await play.field("iChannel0 texture").selectOption("white");
  await play.expectPixel(0, 0, [0, 255, 255]);
  await play.field("iChannel0 texture").selectOption("black");
  await expect(play.notices).toContainText("iChannel0 no longer shows photo.png");
  await play.button("Undo").click();
  await play.expectPixel(0, 0, [0, 51, 102]);
});

test("a double click deletes no draft, and a deleted one comes back with its image", async ({ visit, profile }) => {
  const context = await profile();
  const first = await visit(linkTo(SHOWS_PHOTO), context);
  await offerImage(first, "photo.png", photo(256));
  await first.expectPixel(0, 0, [0, 51, 102]);
  await expect.poll(() => storedImages(first)).toHaveLength(1);
  await first.page.close();

  const play = await visit(linkTo(flat("1, 1, 1")), context);
  await play.button("Drafts").click();
  await play.button("Delete this draft").dblclick();
  await expect(play.button("Delete")).toBeVisible();
  expect(await storedSources(play)).toEqual([SHOWS_PHOTO]);
  await play.button("Delete").dblclick();
  await expect(play.dialog).toContainText("Deleted");
  expect([await storedSources(play), await storedImages(play)]).toEqual([[], []]);

  await play.button("Close").click();
  await play.button("Drafts").click();
  await play.button("Undo").click();
  await expect.poll(() => storedImages(play)).toHaveLength(1);
  await (await visit("./", context)).expectPixel(0, 0, [0, 51, 102]);
});
