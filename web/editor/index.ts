// A CodeMirror view as the Rust side drives it. It shows the source, the listings and the WGSL alike.

import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory, standardKeymap } from "@codemirror/commands";
import { bracketMatching, foldAll, indentOnInput, indentUnit, unfoldAll } from "@codemirror/language";
import { Annotation, Compartment, EditorState, type Extension } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { hovering, signatureHelp } from "./assist.ts";
import { Sections } from "./folding.ts";
import { type Fold, type Guide, offsetOf, type Position, type Problem } from "./guide.ts";
import { languages } from "./languages.ts";
import { margin } from "./margin.ts";
import { painting, repaint, repaintIfChanged } from "./paint.ts";
import { pointing } from "./pointing.ts";
import { replacement } from "./replacing.ts";
import { useConstructedSheets } from "./sheets.ts";
import { wrapping } from "./wrapping.ts";

useConstructedSheets();

/** Marks a change that the Rust side made, which it need not hear of. */
const fromOutside = Annotation.define<true>();

const commands = { foldAll, unfoldAll };

type Tools = typeof import("./tools.ts");
let tools: Tools | undefined;
const toolSlot = new Compartment();

function editing(guide: Guide): Extension {
  return [
    history(),
    signatureHelp(guide),
    bracketMatching(),
    indentOnInput(),
    indentUnit.of("    "),
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    EditorState.allowMultipleSelections.of(true),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.updateListener.of(({ state, docChanged, transactions }): void => {
      if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) guide.edited(state.doc.toString());
    }),
    // A dropped file opens as a scene, and is not inserted.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }): boolean => Boolean(dataTransfer?.files.length) }),
  ];
}

function numbering(guide: Guide): Extension {
  return lineNumbers({
    domEventHandlers: {
      click(view, { from }, event): boolean {
        guide.lineNumberClicked(view.state.doc.lineAt(from).number - 1, (event as MouseEvent).shiftKey);
        return true;
      },
    },
  });
}

export class CodeView {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  private readonly sections = new Sections();
  /** Each file keeps its own selection, history and scroll position. */
  private readonly parked = new Map<string, { state: EditorState; scrollTop: number }>();
  /** What was to be revealed while the view was hidden. */
  private awaited: Position | undefined;
  private scene: number | undefined;
  private file: string | undefined;
  private toolExtensions: Extension | undefined;
  private problems: Problem[] = [];
  private isDestroyed = false;

  constructor(
    parent: HTMLElement,
    language: keyof typeof languages,
    label: string,
    private readonly editable: boolean,
    private readonly guide: Guide,
  ) {
    const search = (): boolean => {
      void this.run("search");
      return true;
    };
    this.extensions = [
      languages[language],
      toolSlot.of([]),
      language === "listing" ? [this.sections.extension, margin] : numbering(guide),
      language === "glsl" ? wrapping : [],
      pointing(guide, editable),
      editable ? editing(guide) : [EditorState.readOnly.of(true), keymap.of(standardKeymap)],
      painting.of(guide),
      EditorView.updateListener.of(({ geometryChanged }): void => {
        if (geometryChanged && this.awaited) this.scrollTo(this.awaited);
      }),
      hovering(guide),
      drawSelection(),
      keymap.of([{ key: "Mod-f", run: search }]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0", ...(editable ? {} : { inputmode: "none" }) }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
    for (const type of ["pointerenter", "focusin"]) this.view.dom.addEventListener(type, () => void this.loadTools());
  }

  /** Gives `undefined` if they could not be downloaded, or if the view has gone meanwhile. */
  private async loadTools(): Promise<Tools | undefined> {
    const { doc } = this.view.state;
    tools ??= await import("./tools.ts").catch((): undefined => undefined);
    if (this.isDestroyed) return undefined;
    const wasTypedIn = !this.toolExtensions && this.view.hasFocus && this.view.state.doc !== doc;
    this.attachTools();
    // Completion would have opened by now.
    if (wasTypedIn) this.view.dispatch({ userEvent: "input.type" });
    return tools;
  }

  private attachTools(): void {
    this.toolExtensions ??= tools?.extensions(this.guide, this.editable);
    const wanted = this.toolExtensions;
    if (wanted && toolSlot.get(this.view.state) !== wanted) this.view.dispatch({ effects: toolSlot.reconfigure(wanted) });
  }

  show(scene: number, file: string, text: string, folds: string): void {
    const { view } = this;
    if (scene !== this.scene) {
      this.parked.clear();
      [this.scene, this.file] = [scene, undefined];
    }
    const next = view.state.toText(text);
    const effects = [...this.sections.replace(view.state, next, JSON.parse(folds) as Fold[]), repaint.of(null)];
    if (file !== this.file) {
      if (this.file !== undefined) this.parked.set(this.file, { state: view.state, scrollTop: view.scrollDOM.scrollTop });
      const parked = this.parked.get(file);
      this.file = file;
      view.setState(parked?.state ?? EditorState.create({ doc: next, extensions: this.extensions }));
      view.scrollDOM.scrollTop = parked?.scrollTop ?? 0;
      this.attachTools();
    }
    if (view.state.doc.eq(next)) return;
    view.dispatch({ changes: replacement(view, next), effects, annotations: [fromOutside.of(true), isolateHistory.of("full")] });
  }

  repaint(): void {
    repaintIfChanged(this.view);
  }

  setProblems(problems: string): void {
    this.problems = JSON.parse(problems) as Problem[];
    if (tools) tools.underline(this.view, this.problems);
    else if (this.problems.length > 0) void this.loadTools().then((loaded) => loaded?.underline(this.view, this.problems));
  }

  reveal(line: number, column: number, takeCaret: boolean): void {
    if (takeCaret) {
      this.view.dispatch({ selection: { anchor: offsetOf(this.view.state.doc, { line, column }) }, userEvent: "select" });
      this.view.focus();
    }
    this.scrollTo({ line, column });
  }

  /** Scrolls this view alone: CodeMirror's own scrolling would also move the page around an embed. */
  private scrollTo(position: Position): void {
    const { view } = this;
    this.awaited = position;
    view.requestMeasure({
      key: this,
      read: (): number | null => {
        const { scrollTop, clientHeight } = view.scrollDOM;
        if (clientHeight === 0) return null;
        this.awaited = undefined;
        const { top, bottom } = view.lineBlockAt(offsetOf(view.state.doc, position));
        if (top >= scrollTop && bottom + 24 <= scrollTop + clientHeight) return null;
        // Whole lines, so that none is cut in half at the top.
        const above = Math.floor(clientHeight / 4 / view.defaultLineHeight) * view.defaultLineHeight;
        return top > above ? top + view.documentPadding.top - above : 0;
      },
      write: (top): void => {
        if (top !== null) requestAnimationFrame((): void => view.scrollDOM.scrollTo({ top }));
      },
    });
  }

  async run(command: "search" | keyof typeof commands): Promise<void> {
    if (command === "search") (await this.loadTools())?.openSearchPanel(this.view);
    else commands[command](this.view);
  }

  destroy(): void {
    this.isDestroyed = true;
    this.view.destroy();
    this.guide.free();
  }
}
