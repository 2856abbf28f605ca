import { FileUp, FolderOpen } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import { messageOf } from '../../core/input-error';
import { type Catalogue, withLevelMeshes } from '../../core/runner/model/catalogue';
import { builtInCatalogue, type RunnerContent } from '../../core/runner/model/content';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { buildShapeLibrary, shapeNamed } from '../../core/runner/model/shapes';
import { Button } from '../components/button';
import { Dialog } from '../components/dialog';
import { Field, Slider, Switch } from '../components/fields';
import { FileButton } from '../components/file-button';
import { Notice, type NoticeTone } from '../components/notice';
import { changePlan, useDraft } from '../stores/draft';
import { openPickedCatalogue } from './picked-files';
import { PrefabCard, REACH_WORDS } from './prefab-card';
import './gallery.css';

const LEGEND = { ...REACH_WORDS, unused: 'Cell not used by the spawner' };

/** Throws an InputError if the chosen course needs a prefab that the catalogue lacks. */
function chooseCatalogue(chosen: Catalogue): void {
  const content = useDraft.getState().plan.content as RunnerContent;
  const catalogue = withLevelMeshes(chosen, content.catalogue);
  if (content.source.kind === 'course') {
    const shapes = buildShapeLibrary(catalogue);
    for (const { shape } of content.source.course.obstacles) shapeNamed(shapes, shape, 'The chosen course');
  }
  changePlan({ content: { ...content, catalogue } });
}

/** Every prefab with its collider and its reach, and the way to open another catalogue. */
export function Gallery({ onClose }: { onClose(): void }): ReactElement {
  const { plan } = useDraft();
  const { catalogue } = plan.content as RunnerContent;
  const shapes = useMemo(() => buildShapeLibrary(catalogue), [catalogue]);
  const [turn, setTurn] = useState(30);
  const [showsCollider, setShowsCollider] = useState(true);
  const [notices, setNotices] = useState<[NoticeTone, string][]>([]);

  async function open(files: File[] | null): Promise<void> {
    setNotices([['neutral', 'Reading…']]);
    try {
      const opened = files ? await openPickedCatalogue(files) : { catalogue: builtInCatalogue(), notes: [] };
      chooseCatalogue(opened.catalogue);
      setNotices(opened.notes.map((note) => ['warning', note]));
    } catch (error) {
      setNotices([['danger', messageOf(error)]]);
    }
  }

  const tools = (
    <>
      {catalogue.file && <Button onClick={() => open(null)}>Use the built-in ones</Button>}
      <FileButton icon={FileUp} label="Open a catalogue" accept=".json,.yaml,.yml" onPick={open} />
      <FileButton icon={FolderOpen} label="Open a folder" folder onPick={open} />
    </>
  );
  const footer = (
    <>
      <ul className="reach-legend grow muted" aria-label="Cells across the track, from left to right">
        {Object.entries(LEGEND).map(([reach, words]) => (
          <li key={reach} className="row">
            <span className="reach-cell" data-reach={reach} /> {words}
          </li>
        ))}
      </ul>
      <Field label="Colliders">{(id) => <Switch id={id} checked={showsCollider} onChange={setShowsCollider} />}</Field>
      <div className="row gallery-turn">
        Turn
        <Slider
          aria-label="Turn"
          {...{ min: 0, max: 360, step: 15, value: turn }}
          aria-valuetext={`${turn}°`}
          onChange={setTurn}
        />
      </div>
    </>
  );

  return (
    <Dialog
      title={`Prefabs${catalogue.file ? ` of ${catalogue.file}` : ''}`}
      size="large"
      {...{ onClose, tools, footer }}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it holds no control, and the keyboard must be able to scroll it */}
      <div className="stack" tabIndex={0}>
        {notices.map(([tone, text]) => (
          <Notice key={text} tone={tone}>
            {text}
          </Notice>
        ))}
        {catalogue.themes.map(({ name, prefabs }) => (
          <div key={name} className="stack">
            <h3 className="eyebrow">{name}</h3>
            <ul className="prefab-grid">
              {prefabs.map((prefab) => (
                <PrefabCard
                  key={prefab.name}
                  config={plan.config as RunnerConfig}
                  {...{ prefab, shapes, turn, showsCollider }}
                />
              ))}
            </ul>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
