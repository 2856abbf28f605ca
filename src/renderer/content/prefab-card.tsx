import { type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { formatCount, formatNumber } from '../../core/analysis/format';
import { sum } from '../../core/analysis/statistics';
import { type CellReach, corridorReach } from '../../core/runner/generators/corridor-reach';
import type { Prefab } from '../../core/runner/model/catalogue';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { type ShapeLibrary, shapeNamed } from '../../core/runner/model/shapes';
import { drawThumbnail } from './thumbnail';

export const REACH_WORDS: Record<CellReach['reaches'], string> = {
  always: 'Reaches the corridor',
  sometimes: 'Only when turned some ways',
  never: 'Stays out',
};

interface CardProps {
  prefab: Prefab;
  shapes: ShapeLibrary;
  config: RunnerConfig;
  turn: number;
  showsCollider: boolean;
}

function colliderText({ model, parts }: Prefab): string {
  if (!model) return formatCount(parts.length, 'convex part');
  const triangles = formatCount(sum(model.meshes.map(({ indices }) => indices.length / 3)), 'triangle');
  const collider = { box: 'a box', hull: formatCount(model.hulls.length, 'hull'), mesh: 'its mesh' }[model.collider];
  return `${model.file}: ${triangles}, collides as ${collider}`;
}

function reachText(cells: readonly CellReach[]): string {
  const usable = cells.filter(({ isCandidate }) => isCandidate);
  const count = usable.filter(({ reaches }) => reaches !== 'never').length;
  return `Reaches the corridor from ${count} of ${formatCount(usable.length, 'cell')}`;
}

function Details({ prefab, shapes, config, turn, showsCollider }: CardProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shape = shapeNamed(shapes, prefab.name, 'The gallery');
  const cells = useMemo(() => corridorReach(prefab, shapes, config), [prefab, shapes, config]);
  useEffect(() => {
    if (canvas.current) drawThumbnail(canvas.current, shape, turn, showsCollider);
  }, [shape, turn, showsCollider]);
  return (
    <>
      <span className="muted">{shape.size.map((length) => formatNumber(length, 1)).join(' × ')} m</span>
      <canvas ref={canvas} width={480} height={260} role="img" aria-label={`${prefab.name} and its collider`} />
      <span className="muted">{colliderText(prefab)}</span>
      <div className="reach-cells" aria-hidden>
        {cells.map(({ x, isCandidate, reaches }) => (
          <span
            key={x}
            className="reach-cell"
            data-reach={isCandidate ? reaches : 'unused'}
            title={`x = ${formatNumber(x, 2)} m. ${isCandidate ? REACH_WORDS[reaches] : 'Not used by the spawner'}`}
          />
        ))}
      </div>
      <span>{reachText(cells)}</span>
    </>
  );
}

/** A card is computed and drawn only while it is in view, since a catalogue may hold a thousand. */
export function PrefabCard(props: CardProps): ReactElement {
  const card = useRef<HTMLLIElement>(null);
  const [isInView, setIsInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInView(entries[entries.length - 1].isIntersecting));
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, []);
  return (
    <li ref={card} className="prefab-card">
      <strong className="truncate">{props.prefab.name}</strong>
      {isInView && <Details {...props} />}
    </li>
  );
}
