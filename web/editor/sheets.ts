import { StyleModule } from "style-mod";

/**
 * CodeMirror writes its rules into a `<style>` element, which a strict Content-Security-Policy refuses. A constructed
 * sheet is allowed, and its cascade layer lets our own rules win whatever their specificity.
 */
export function useConstructedSheets(): void {
  const sheet = new CSSStyleSheet();
  const mounted = new Set<StyleModule>();
  StyleModule.mount = (root, modules): void => {
    const known = mounted.size;
    for (const module of [modules].flat()) mounted.add(module);
    if (mounted.size > known) {
      sheet.replaceSync(`@layer codemirror {${[...mounted].map((module): string => module.getRules()).join("\n")}}`);
    }
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  };
}
