// What the app remembers between starts, in Electron's folder for user data.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { z } from 'zod';

const profileSchema = z.object({
  /** The window's size when it is not maximised. */
  width: z.int().positive().catch(1440),
  height: z.int().positive().catch(900),
  isMaximized: z.boolean().catch(false),
  /** Paths of what has been opened, the latest first. */
  recent: z.array(z.string()).catch([]),
  /** The open window's library, which a second instance reports. */
  libraryFolder: z.string().optional().catch(undefined),
});

type Profile = z.infer<typeof profileSchema>;

const profileFile = (): string => path.join(app.getPath('userData'), 'window.json');

export function readProfile(): Profile {
  try {
    return profileSchema.parse(JSON.parse(readFileSync(profileFile(), 'utf8')));
  } catch {
    return profileSchema.parse({});
  }
}

/** Synchronous, so that it is done before the app quits. A failure only costs these conveniences. */
export function changeProfile(change: Partial<Profile>): void {
  try {
    writeFileSync(profileFile(), JSON.stringify({ ...readProfile(), ...change }));
  } catch (error) {
    console.error(error);
  }
}
