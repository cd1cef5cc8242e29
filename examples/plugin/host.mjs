// A JavaScript host that calls the plug-in through its entry point:
//   tenon build physics.zig --target wasm32-wasi --emit shared --entry call
//   node host.mjs physics.wasm
import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const wasi = new WASI({ version: "preview1" });
const file = readFileSync(process.argv[2]);
const { instance } = await WebAssembly.instantiate(file, wasi.getImportObject());
wasi.initialize(instance);
const { memory, call, call_allocate, call_free } = instance.exports;

function invoke(name, borsh) {
    const request = Buffer.concat([Buffer.alloc(8), Buffer.from(name), borsh]);
    request.writeBigUInt64LE(BigInt(Buffer.byteLength(name)));

    // The result is a struct of three words, which WebAssembly returns through a first argument.
    const result = call_allocate(12 + request.length);
    new Uint8Array(memory.buffer).set(request, result + 12);
    call(result, result + 12, request.length);
    const [status, bytes, length] = new Uint32Array(memory.buffer, result, 3);
    const answer = Buffer.from(memory.buffer.slice(bytes, bytes + length));
    call_free(bytes);
    call_free(result);
    return { status, answer };
}

const vectors = Buffer.from(new Float32Array([1, 2, 3, 4]).buffer);
console.log(`dot: ${invoke("dot", vectors).answer.readFloatLE()}`);
console.log(`dot, cut short: status ${invoke("dot", vectors.subarray(1)).status}`);
console.log(`cross: status ${invoke("cross", vectors).status}`);
