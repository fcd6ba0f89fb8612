// Runs in a worker: starts the core, and passes messages to it and from it. `../post.rs` is the other end.

/**
 * The loader that Emscripten has written, which the bundle puts before this.
 * @type {(settings: object) => Promise<any>}
 */
const loadCore = Reflect.get(globalThis, "Module");
const DEVICE_NUMBER = 80;

/** @param {any} core */
function furnish({ FS, ENV }) {
  const decoder = new TextDecoder();
  const device = FS.makedev(DEVICE_NUMBER, 0);
  FS.registerDevice(device, {
    /** @type {(stream: unknown, memory: Int8Array, start: number, length: number) => number} */
    write(_, memory, start, length) {
      postMessage(decoder.decode(memory.subarray(start, start + length)));
      return length;
    },
  });
  FS.mkdev("/dev/page", device);
  FS.mkdir("/work");
  FS.chdir("/work");
  ENV.HOUSERULES_CACHE = ".models";
}

/** @param {unknown} cause */
function crash(cause) {
  postMessage(JSON.stringify({ crash: String(cause) }));
  close();
}

/** @param {WebAssembly.Module} compiled */
function start(compiled) {
  return loadCore({
    preRun: [furnish],
    /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, crash),
  });
}

/** @type {Promise<any> | undefined} */
let starting;

// The first message is the compiled core, and each other is a request.
addEventListener("message", async ({ data }) => {
  if (!starting) {
    starting = start(data);
    return;
  }
  try {
    const core = await starting;
    core.FS.writeFile("/request", data);
    core._main(0, 0);
  } catch (cause) {
    crash(cause);
  }
});
