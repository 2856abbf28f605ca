// Finds what a plug-in needs besides its own code in order to run from another folder. It runs none of it.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { languageOf, sourceFiles } from '../plug-ins/sources';
import { exists, readUserJson } from '../storage/files';

/** Stands in for a missing package.json, so that none above the sweep's folder decides how a .js file loads. */
export const EMPTY_PACKAGE = '{}\n';

const COMMENT = /^\s*(\/\*[\s\S]*?\*\/|(\/\/|#).*)/gm;
/** Hidden files, such as .env, are not matched: the folder is made to be shared. */
const QUOTED_FILE_NAME = /['"`]((?:\.\.?\/)*[\p{L}\d_](?:[\p{L}\d_. -]|\/(?!\.)){0,200})['"`]/gu;
const ABSOLUTE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]((?:\/|file:\/\/\/)[^'"\n]+)['"]/g;
const PACKAGE_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]((?:@[\w.-]+\/)?\w[\w.-]*)[/'"]/g;

export interface NeededFiles {
  /** The path of the plug-in's own file within the copy. */
  entry: string;
  /** Where each file is now, by its path within the copy. Null for `EMPTY_PACKAGE`. */
  files: Map<string, string | null>;
}

async function isFile(file: string): Promise<boolean> {
  return (await stat(file).catch(() => null))?.isFile() ?? false;
}

/** Looks for `inner` in the folder and then in each above it, as Node does. */
async function findAbove(folder: string, inner: string): Promise<string | null> {
  if (await exists(path.join(folder, inner))) return path.join(folder, inner);
  return folder === path.dirname(folder) ? null : findAbove(path.dirname(folder), inner);
}

function commonFolder(files: readonly string[]): string {
  let folder = path.dirname(files[0]);
  const holdsAll = (): boolean => files.every((file) => file.startsWith(path.join(folder, path.sep)));
  while (!holdsAll() && folder !== path.dirname(folder)) folder = path.dirname(folder);
  return folder;
}

async function filesUnder(folder: string, prefix = ''): Promise<string[]> {
  const found: string[][] = [];
  for (const entry of await readdir(path.join(folder, prefix), { withFileTypes: true })) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
    if (entry.isDirectory()) found.push(await filesUnder(folder, `${prefix}${entry.name}/`));
    else if (await isFile(path.join(folder, prefix, entry.name))) found.push([prefix + entry.name]);
  }
  return found.flat();
}

interface PackageImport {
  name: string;
  /** The folder of the file that imports it. */
  from: string;
  /** That folder's path within the copy. */
  within: string;
}

/** The files of npm packages and of their dependencies. A second version of a package goes beside its importer. */
async function packageFiles(imports: readonly PackageImport[]): Promise<[inner: string, file: string][]> {
  const placed = new Map<string, string>();
  const files: [string, string][] = [];
  const queue = [...imports];
  for (const { name, from, within } of queue) {
    const top = `node_modules/${name}`;
    const manifest = await findAbove(from, `${top}/package.json`);
    if (!manifest) continue;
    const folder = await realpath(path.dirname(manifest));
    const place = (placed.get(top) ?? folder) === folder ? top : path.posix.join(within, top);
    // The second test ends a cycle of dependencies.
    if (placed.has(place) || [...placed].some(([at, same]) => same === folder && within.startsWith(`${at}/`))) continue;
    placed.set(place, folder);
    for (const inner of await filesUnder(folder)) files.push([`${place}/${inner}`, path.join(folder, inner)]);
    const lists = (await readUserJson(manifest)) as Record<string, object | undefined>;
    const names = Object.keys({ ...lists.dependencies, ...lists.optionalDependencies, ...lists.peerDependencies });
    queue.push(...names.map((name) => ({ name, from: folder, within: place })));
  }
  return files;
}

/** The code, the data files that it names in quotes, each .js file's package.json, and the npm packages it imports. */
export async function neededFiles(code: readonly string[]): Promise<NeededFiles> {
  const local = new Set(code);
  const imports: [name: string, from: string][] = [];
  const outside: string[] = [];
  let lacksPackage = false;
  for (const file of code) {
    const folder = path.dirname(file);
    const language = languageOf(file);
    const text =
      language === 'javascript' || language === 'python' ? (await readFile(file, 'utf8')).replace(COMMENT, '') : '';
    for (const [, name] of text.matchAll(QUOTED_FILE_NAME)) {
      if (await isFile(path.join(folder, name))) local.add(path.join(folder, name));
    }
    if (language === 'javascript') for (const [, name] of text.matchAll(PACKAGE_IMPORT)) imports.push([name, folder]);
    for (const [, name] of text.matchAll(ABSOLUTE_IMPORT)) {
      outside.push(...(await sourceFiles(name.startsWith('/') ? name : fileURLToPath(name))));
    }
    if (!file.endsWith('.js')) continue;
    const scope = await findAbove(folder, 'package.json');
    if (scope) local.add(scope);
    else lacksPackage = true;
  }
  const root = commonFolder([...local]);
  const within = (file: string): string => path.relative(root, file).replaceAll(path.sep, '/');
  const files = new Map<string, string | null>([
    ...(lacksPackage ? [['package.json', null] as const] : []),
    ...[...local].map((file) => [within(file), file] as const),
    // Runs still load these from where they are. Their checksums stop a resume after they have changed.
    ...outside.map((file, i) => [`outside/${i + 1}-${path.basename(file)}`, file] as const),
    ...(await packageFiles(imports.map(([name, from]) => ({ name, from, within: within(from) })))),
  ]);
  return { entry: within(code[0]), files };
}
