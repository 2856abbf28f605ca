// Moves the WebAssembly that Rapier and Recast hold as base64 text into files, for the Node build.
// Parsing and decoding that text took a tenth of a short command's time, and as much again in each worker.
import path from 'node:path';
import type { Plugin } from 'vite';

const LIBRARY = /(rapier\.mjs|recast-navigation\.wasm-compat\.js)$/;
/** A call that decodes a module. "AGFzb" is how every module starts, in base64. */
const DECODING = /[\w.]+\("(AGFzb[^"]+)"\)/;

/** Rapier asks whether its bytes are a Request or a Response, and merely naming either makes Node load all of fetch. */
const PRELUDE = `import { readFileSync as readWasm } from 'node:fs';
const Request = undefined, Response = undefined;
`;

export function wasmFiles(): Plugin {
  return {
    name: 'wasm-files',
    transform: {
      filter: { id: LIBRARY },
      handler(code, id) {
        const found = DECODING.exec(code);
        if (!found) return this.error(`Found no inlined WebAssembly in ${id}.`);
        const fileName = `${path.basename(id).split('.')[0]}.wasm`;
        this.emitFile({ type: 'asset', fileName, source: Buffer.from(found[1], 'base64') });
        const read = `new Uint8Array(readWasm(import.meta.dirname + '/${fileName}'))`;
        return PRELUDE + code.replace(DECODING, read);
      },
    },
  };
}
