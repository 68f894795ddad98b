import { expect, Playground, test } from "../support/playground.ts";
import { vulkan } from "./shaders.ts";

const BEFORE = vulkan("float red = 0.2;\ncolour = vec4(red, 0.0, 0.0, 1.0);");
// The new statement renumbers every id after it.
const AFTER = BEFORE.replace("colour = ", "if (gl_FragCoord.x < 4.0) red = 0.6;\ncolour = ");

async function pin(play: Playground): Promise<void> {
  await play.load(BEFORE);
  await play.tab("Compare").click();
  await play.button("Pin the present state").click();
  await expect(play.page.getByText("The same as the pinned module")).toBeVisible();
  await expect(play.page.getByText("The pictures are identical.")).toBeVisible();
}

test("the diff ignores renumbering and keeps the source's colours", async ({ play, page }) => {
  await pin(play);
  await play.paste(AFTER);
  const added = await play.listing.row(/FOrdLessThan/);
  await expect(added).toHaveClass(/added/);
  await expect(await play.listing.row(/CompositeConstruct/)).not.toHaveClass(/added|removed/);
  const [band] = /band-\d/.exec(await (await play.source.row("gl_FragCoord")).getAttribute("class"));
  await expect(added).toContainClass(band);

  await expect(page.getByText("The pictures differ in 64 pixels (25.0%), by at most 102 of 255.")).toBeVisible();
  const picture = (name: string) => page.getByRole("figure", { name }).locator("canvas");
  await play.expectPixel(0, 0, [51, 0, 0], picture("Pinned"));
  await play.expectPixel(0, 0, [153, 0, 0], picture("Now"));
  await play.expectPixel(0, 0, [255, 0, 0], picture("Difference"));
  await play.expectPixel(8, 0, [0, 0, 0], picture("Difference"));

  await play.button("Unpin").click();
  await expect(play.tab("Diff")).toHaveCount(0);
});

test("a change of target is a difference", async ({ play }) => {
  await pin(play);
  await play.field("Target").selectOption("vulkan1.3");
  await expect(play.listing.rows("added").first()).toContainText("Module Version 10600");
  await expect(play.listing.rows("removed").first()).toContainText("Module Version 10000");
});
