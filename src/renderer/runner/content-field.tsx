import { Shapes } from 'lucide-react';
import { type ReactElement, useMemo, useRef, useState } from 'react';
import { InputError } from '../../core/input-error';
import { type Catalogue, withLevelMeshes } from '../../core/runner/model/catalogue';
import { BUILT_IN_NAMES, builtInCatalogue, type RunnerContent } from '../../core/runner/model/content';
import { type Course, parseCourse } from '../../core/runner/model/course';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { buildShapeLibrary, type ShapeLibrary } from '../../core/runner/model/shapes';
import { isSameJson } from '../../core/same-json';
import {
  COURSE_ACCEPT,
  COURSE_FORMAT_NAMES,
  courseFormatOf,
  maxCourseBytes,
  type OpenedCourse,
  readCourse,
} from '../../formats/course-file';
import type { ReadInFolder } from '../../formats/folder';
import { Button } from '../components/button';
import { Field } from '../components/fields';
import { FilePicker } from '../components/file-button';
import { EXAMPLES } from '../content/example-courses';
import { Gallery } from '../content/gallery';
import { bytesOf } from '../content/picked-files';
import { usePlugInPicker } from '../content/plug-in-picker';
import { SceneryField } from '../content/scenery-field';
import { ScorerFields } from '../content/scorer-fields';
import { DIFFICULTY_SETTING, DifficultySwitch } from '../difficulty/difficulty-switch';
import { useSetting } from '../settings/setting-control';
import { changePlan, changeSetting, choosePreset, useDraft } from '../stores/draft';
import { attempt } from '../stores/toasts';

const HELP = `Where tiles come from: the seeded spawner, a fixed course in ${COURSE_FORMAT_NAMES}, or your own generator. A generator is a program, and runs as you. Open it again after editing it.`;

function draftContent(): RunnerContent {
  return useDraft.getState().plan.content as RunnerContent;
}

function draftShapes(): ShapeLibrary {
  return buildShapeLibrary(draftContent().catalogue);
}

const presetOf = (source: RunnerContent['source']): string =>
  (source.kind === 'course' && source.course.preset) || 'default';

/** The preset follows the course, unless the user chose another. */
function chooseSource(
  source: RunnerContent['source'],
  catalogue: Catalogue = withLevelMeshes(draftContent().catalogue),
): void {
  const { plan, overrides } = useDraft.getState();
  const earlier = presetOf(draftContent().source);
  changePlan({ content: { ...draftContent(), source, catalogue } });
  if (plan.preset === earlier && earlier !== presetOf(source)) choosePreset(presetOf(source), overrides);
}

/** Makes it the track of the next session, leaving another scenario for the default preset. */
export async function chooseCourse(read: (catalogue: Catalogue) => Promise<OpenedCourse>): Promise<void> {
  const isRunner = useDraft.getState().plan.config.scenario === 'runner';
  const { course, catalogue } = await read(isRunner ? draftContent().catalogue : builtInCatalogue());
  if (!isRunner) choosePreset('default');
  chooseSource({ kind: 'course', course }, catalogue);
}

/** `files` are a course, and any files that it needs. */
async function choosePickedCourse(files: readonly File[]): Promise<void> {
  const courses = files.length > 1 ? files.filter(({ name }) => courseFormatOf(name)) : files;
  if (courses.length !== 1) throw new InputError(`Found ${courses.length} courses among the files, expected one.`);
  const [main] = courses;
  const maxBytes = maxCourseBytes(main.name);
  const bytes = await bytesOf(main, maxBytes);
  const readInFolder: ReadInFolder = (path) => {
    const file = files.find(({ name }) => name === path.split('/').at(-1));
    if (!file) throw new InputError(`${main.name} needs ${path}. Choose both files together.`);
    return bytesOf(file, maxBytes);
  };
  await chooseCourse((catalogue) => readCourse(bytes, main.name, { catalogue, readInFolder }));
}

function exampleCourse(name: string, shapes: ShapeLibrary): Course {
  return parseCourse(EXAMPLES.get(name), `${name}.json`, shapes);
}

/** The name of the example that it is, if any. */
function exampleOf(source: RunnerContent['source']): string | undefined {
  if (source.kind !== 'course') return undefined;
  const shapes = buildShapeLibrary(builtInCatalogue());
  return [...EXAMPLES.keys()].find((name) => isSameJson(exampleCourse(name, shapes), source.course));
}

function TrackField(): ReactElement {
  const coursePicker = useRef<HTMLInputElement>(null);
  const generatorPicker = usePlugInPicker('generator', (generator) => chooseSource({ kind: 'generator', generator }));
  const { source } = useDraft((state) => state.plan.content as RunnerContent);
  const builtIn = useDraft((state) => (state.plan.config as RunnerConfig).terrain.generator);
  const value = useMemo(() => (source.kind === 'spawner' ? ':spawner' : (exampleOf(source) ?? ':own')), [source]);

  async function choose(choice: string): Promise<void> {
    if (choice === ':spawner') chooseSource({ kind: 'spawner' });
    else if (choice === ':open') coursePicker.current?.click();
    else if (choice === ':open-generator') await generatorPicker.open();
    else if (EXAMPLES.has(choice)) {
      chooseSource({ kind: 'course', course: exampleCourse(choice, draftShapes()) });
    }
  }

  return (
    <Field label="Track" help={HELP}>
      {(id) => (
        <>
          <select
            id={id}
            className="input"
            value={value}
            onChange={({ target }) => attempt(() => choose(target.value))}
          >
            <option value=":spawner">{BUILT_IN_NAMES[builtIn]}</option>
            <optgroup label="Your own">
              {value === ':own' && source.kind !== 'spawner' && (
                <option value=":own">{source.kind === 'course' ? source.course.name : source.generator.name}</option>
              )}
              <option value=":open-generator">Open a generator…</option>
              <option value=":open">Open a course file…</option>
            </optgroup>
            <optgroup label="Example courses">
              {[...EXAMPLES.keys()].map((name) => (
                <option key={name}>{name}</option>
              ))}
            </optgroup>
          </select>
          <FilePicker
            ref={coursePicker}
            label="Course file"
            accept={`${COURSE_ACCEPT},.bin`}
            multiple
            onPick={(files) => attempt(() => choosePickedCourse(files))}
          />
          {generatorPicker.input}
        </>
      )}
    </Field>
  );
}

/** Chooses the tile source, the catalogue, the scenery, and what is measured. */
export function ContentField(): ReactElement {
  const file = useDraft((state) => (state.plan.content as RunnerContent).catalogue.file);
  const [hasDifficulty] = useSetting<boolean>(DIFFICULTY_SETTING);
  const [showsGallery, setShowsGallery] = useState(false);
  return (
    <>
      <TrackField />
      <Field
        label="Prefabs"
        help="Shows each prefab with its collider and its reach, and opens a catalogue of your own."
      >
        {(id) => (
          <Button id={id} icon={Shapes} className="button gallery-opener" onClick={() => setShowsGallery(true)}>
            <span className="truncate">{file ?? 'Built-in'}</span>
          </Button>
        )}
      </Field>
      <SceneryField />
      <ScorerFields />
      <DifficultySwitch checked={hasDifficulty} onChange={(isOn) => changeSetting(DIFFICULTY_SETTING, isOn)} />
      {showsGallery && <Gallery onClose={() => setShowsGallery(false)} />}
    </>
  );
}
