// Which of light and dark an embed is.

import { create } from "./create.ts";

/** Whether a CSS colour, in whatever notation, is nearer to white than to black. */
function isLight(colour: string): boolean {
  const context = create("canvas", { width: 1, height: 1 }).getContext("2d", { willReadFrequently: true });
  if (!context) return false;
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = context.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 1.5 * 255;
}

/**
 * Sets the theme of `root` from the `theme` of `element`, and gives what sets it again. Without one it is the page's
 * `color-scheme`. Many dark pages declare none, and are known by their light text.
 */
export function followTheme(element: HTMLElement, frame: HTMLElement, root: HTMLElement): () => void {
  const update = (): void => {
    const { colorScheme, color } = getComputedStyle(frame);
    const page = colorScheme === "normal" && isLight(color) ? "dark" : "page";
    root.setAttribute("data-theme", element.getAttribute("theme") ?? page);
  };
  // Only a transition tells of a change in an inherited colour.
  frame.style.transition = "color 1ms";
  frame.ontransitionend = update;
  update();
  return update;
}
