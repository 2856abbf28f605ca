import { WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer';
import { levelOf } from '../src/formats/testing/models';
import { expect, test } from './support/fixture';
import { withoutWebGl } from './support/window';

test('the page decodes Draco and meshopt under its content security policy', async ({ workbench: { page } }) => {
  await withoutWebGl(page);
  await MeshoptEncoder.ready;
  const io = new WebIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  for (const [name, extension] of Object.entries({ draco: KHRDracoMeshCompression, meshopt: EXTMeshoptCompression })) {
    const level = levelOf([{ name: 'floor', size: [8, 1, 60] }]);
    level.createExtension(extension).setRequired(true);
    const buffer = Buffer.from(await io.writeBinary(level));
    await page.getByLabel('Course file').setInputFiles({ name: `${name}.glb`, mimeType: 'model/gltf-binary', buffer });
    await expect(page.getByLabel('Track', { exact: true }).locator('option:checked')).toHaveText(name);
  }
  await expect(page.getByText('the player runs along the longer side')).toBeVisible();
});
