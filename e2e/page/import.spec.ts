// Shadertoy's JSON, and shaders of the VS Code extension, through Open, drop and paste.

import { png } from "../support/images.ts";
import { flat, linkTo } from "../support/links.ts";
import { SITE } from "../support/server.ts";
import { program } from "../support/shadertoy.ts";
import { expect, test } from "../support/visits.ts";

test("Shadertoy's JSON opens with its credit, which a link keeps", async ({ visit, host }) => {
  const site = await host(SITE);
  const play = await visit(site.url + linkTo(flat("0, 0, 0")));
  const elsewhere: string[] = [];
  play.page.on("request", (request) => /^https?:/.test(request.url()) && !request.url().startsWith(site.url) && elsewhere.push(request.url()));
  await play.drawn();
  expect(site.requests.filter((path) => /-\w+\.(passes|shadertoy)\.wasm|devices|speaker|recorder/.test(path)), "one pasted shader needs none of these").toEqual([]);

  // The Bayer matrix ends in 86.
  await play.open("tide.json", program("texelFetch(iChannel0, ivec2(7, 0), 0).rg, 1", [["texture", 28], ["buffer", 258]]));
  await play.expectPixel(0, 0, [86, 0, 255]);
  await expect(play.notices).toContainText("Bayer (stand-in)");
  await expect(play.page.locator(".alerts")).toContainText("iChannel1 of Image shows Buffer B, and there is no such pass");
  expect(elsewhere).toEqual([]);

  const other = await visit(await play.copied(() => play.button("Share").click()));
  await other.expectPixel(0, 0, [86, 0, 255]);
  const credit = other.page.getByRole("note", { name: "Credit" });
  await expect(credit).toContainText("Tide <b> by someone");
  await expect(credit.getByRole("link")).toHaveAttribute("href", "https://www.shadertoy.com/view/0aB1cD");
});

test("pasted and dropped programs open, and damaged JSON leaves the source alone", async ({ visit }) => {
  const play = await visit(`./${linkTo(flat("0, 0, 0"))}`);
  await play.paste(program("0, 1, 0"));
  await play.expectPixel(0, 0, [0, 255, 0]);
  await play.paste(program("1, 0, 0").slice(0, -9));
  await expect(play.page.locator(".alerts")).toContainText("The pasted text was not opened: its JSON is cut short");
  await expect(play.source.content).toHaveText(flat("0, 1, 0"));

  const source = `#iChannel0 "file://art/dot.png"\n#iUniform float gain = 2.0 in { 0.0, 4.0 }\n${flat("texture(iChannel0, p).rgb * gain")}`;
  const dataTransfer = await play.page.evaluateHandle(
    ({ text, image }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(image)], "dot.png", { type: "image/png" }));
      transfer.items.add(new File([text], "main.glsl"));
      return transfer;
    },
    { text: source, image: [...png(1, 1, () => [10, 20, 30, 255])] },
  );
  await play.page.dispatchEvent("body", "drop", { dataTransfer });
  await play.expectPixel(0, 0, [20, 40, 60]);
  await expect(play.page.getByRole("group", { name: "gain" }).getByRole("slider")).toHaveAttribute("max", "4");
});
