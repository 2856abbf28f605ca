// The WebAssembly is inlined, so that the decoder needs no file or request in Node, the page or the packaged app.
import wasmUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
import createDecoder from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

const wasmBinary = Uint8Array.from(atob(wasmUrl.split(',')[1]), (character) => character.charCodeAt(0));

export const dracoDecoder: Promise<unknown> = createDecoder({ wasmBinary });
