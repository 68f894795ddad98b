// Highlighting and indentation. It is lexical, so it never waits for the compiler.

import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";

interface Vocabulary {
  keywords: RegExp;
  types: RegExp;
}

const GLSL: Vocabulary = {
  keywords:
    /^(attribute|break|buffer|case|centroid|coherent|const|continue|default|demote|discard|do|else|flat|for|highp|if|in|inout|invariant|layout|lowp|mediump|noperspective|out|patch|precise|precision|readonly|restrict|return|sample|shared|smooth|struct|subroutine|switch|uniform|varying|volatile|while|writeonly)$/,
  types:
    /^(void|bool|u?int|float|double|atomic_uint|(float|u?int)\d+_t|([bdiu]|[fiu]\d+)?vec[234]|(d|f\d+)?mat[234](x[234])?|sampler(Shadow)?|[iu]?(sampler|image|texture)([123]D|Cube|Buffer)(Rect)?(MS)?(Array)?(Shadow)?|[iu]?subpassInput(MS)?)$/,
};

const WGSL: Vocabulary = {
  keywords:
    /^(alias|break|case|const|continue|continuing|default|diagnostic|discard|else|enable|fn|for|if|let|loop|override|return|struct|switch|var|while)$/,
  types: /^(bool|[fiu](16|32)|vec[234]|mat[234]x[234]|array|atomic|ptr|sampler\w*|texture_\w+)$/,
};

interface Context {
  inComment: boolean;
  depth: number;
}

function token(stream: StringStream, context: Context, words: Vocabulary): string | null {
  if (context.inComment || stream.match("/*")) {
    context.inComment = !stream.match(/^.*?\*\//);
    if (context.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^\/\/.*/)) return "comment";
  if (stream.match(/^(#\s*|@)\w*/)) return "meta";
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
  if (stream.match(/^(0x[\da-f]+|(\d+\.?\d*|\.\d+)(e[+-]?\d+)?)\w*|^(true|false)\b/i)) return "number";
  if (stream.match(/^[A-Za-z_]\w*/)) {
    const word = stream.current();
    const called = stream.match(/^\s*\(/, false);
    if (words.keywords.test(word)) return "keyword";
    // `texture2D` is a type in Vulkan and a function in old versions.
    if (words.types.test(word) && !(called && word.startsWith("texture"))) return "typeName";
    if (called) return "variableName.function";
    return /^(gl_|i[A-Z])/.test(word) ? "variableName.standard" : null;
  }
  const mark = stream.next() ?? "";
  if ("{([".includes(mark)) context.depth += 1;
  if ("})]".includes(mark)) context.depth = Math.max(0, context.depth - 1);
  return "punctuation";
}

const highlighter = syntaxHighlighting(
  tagHighlighter([
    { tag: tags.comment, class: "t-comment" },
    { tag: tags.meta, class: "t-directive" },
    { tag: tags.string, class: "t-string" },
    { tag: tags.number, class: "t-number" },
    { tag: tags.keyword, class: "t-keyword" },
    { tag: tags.typeName, class: "t-type" },
    { tag: tags.function(tags.variableName), class: "t-function" },
    { tag: tags.standard(tags.variableName), class: "t-builtin" },
    { tag: tags.punctuation, class: "t-punctuation" },
  ]),
);

function define(words: Vocabulary): Extension {
  const language = StreamLanguage.define<Context>({
    startState: (): Context => ({ inComment: false, depth: 0 }),
    token: (stream, context): string | null => token(stream, context, words),
    indent: ({ inComment, depth }, after, { unit }): number | null => {
      if (inComment) return null;
      return after.startsWith("#") ? 0 : Math.max(0, depth - Number(/^[})\]]/.test(after))) * unit;
    },
    languageData: {
      commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
      closeBrackets: { brackets: ["(", "[", "{"] },
      indentOnInput: /^\s*[})\]]$/,
    },
  });
  return [language, highlighter];
}

/** A listing is coloured by its guide, since its text does not tell an id from a literal. */
export const languages = { glsl: define(GLSL), wgsl: define(WGSL), listing: [] as Extension };
