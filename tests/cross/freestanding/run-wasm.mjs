// Runs a module that imports nothing but `write`: node run-wasm.mjs PROGRAM
import { readFileSync, writeSync } from "node:fs";

const TRAPPED = 70;
const write = (descriptor, address, count) =>
    writeSync(descriptor, new Uint8Array(instance.exports.memory.buffer, address, count));
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { env: { write } });
try {
    instance.exports._initialize();
    process.exitCode = instance.exports.main(0, 0);
} catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    process.exitCode = TRAPPED;
}
