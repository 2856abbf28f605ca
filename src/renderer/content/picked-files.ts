// Users' content from files picked in the page. The readers are those of the command line.
import { toBase64 } from '../../bridge/client/base64';
import { InputError } from '../../core/input-error';
import { CATALOGUE_FORMAT } from '../../core/runner/model/catalogue';
import { type OpenedCatalogue, readCatalogue } from '../../formats/catalogue-file';
import { MAX_MODEL_BYTES } from '../../formats/folder';
import { checkFileSize, decodeText } from '../../formats/user-file';
import { bridge } from '../host';

/** Refuses a file that is too large without reading it. */
export async function bytesOf(file: File, largest?: number): Promise<Uint8Array> {
  checkFileSize(file.size, file.name, largest);
  return new Uint8Array(await file.arrayBuffer());
}

async function isCatalogue(file: File): Promise<boolean> {
  const text = await bytesOf(file)
    .then((bytes) => decodeText(bytes, file.name))
    .catch(() => '');
  return text.toLowerCase().includes(CATALOGUE_FORMAT);
}

async function findCatalogue(files: readonly File[]): Promise<File> {
  const texts = files.filter(({ name }) => /\.(json|ya?ml)$/i.test(name));
  if (texts.length === 1) return texts[0];
  const found: File[] = [];
  for (const file of texts) if (await isCatalogue(file)) found.push(file);
  if (found.length === 1) return found[0];
  const names = found.map(({ name }) => name).join(', ');
  throw new InputError(`Found ${found.length} catalogue files${names && ` (${names})`}, expected a folder with one.`);
}

/** `files` are a catalogue file alone, or all of a folder that holds one. */
export async function openPickedCatalogue(files: readonly File[]): Promise<OpenedCatalogue> {
  const main = await findCatalogue(files);
  const folder = main.webkitRelativePath.replace(/[^/]*$/, '');
  const opened = await readCatalogue(await bytesOf(main), main.name, async (path) => {
    if (!folder) throw new InputError(`The page cannot see ${path}. Use “Open a folder” for a catalogue with models.`);
    const file = files.find(({ webkitRelativePath }) => webkitRelativePath === folder + path);
    return file ? bytesOf(file, MAX_MODEL_BYTES) : null;
  });
  for (const bytes of opened.modelFiles) await bridge().call('keepModelFile', { base64: toBase64(bytes) });
  return opened;
}
