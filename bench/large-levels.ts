// Levels of any size. A `scale` of 1 is the usual size.
import { PlaneGeometry, SphereGeometry } from 'three';
import { glbOf, levelOf } from '../src/formats/testing/models';

const markers = (length: number): object[] => [
  { name: 'start', at: [0, 1, -3] },
  { name: 'goal', at: [0, 1, 3 - length] },
];

const meshOf = ({ attributes, index }: PlaneGeometry | SphereGeometry): object => ({
  vertices: attributes.position.array,
  indices: index?.array,
});

/** One rolling mesh of 500,000 triangles to the kilometre. */
function terrain(scale: number): Promise<Uint8Array> {
  const length = 1000 * scale;
  const land = new PlaneGeometry(25, length, 80, Math.round(3125 * scale))
    .rotateX(-Math.PI / 2)
    .translate(0, 0, -length / 2);
  const { position } = land.attributes;
  for (let i = 0; i < position.count; i++) {
    position.setY(i, 0.3 * Math.sin(position.getZ(i) / 7) + 0.1 * Math.cos(position.getX(i)));
  }
  return glbOf(levelOf([{ name: 'land', mesh: meshOf(land) }, ...markers(length)]));
}

/** 5,000 turned rocks of 100 triangles to the kilometre, on both sides of a path. */
function rocks(scale: number): Promise<Uint8Array> {
  const [length, count] = [1000 * scale, 5000 * scale];
  const floor = { name: 'floor', at: [0, -0.5, -length / 2], size: [16, 1, length] };
  const level = levelOf([
    { name: 'rock', at: [7, 0, -1], mesh: meshOf(new SphereGeometry(0.5, 10, 6)) },
    floor,
    ...markers(length),
  ]);
  const [[first], [scene]] = [level.getRoot().listNodes(), level.getRoot().listScenes()];
  for (let i = 1; i < count; i++) {
    const rock = level.createNode('rock').setMesh(first.getMesh());
    rock.setTranslation([(i % 2 ? 1 : -1) * (3 + ((7 * i) % 50) / 10), 0.3, -10 - ((length - 20) * i) / count]);
    scene.addChild(rock.setRotation([0, Math.sin(0.37 * i), 0, Math.cos(0.37 * i)]).setScale([1 + (i % 7) / 10, 1, 1]));
  }
  return glbOf(level);
}

/** 200 columns, as a Mario level has, with a pit, a pipe and a shelf in every 25. */
async function tiles(scale: number): Promise<string> {
  const parts = Array.from({ length: Math.ceil(8 * scale) }, (_, i) => [
    '-------------------S?S---',
    `--------------${i % 3 ? '--' : '<>'}---------`,
    '--------------[]---------',
    `XXXXXX${'-'.repeat(2 + (i % 4)).padEnd(19, 'X')}`,
  ]);
  return parts[0].map((_, line) => parts.map((part) => part[line]).join('')).join('\n');
}

export const LARGE_LEVELS = { 'terrain.glb': terrain, 'rocks.glb': rocks, 'tiles.txt': tiles };
