import { type ReactElement, useRef, useState } from 'react';
import { parseUserJson } from '../../bridge/user-file';
import { type RunnerContent, runnerContent } from '../../core/runner/content';
import { type Course, parseCourse } from '../../core/runner/world/course';
import { buildShapeLibrary } from '../../core/runner/world/shapes';
import { Field } from '../components/fields';
import { FilePicker } from '../components/file-button';
import { changePlan, useDraft } from '../stores/draft';
import { attempt } from '../stores/toasts';

export const EXAMPLES = new Map(
  Object.entries(import.meta.glob('../../../resources/courses/*.json', { eager: true, import: 'default' })).map(
    ([path, json]) => [path.replace(/^.*\/|\.json$/g, ''), json],
  ),
);

const HELP = 'Where tiles come from: the seeded spawner, which never ends, or a fixed course.';

function readCourse(json: unknown, fileName: string): Course {
  return parseCourse(json, fileName, buildShapeLibrary(runnerContent().catalogue));
}

/** Chooses the tile source. */
export function ContentField(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const { source } = useDraft((state) => state.plan.content as RunnerContent);
  const [ownCourse, setOwnCourse] = useState<Course | null>(null);
  const course = source.kind === 'course' ? source.course : null;
  const value = course === null ? ':spawner' : course === ownCourse ? ':own' : course.name;

  function choose(choice: string): void {
    if (choice === ':open') {
      picker.current?.click();
      return;
    }
    const example = EXAMPLES.has(choice) ? readCourse(EXAMPLES.get(choice), `${choice}.json`) : undefined;
    changePlan({ content: runnerContent(choice === ':own' && ownCourse ? ownCourse : example) });
  }

  async function open(file: File): Promise<void> {
    const opened = readCourse(parseUserJson(new Uint8Array(await file.arrayBuffer()), file.name), file.name);
    setOwnCourse(opened);
    changePlan({ content: runnerContent(opened) });
  }

  return (
    <Field label="Track" help={HELP}>
      {(id) => (
        <>
          <select id={id} className="input" value={value} onChange={(event) => choose(event.target.value)}>
            <option value=":spawner">Spawner</option>
            <optgroup label="Example courses">
              {[...EXAMPLES.keys()].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
            <optgroup label="Your course">
              {ownCourse && <option value=":own">{ownCourse.name}</option>}
              <option value=":open">Open a course file…</option>
            </optgroup>
          </select>
          <FilePicker ref={picker} label="Course file" accept=".json" onPick={([file]) => attempt(() => open(file))} />
        </>
      )}
    </Field>
  );
}
