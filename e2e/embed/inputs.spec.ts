// An element's `uniforms` and `textures`.

import { photo, SHOWS_PHOTO } from "../support/images.ts";
import { flat, linkTo } from "../support/links.ts";
import { expect, expectColour, test } from "./host.ts";

const SOURCE = `uniform float gain, red; uniform int steps;\n${flat("red, gain * 0.4, float(steps) * 0.6")}`;

test("a value that the shader cannot take is refused with the cause, and the rest are set", async ({ article }) => {
  const attributes = `uniforms="red=0.2; gain=0,5; steps=0.7; gian=2" textures="photo=noise"`;
  const embed = (await article(`<triptych-shader ${attributes}><pre>${SOURCE}</pre></triptych-shader>`)).locator("triptych-shader");
  await expectColour(embed, [51, 102, 153]);
  for (const cause of ["gain takes 1 number, not 2", "0.7 is not a whole number", "no input named gian", "no texture named photo"]) {
    await expect(embed.getByRole("alert")).toContainText(cause);
  }
});

test("Share's element leaves out the value of an input that is gone", async ({ visit }) => {
  const play = await visit(linkTo(SOURCE, { view: {}, inputs: { values: { gain: [2], gone: [3] } } }));
  await play.drawn();
  await play.button("Share").click();
  await expect(play.field("HTML element")).toHaveValue(/ uniforms="gain=2"/);
});

test("Open in playground says which image its link could not hold", async ({ article, visit }) => {
  const element = `<triptych-shader textures="iChannel0=photo.png"><pre>${SHOWS_PHOTO}</pre></triptych-shader>`;
  const embed = (await article(element, { files: { "photo.png": photo(700) } })).locator("triptych-shader");
  await expectColour(embed, [0, 51, 102]);
  const link = embed.getByRole("link", { name: "Open in playground" });
  await link.focus();
  const opener = await visit(await link.getAttribute("href"));
  await expect(opener.notices).toContainText("The image photo.png was too large");
});
