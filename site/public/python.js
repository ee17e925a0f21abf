// Starting Python with Dantian in it.
//
// The imports take many seconds, so the first start keeps a snapshot of Python's memory, and later ones begin from that.
// Pyodide does not yet promise its two options for this, which is one reason that its version is pinned.

import createModule from "./pyodide/pyodide.asm.mjs";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const NATIVE = "/pydantic_core.so";
const FIRST_TIME = "Getting ready. Only the first start takes this long…";
const STAGES = ["pydantic", "sqlalchemy", "fastapi", "jinja2", "dantian.campaigns", "dantian.device.app"];

const bytes = async (response) => new Uint8Array(await (await response).arrayBuffer());

/** A snapshot holds no compiled library. Linked before Python starts, it lies in the same place every time. */
async function load(options) {
  const [native, archive] = await Promise.all(["pydantic_core.wasm", "python.zip"].map((name) => bytes(fetch(name))));
  function onRuntimeInitialized() {
    this.FS.writeFile("/python.zip", archive, { canOwn: true });
    this.FS.writeFile(NATIVE, native, { canOwn: true });
    this.loadDynamicLibrary(NATIVE, { global: false, nodelete: true }, {});
    if (options._loadSnapshot) this.growMemory(this.INITIAL_MEMORY);
  }
  return loadPyodide({ ...options, createPyodideModule: (settings) => createModule(Object.assign(settings, { onRuntimeInitialized })) });
}

async function fromScratch(root, report) {
  const pyodide = await load({ _makeSnapshot: true });
  pyodide.runPython(`
import sys
from importlib.util import module_from_spec, spec_from_file_location

sys.path.append("/python.zip")
spec = spec_from_file_location("pydantic_core._pydantic_core", "${NATIVE}")
sys.modules[spec.name] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[spec.name])
`);
  for (const [place, module] of STAGES.entries()) {
    report(FIRST_TIME, 0.1 + (0.4 * place) / STAGES.length);
    pyodide.runPython(`import ${module}`);
  }
  pyodide.runPython(`device = dantian.device.app.Device(${JSON.stringify(root)})`);
  for (const share of pyodide.runPython("dantian.device.app.warm_up()")) report(FIRST_TIME, 0.5 + 0.4 * share);
  // Without room for it, the next start is just as slow.
  await fetch("snapshot", { method: "PUT", body: pyodide.makeMemorySnapshot() }).catch(() => {});
  return pyodide;
}

export async function startPython(root, report) {
  report("Starting the referee…", 0.1);
  const snapshot = await fetch("snapshot");
  const pyodide = await (snapshot.ok ? load({ _loadSnapshot: bytes(snapshot) }) : fromScratch(root, report));
  return { FS: pyodide.FS, device: pyodide.globals.get("device") };
}
