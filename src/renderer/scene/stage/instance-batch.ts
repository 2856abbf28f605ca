// Many copies of one model, and their shadows, in one draw call each.
import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Matrix4,
  Mesh,
} from 'three';
import { DRAW_ORDER } from './materials';

/** The per-instance attributes, four floats each, named as in materials.ts. */
const ATTRIBUTES = ['column0', 'column1', 'column2', 'column3', 'tint'];
const STRIDE = 4 * ATTRIBUTES.length;
const FIRST_CAPACITY = 32;

/** Fill it with `begin`, `place` for each copy, and `end`. It grows as needed. */
export class InstanceBatch extends Group {
  readonly geometry = new InstancedBufferGeometry();
  private instances: InstancedInterleavedBuffer;

  constructor(model: BufferGeometry, material: Material, shadow?: Material) {
    super();
    for (const [name, attribute] of Object.entries(model.attributes)) this.geometry.setAttribute(name, attribute);
    this.instances = this.allocate(FIRST_CAPACITY);
    this.addPass(material, 0);
    if (shadow) this.addPass(shadow, DRAW_ORDER.shadows);
    this.begin();
    this.end();
  }

  begin(): void {
    this.geometry.instanceCount = 0;
  }

  /** `placement` is in view space. `tintShare` of the model's colour is replaced by `tint`. */
  place(placement: Matrix4, tint: Color, tintShare: number): void {
    if (this.geometry.instanceCount === this.instances.count) this.grow();
    const { array } = this.instances;
    const offset = this.geometry.instanceCount++ * STRIDE;
    placement.toArray(array, offset);
    tint.toArray(array, offset + 16);
    array[offset + 19] = tintShare;
  }

  end(): void {
    this.visible = this.geometry.instanceCount > 0;
    this.instances.needsUpdate = this.visible;
  }

  private addPass(material: Material, renderOrder: number): void {
    // three.js would cull by the model's bounds, which say nothing of where the copies are.
    this.add(Object.assign(new Mesh(this.geometry, material), { frustumCulled: false, renderOrder }));
  }

  private allocate(capacity: number): InstancedInterleavedBuffer {
    const instances = new InstancedInterleavedBuffer(new Float32Array(capacity * STRIDE), STRIDE);
    instances.setUsage(DynamicDrawUsage);
    for (const [i, name] of ATTRIBUTES.entries()) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(instances, 4, 4 * i));
    }
    return instances;
  }

  private grow(): void {
    const { array, count } = this.instances;
    // A GPU buffer cannot be resized. The next draw makes new ones.
    this.geometry.dispose();
    this.instances = this.allocate(2 * count);
    this.instances.array.set(array);
  }
}
