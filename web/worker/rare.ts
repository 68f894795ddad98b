// A release's worker lacks the functions that no example needs. Placeholders stand in for them, and the first that is
// called fetches them all. scripts/site/parts.sh makes the split, and gives these to the worker's bindings.

type Call = (...parameters: unknown[]) => unknown;

/** The wasm is in the middle of a call, so this cannot wait. A worker may block. */
function loadRareCode(primary: WebAssembly.Exports): WebAssembly.Instance {
  const request = new XMLHttpRequest();
  request.open("GET", new URL("triptych-worker.rare.wasm", import.meta.url), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`a part of Triptych could not be downloaded (status ${request.status})`);
  return new WebAssembly.Instance(new WebAssembly.Module(request.response as ArrayBuffer), { primary });
}

/** Each is named for its slot in the table of functions, which loading fills with the real one. */
export function placeholders(exportsOfWorker: () => WebAssembly.Exports): Record<string, Call> {
  let rare: WebAssembly.Instance | undefined;
  function placeholder(slot: number): Call {
    return (...parameters): unknown => {
      const primary = exportsOfWorker();
      rare ??= loadRareCode(primary);
      const table = primary.__indirect_function_table as WebAssembly.Table;
      return (table.get(slot) as Call)(...parameters);
    };
  }
  return new Proxy({}, { get: (_, slot): Call => placeholder(Number(slot)) });
}
