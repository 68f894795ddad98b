// Random Shadertoy shaders whose every result is defined and exact, so that two implementations must agree bit for bit.
// Floats hold small integers, and no expression both changes a variable and uses it elsewhere.

const SCALARS = ["int", "uint", "float", "bool"];
const VECTORS = ["ivec2", "ivec3", "uvec2", "uvec4", "vec2", "vec3", "vec4", "bvec2", "bvec3"];
const MATRICES = ["mat2", "mat3", "mat2x3"];
const STRUCTS: Record<string, string[]> = { Pair: ["int", "vec3", "bool"], Nest: ["Pair", "uint[3]", "mat2"] };
const TYPES = [...SCALARS, ...SCALARS, ...VECTORS, ...MATRICES, "Pair", "Nest", "int[4]", "vec2[3]", "Pair[2]"];

/** WebGL keeps arrays out of the comma operator. */
const WITHOUT_ARRAYS = TYPES.filter((type) => !/\[|Nest/.test(type));

/** They come first in every scope. */
const GLOBALS = 5;

const scalarOf = (type: string) => ({ i: "int", u: "uint", b: "bool" })[type[0]] ?? "float";
const sizeOf = (type: string) => Number(type.match(/vec(\d)$/)?.[1] ?? 1);
const vectorOf = (scalar: string, size: number) => (size === 1 ? scalar : `${scalar === "float" ? "" : scalar[0]}vec${size}`);
const isPlain = (type: string) => /^(int|uint|float|bool|.?vec\d)$/.test(type);
const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, index) => make(index));

function partsOf(type: string): string[] {
  const [, element, length] = type.match(/(.*)\[(\d)\]/) ?? [];
  const [, columns, rows = columns] = type.match(/mat(\d)x?(\d)?/) ?? [];
  if (element) return times(Number(length), () => element);
  if (columns) return times(Number(columns), () => `vec${rows}`);
  return STRUCTS[type] ?? (sizeOf(type) > 1 ? times(sizeOf(type), () => scalarOf(type)) : []);
}

/** Every scalar within a value. */
function scalarsOf(text: string, type: string): string[] {
  const parts = partsOf(type).flatMap((part, index) => scalarsOf(text + (STRUCTS[type] ? `.m${index}` : `[${index}]`), part));
  return parts.length > 0 ? parts : [text];
}

interface Named {
  name: string;
  type: string;
}

interface Scope {
  variables: Named[];
  result: string;
  canBreak?: boolean;
  canContinue?: boolean;
}

class Generator {
  #names = 0;
  readonly #functions: (Named & { parameters: (Named & { direction: string })[] })[] = [];

  constructor(private state: number) {}

  #below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d) >>> 0) / 2 ** 32 * count);
  }

  #pick<T>(choices: T[]): T {
    return choices[this.#below(choices.length)];
  }

  #named(): Named {
    return { name: `v${this.#names++}`, type: this.#pick(TYPES) };
  }

  /** A part of a variable, reached through members, indices and swizzles. */
  #place(type: string, { variables }: Scope): string | undefined {
    const within = (text: string, whole: string): string[] => {
      if (whole === type) return [text];
      if (isPlain(whole) && isPlain(type) && scalarOf(whole) === scalarOf(type) && sizeOf(whole) > sizeOf(type) && this.#below(3)) {
        const letters = ["x", "y", "z", "w"].slice(0, sizeOf(whole));
        return [`${text}.${times(sizeOf(type), () => letters.splice(this.#below(letters.length), 1)).join("")}`];
      }
      const parts = partsOf(whole);
      if (STRUCTS[whole]) return parts.flatMap((part, index) => within(`${text}.m${index}`, part));
      const index = this.#below(2) ? this.#below(parts.length) : `(at.${this.#pick(["x", "y"])} + ${this.#below(9)}) % ${parts.length}`;
      return parts.length > 0 ? within(`${text}[${index}]`, parts[0]) : [];
    };
    return this.#pick(variables.flatMap((variable) => within(variable.name, variable.type)));
  }

  #value(type: string, scope: Scope, depth = 3): string {
    const of = (other: string) => this.#value(other, scope, depth - 1);
    const [scalar, size] = [scalarOf(type), sizeOf(type)];
    const built = () => `${type}(${partsOf(type).map(of).join(", ")})`;
    if (depth <= 0 || this.#below(5) === 0) {
      const place = this.#below(5) ? this.#place(type, scope) : undefined;
      if (place || !SCALARS.includes(type)) return place ?? built();
      return this.#pick([`${type}(at.x)`, `${type}(at.y & 3)`, `${type}(${this.#below(8)})`]);
    }
    const forms = [() => this.#place(type, scope) ?? of(type)];
    if (isPlain(type) || MATRICES.includes(type)) forms.push(() => `(${of("bool")} ? ${of(type)} : ${of(type)})`);
    if (!SCALARS.includes(type)) forms.push(built);
    if (/^mat\d$/.test(type)) forms.push(() => `transpose(${of(type)})`, () => `${type}(${of(this.#pick([...MATRICES, "float"]))})`);
    if (!isPlain(type)) return this.#pick(forms)();

    const like = (other: string) => of(vectorOf(other, size));
    const binary = (operators: string) => () => `(${of(type)} ${this.#pick(operators.split(" "))} ${of(this.#pick([type, scalar]))})`;
    const call = (names: string, count: number, other = scalar) => () => `${this.#pick(names.split(" "))}(${times(count, () => like(other)).join(", ")})`;
    const small = (form: () => string) => () => `mod(${form()}, 8.)`;
    const number = this.#pick(["int", "uint", "float"]);
    if (type === "bool") {
      const whole = this.#pick(TYPES);
      forms.push(binary("&& || ^^"), () => `(${of(number)} ${this.#pick(["<", ">", "<=", ">="])} ${of(number)})`);
      forms.push(() => `(${of(whole)} ${this.#pick(["==", "!="])} ${of(whole)})`, () => `${this.#pick(["any", "!all"])}(${of("bvec3")})`);
    } else if (scalar === "bool") {
      forms.push(call("not", 1), call("lessThan greaterThanEqual notEqual", 2, number), call(type, 1, number));
    } else if (scalar === "float") {
      forms.push(small(binary("+ - *")), call("min max step", 2), call("abs sign floor -", 1), call(type, 1, "bool"));
      forms.push(() => `${type}(${like("int")} & 7)`, () => `mix(${of(type)}, ${of(type)}, ${like("bool")})`);
      const [square, vector] = [of(`mat${Math.min(Math.max(size, 2), 3)}`), of("vec3")];
      const products = [`dot(${vector}, ${of("vec3")})`, `${vector} * ${of("mat2x3")}`, `${square} * ${vector}`, `${vector}.xyzx`];
      forms.push(small(() => products[size - 1]));
    } else {
      const [mask, one] = [`${scalar}(15)`, `${scalar}(1)`];
      forms.push(binary("+ - * & | ^"), binary("+ - * ^"), call("min max", 2), call("~ -", 1), call(type, 1, this.#pick(SCALARS.slice(0, 2))));
      forms.push(() => `(${of(type)} ${this.#pick(["<<", ">>"])} (${like("int")} & 31))`, call(type, 1, "bool"));
      forms.push(() => `((${of(type)} & ${scalar}(65535)) ${this.#pick(["/", "%"])} ((${of(type)} & ${mask}) + ${one}))`);
    }
    return this.#pick(forms)();
  }

  /** An expression that changes something. */
  #effect(scope: Scope, types = TYPES): string {
    const type = this.#pick(types);
    const place = this.#place(type, scope);
    const callee = this.#pick(this.#functions.filter((each) => types.includes(each.type)));
    if (callee && this.#below(4) === 0) {
      // Each variable is given once, because the order in which results are copied out is open. No global is given,
      // because Chromium may pass it by reference.
      const free = scope.variables.slice(GLOBALS);
      const given = callee.parameters.map(({ direction, type: wanted }) => {
        if (direction === "in") return this.#value(wanted, scope, 1);
        const target = this.#place(wanted, { ...scope, variables: free });
        free.splice(free.findIndex(({ name }) => name === target?.match(/\w+/)?.[0]) >>> 0, 1);
        return target;
      });
      const result = this.#place(callee.type, { ...scope, variables: free });
      if (given.every(Boolean)) return `${result ? `${result} = ` : ""}${callee.name}(${given.join(", ")})`;
    }
    if (!place) return `note(uint(${this.#value("int", scope)}))`;
    if (!/^(u?int|[iu]vec\d)$/.test(type)) return `${place} = ${this.#value(type, scope)}`;
    return this.#pick([`${place}++`, `--${place}`, ...["=", "+=", "*=", "^="].map((operator) => `${place} ${operator} ${this.#value(type, scope)}`)]);
  }

  #condition(scope: Scope): string {
    const test = () => (this.#below(3) ? this.#value("bool", scope, 2) : `(${this.#effect(scope, WITHOUT_ARRAYS)},  ${this.#value("bool", scope, 1)})`);
    return this.#pick([test, test, () => `(${test()} ${this.#pick(["&&", "||"])} ${test()})`, () => `(${test()} ? ${test()} : ${test()})`])();
  }

  #jump(scope: Scope): string {
    const leave = `return ${scope.result === "void" ? "" : this.#value(scope.result, scope)};`;
    return this.#pick([leave, ...times(scope.canBreak ? 2 : 0, () => "break;"), ...times(scope.canContinue ? 2 : 0, () => "continue;")]);
  }

  #statement(scope: Scope, depth: number): string {
    const count = `n${this.#names++}`;
    const block = (inner: Partial<Scope> = {}) => this.#block({ ...scope, ...inner }, depth - 1);
    const [body, limit] = [() => block({ canBreak: true, canContinue: true }), this.#pick(["3", "at.x % 4"])];
    const effect = () => `${this.#effect(scope)};`;
    const label = (text: string) => `${text}: ${this.#pick([() => "", block, block, () => `${block()} break;`, () => `${block()} break;`])()}`;
    const labels = () => ["case 0", "case 1", "case 3"].toSpliced(this.#below(4), 0, this.#pick(["default", "case 2"])).map(label).join("\n");
    const declare = () => {
      const variable = this.#named();
      const text = `${variable.type} ${variable.name}${this.#below(3) ? ` = ${this.#value(variable.type, scope)}` : ""};`;
      scope.variables.push(variable);
      return text;
    };
    const nested = [
      () => `if (${this.#condition(scope)}) ${block()}${this.#below(2) ? ` else ${block()}` : ""}`,
      () => `if (${this.#condition(scope)} && (at.x ^ at.y) % 3 == ${this.#below(3)}) ${this.#jump(scope)}`,
      () => `for (int ${count} = 0; ${count} < ${limit}; ${count}++) ${body()}`,
      () => `for (int ${count} = 3; ${count} > 0; ${count}--, ${this.#condition(scope)}) ${body()}`,
      () => `int ${count}; while (${count}++ < ${limit} && ${this.#condition(scope)}) ${body()}`,
      () => `int ${count}; do ${body()} while (${this.#condition(scope)} && ++${count} < ${limit});`,
      () => `switch ((at.x + ${this.#value("int", scope, 1)}) & 3) {\n${labels()} break; }`,
    ];
    return this.#pick([effect, effect, effect, declare, ...(depth > 0 ? nested : [])])();
  }

  #block(outer: Scope, depth: number, count = 1 + this.#below(3), end: (scope: Scope) => string = () => ""): string {
    const scope = { ...outer, variables: [...outer.variables] };
    const statements = times(count, () => this.#statement(scope, depth));
    const { name, type } = scope.variables.at(-1)!;
    return `{\n${statements.join("\n")}\nnote(uint(int(${this.#pick(scalarsOf(name, type))})));${end(scope)}\n}`;
  }

  shader(): string {
    const variables = times(GLOBALS, () => this.#named());
    const functions = times(3, () => {
      const head = { ...this.#named(), parameters: times(this.#below(4), () => ({ ...this.#named(), direction: this.#pick(["in", "inout", "out"]) })) };
      const scope = { variables: [...variables, ...head.parameters], result: head.type };
      const clear = head.parameters.filter(({ direction }) => direction === "out").map(({ name, type }) => `${name} = ${this.#value(type, { ...scope, variables }, 1)};`);
      const body = this.#block(scope, 2, 3, (inner) => ` return ${this.#value(head.type, inner)};`);
      this.#functions.push(head);
      return `${head.type} ${head.name}(${head.parameters.map((each) => `${each.direction} ${each.type} ${each.name}`).join(", ")}) { ${clear.join(" ")} ${body} }`;
    });
    return [
      ...Object.entries(STRUCTS).map(([name, members]) => `struct ${name} { ${members.map((type, index) => `${type} m${index};`).join(" ")} };`),
      "ivec2 at; uint hash; uint note(uint x) { hash = (hash ^ x) * 16777619u + 1u; return hash ^= hash >> 13; }",
      ...variables.map(({ name, type }) => `${type} ${name};`),
      ...functions,
      `void run() ${this.#block({ variables, result: "void" }, 3, 6)}`,
      "void mainImage(out vec4 colour, vec2 pixel) { at = ivec2(pixel); run(); note(uint(at.x));",
      ...variables.flatMap(({ name, type }) => scalarsOf(name, type)).map((scalar) => `note(uint(int(${scalar})));`),
      "colour = vec4(uvec4(hash) >> uvec4(0, 8, 16, 24) & 255u) / 255.; }",
    ].join("\n");
  }
}

export function randomShader(seed: number): string {
  return new Generator(seed).shader();
}
