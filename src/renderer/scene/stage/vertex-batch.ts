// Coloured triangles or lines, given in world coordinates and drawn in one call. For geometry that changes rarely.
import {
  BufferGeometry,
  type Color,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineSegments,
  type Material,
  Mesh,
  Sphere,
} from 'three';
import type { Bounds, Interval, Vec3 } from '../../../core/runner/model/geometry';

/** x, y, z, then red, green, blue and opacity. */
const STRIDE = 7;
const FIRST_CAPACITY = 1024;

/** Fill it between `begin` and `end`. It grows as needed. */
abstract class VertexBatch {
  abstract readonly object: Mesh | LineSegments;
  readonly geometry = new BufferGeometry();
  private vertices = this.allocate(FIRST_CAPACITY);
  private count = 0;
  private origin = 0;

  constructor() {
    // Never culled; without a sphere three.js would measure the whole buffer in order to sort it.
    this.geometry.boundingSphere = new Sphere();
    this.geometry.setDrawRange(0, 0);
  }

  begin(origin: number): void {
    this.origin = origin;
    this.count = 0;
  }

  vertex(x: number, y: number, worldZ: number, color: Color, opacity: number): void {
    if (this.count === this.vertices.count) this.grow();
    const { array } = this.vertices;
    const offset = this.count++ * STRIDE;
    array[offset] = x;
    array[offset + 1] = y;
    array[offset + 2] = this.origin - worldZ;
    color.toArray(array, offset + 3);
    array[offset + 6] = opacity;
  }

  end(): void {
    this.geometry.setDrawRange(0, this.count);
    this.object.visible = this.count > 0;
    this.vertices.clearUpdateRanges();
    this.vertices.addUpdateRange(0, this.count * STRIDE);
    this.vertices.needsUpdate = this.count > 0;
  }

  private allocate(capacity: number): InterleavedBuffer {
    const vertices = new InterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE).setUsage(DynamicDrawUsage);
    this.geometry.setAttribute('position', new InterleavedBufferAttribute(vertices, 3, 0));
    this.geometry.setAttribute('paint', new InterleavedBufferAttribute(vertices, 4, 3));
    return vertices;
  }

  private grow(): void {
    const { array, count } = this.vertices;
    // A GPU buffer cannot be resized. The next draw makes a new one.
    this.geometry.dispose();
    this.vertices = this.allocate(2 * count);
    this.vertices.array.set(array);
  }
}

function footprint([left, right]: Interval, y: number, [near, far]: Interval): Vec3[] {
  return [
    [left, y, near],
    [right, y, near],
    [right, y, far],
    [left, y, far],
  ];
}

/** A box's four bottom corners, then its four top corners. */
function boxCorners({ min, max }: Bounds): Vec3[][] {
  return [min[1], max[1]].map((y) => footprint([min[0], max[0]], y, [min[2], max[2]]));
}

export class TriangleBatch extends VertexBatch {
  readonly object: Mesh;

  constructor(material: Material) {
    super();
    this.object = Object.assign(new Mesh(this.geometry, material), { frustumCulled: false });
  }

  /** Convex. */
  polygon(corners: readonly Vec3[], color: Color, opacity = 1): void {
    for (let i = 2; i < corners.length; i++) {
      this.vertex(...corners[0], color, opacity);
      this.vertex(...corners[i - 1], color, opacity);
      this.vertex(...corners[i], color, opacity);
    }
  }

  level(x: Interval, y: number, z: Interval, color: Color, opacity = 1): void {
    this.polygon(footprint(x, y, z), color, opacity);
  }

  /** A vertical quad between two points on the ground. */
  wall(x: Interval, [bottom, top]: Interval, z: Interval, color: Color, opacity = 1): void {
    const corners: Vec3[] = [
      [x[0], bottom, z[0]],
      [x[1], bottom, z[1]],
      [x[1], top, z[1]],
      [x[0], top, z[0]],
    ];
    this.polygon(corners, color, opacity);
  }

  /** Open at the bottom. */
  box(bounds: Bounds, color: Color, opacity = 1): void {
    const [bottom, top] = boxCorners(bounds);
    this.polygon(top, color, opacity);
    for (let i = 0; i < 4; i++)
      this.polygon([bottom[i], bottom[(i + 1) % 4], top[(i + 1) % 4], top[i]], color, opacity);
  }
}

export class LineBatch extends VertexBatch {
  readonly object: LineSegments;

  constructor(material: Material) {
    super();
    this.object = Object.assign(new LineSegments(this.geometry, material), { frustumCulled: false });
  }

  line(from: Vec3, to: Vec3, color: Color, opacity = 1): void {
    this.vertex(...from, color, opacity);
    this.vertex(...to, color, opacity);
  }

  loop(corners: readonly Vec3[], color: Color, opacity = 1): void {
    for (const [i, corner] of corners.entries()) this.line(corner, corners[(i + 1) % corners.length], color, opacity);
  }

  box(bounds: Bounds, color: Color, opacity = 1): void {
    const [bottom, top] = boxCorners(bounds);
    this.loop(bottom, color, opacity);
    this.loop(top, color, opacity);
    for (let i = 0; i < 4; i++) this.line(bottom[i], top[i], color, opacity);
  }
}
