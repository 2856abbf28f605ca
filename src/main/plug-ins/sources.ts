// Finds a plug-in's local files by reading its imports, and hashes them. It runs no code.
// The patterns can match text that is no import, which at worst hashes a file too many.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';

const JS_IMPORT = /\b(?:from|import|require)\s*\(?\s*['"](\.\.?\/[^'"\n]+)['"]/g;
/** Also after a comment, in backquotes, with no file name, or as a URL relative to the module. */
const JS_REFERENCE =
  /\b(?:from|import|require)\s*\(?(?:\s|\/\*.*?\*\/|\/\/.*\n)*['"`](\.\.?(?:\/[^'"`\n?#]*)?)[^'"`\n]*['"`]|\bURL\(\s*['"`]([^'"`\n]+)['"`]\s*,\s*import\.meta\.url/g;
/** What `require` tries after a path. */
const JS_ENDINGS = ['', '.js', '.json', '.node', '/index.js', '/index.json'];

const PYTHON_IMPORT =
  /(?:^|[;:])[ \t]*(?:from[ \t]*([.\p{XIDC}]+)[ \t]*\b)?import\b[ \t]*(\((?:#[^\n]*\n|[^)#])*\)|[^\n#;]*)|\b(?:import_module|__import__)\(\s*['"]([.\p{XIDC}]+)['"]/gmu;

export function languageOf(file: string): 'javascript' | 'python' | 'manifest' | undefined {
  if (/\.[cm]?[jt]s$/i.test(file)) return 'javascript';
  if (/\.py$/i.test(file)) return 'python';
  return /\.(json|ya?ml)$/i.test(file) ? 'manifest' : undefined;
}

function javaScriptImports(code: string, folder: string): string[] {
  // The plain imports come first, in their order in the text, because stored hashes depend on it.
  const plain = [...code.matchAll(JS_IMPORT)].map(([, target]) => target);
  const others = [...code.matchAll(JS_REFERENCE)].flatMap(([, target, url]) =>
    url ? url : JS_ENDINGS.map((ending) => target + ending),
  );
  return [...plain, ...others].map((target) => path.resolve(folder, target));
}

/** Importing `a.b` may run a.py, a/__init__.py, a/b.py and a/b/__init__.py. */
function pythonModuleFiles(module: string, folder: string, roots: readonly string[]): string[] {
  const dots = module.length - module.replace(/^\.+/, '').length;
  const names = module.split('.').filter(Boolean);
  const bases = dots > 0 ? [path.resolve(folder, '../'.repeat(dots - 1))] : [...roots, folder];
  return bases.flatMap((base) =>
    names.flatMap((_, i) => {
      const stem = path.join(base, ...names.slice(0, i + 1));
      return [`${stem}.py`, path.join(stem, '__init__.py')];
    }),
  );
}

function pythonImports(code: string, folder: string, roots: readonly string[]): string[] {
  const joined = code.replace(/^\uFEFF/, '').replace(/\\\r?\n/g, ' ');
  return [...joined.matchAll(PYTHON_IMPORT)]
    .flatMap(([, from, list, named]) => {
      if (named) return named;
      const names = list
        .replace(/#.*|[()]/g, '')
        .split(',')
        .map((item) => item.trim().split(/\s/)[0]);
      return from ? names.map((name) => `${from}${from.endsWith('.') ? '' : '.'}${name}`) : names;
    })
    .flatMap((module) => pythonModuleFiles(module, folder, roots));
}

/** A declared folder stands for its files, but for hidden ones and Python's caches. */
async function filesUnder(declared: string): Promise<string[]> {
  const names = await readdir(declared).catch(() => null);
  if (!names) return [declared];
  const shown = names.filter((name) => !name.startsWith('.') && name !== '__pycache__').sort();
  return (await Promise.all(shown.map((name) => filesUnder(path.join(declared, name))))).flat();
}

/** Absolute paths, starting with `entry`. `declared` are relative to its folder. Missing files are left out. */
export async function sourceFiles(entry: string, declared: readonly string[] = []): Promise<string[]> {
  const root = path.dirname(entry);
  const extras = await Promise.all(declared.map((file) => filesUnder(path.resolve(root, file))));
  const candidates = new Set([entry, ...extras.flat()]);
  const files: string[] = [];
  for (const file of candidates) {
    if (!(await stat(file).catch(() => null))?.isFile()) continue;
    files.push(file);
    const language = languageOf(file);
    if (language !== 'javascript' && language !== 'python') continue;
    const code = await readFile(file, 'utf8');
    // Node resolves imports from where a linked file really is, and Python from the link.
    const imports =
      language === 'python'
        ? pythonImports(code, path.dirname(file), [root])
        : javaScriptImports(code, path.dirname(await realpath(file)));
    for (const imported of imports) candidates.add(imported);
  }
  return files;
}

/** It covers no path, so a copy has the same hash. For one file, it is that file's plain SHA-256. */
export async function hashFiles(files: readonly string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const file of files) for await (const chunk of createReadStream(file)) hash.update(chunk);
  return hash.digest('hex');
}
